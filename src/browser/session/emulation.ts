import type {Browser, BrowserContextOptions} from 'playwright';
import type {Job} from '../../model/job/job.js';
import {loadPlaywright} from '../playwright.js';

const desktopViewport = {width: 1920, height: 1080};

const platforms: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Macintosh; Intel Mac OS X 10_15_7',
  win32: 'Windows NT 10.0; Win64; x64',
};

/** The job's device, overridden by its `windowOptions`. */
export function emulationOf(job: Job, browser: Browser): BrowserContextOptions {
  const {devices} = loadPlaywright();
  const browserName = browser.browserType().name();
  const {
    defaultBrowserType: _browser,
    isMobile,
    ...options
  } = {
    viewport: desktopViewport,
    locale: 'en-US',
    timezoneId: 'America/Los_Angeles',
    ...(browserName === 'chromium' ? {userAgent: desktopChromeAgent(browser.version())} : {}),
    ...devices[job.device.id],
    ...job.device.windowOptions,
  };
  return {
    ...options,
    // Firefox has no mobile mode, and refuses the option.
    ...(isMobile && browserName !== 'firefox' ? {isMobile} : {}),
    ...(wantsScaledImages(job) ? {deviceScaleFactor: job.imageScale} : {}),
  };
}

export function wantsImages(job: Job): boolean {
  return job.standard !== 'no' && [0, 2, 4, 6].includes(job.imageColor ?? -1);
}

export function wantsScaledImages(job: Job): boolean {
  return wantsImages(job) && (job.imageScale ?? 1) > 1;
}

function desktopChromeAgent(version: string): string {
  const platform = platforms[process.platform] ?? 'X11; Linux x86_64';
  const major = Number.parseInt(version, 10);
  return `Mozilla/5.0 (${platform}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${major}.0.0.0 Safari/537.36`;
}

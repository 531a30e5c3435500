import type {LaunchOptions} from 'playwright';
import type {BrowserId} from '../model/job/fields.js';
import type {Settings} from '../model/settings.js';
import type {BrowserBuild} from './locate.js';
import {hostResolverRules} from './session/access.js';

export interface BrowserChoice {
  id: BrowserId;
  channel: string | undefined;
  stealth: boolean;
}

export const launchMs = 60_000;

export function launchOptions(
  choice: BrowserChoice,
  build: BrowserBuild,
  settings: Settings,
): LaunchOptions {
  const common: LaunchOptions = {
    ...(build.bundled ? {} : {executablePath: build.executablePath}),
    headless: !settings.headed,
    slowMo: settings.waitsMs,
    timeout: launchMs,
    // The caller decides what a signal means: jobs must be put back before browsers go.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  if (choice.id === 'chromium') {
    const hideAutomation = choice.stealth ? ['--disable-blink-features=AutomationControlled'] : [];
    return {
      ...common,
      chromiumSandbox: settings.sandbox,
      args: [`--host-resolver-rules=${hostResolverRules(settings)}`, ...hideAutomation],
    };
  }
  // A stock Firefox lacks Playwright's patches, and is driven over WebDriver BiDi instead.
  return choice.id === 'firefox' && !build.bundled ? {...common, channel: 'moz-firefox'} : common;
}

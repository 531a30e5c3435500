import type {Browser} from 'playwright';
import {Fault, messageOf} from '../model/errors.js';
import type {Settings} from '../model/settings.js';
import {withDeadline} from '../system/deadline.js';
import {type BrowserChoice, launchMs, launchOptions} from './launch-options.js';
import {type BrowserBuild, installHint, locateBrowser} from './locate.js';
import {registerFinder} from './worlds/finder.js';

export interface RunningBrowser {
  browser: Browser;
  /** Ends the process, by force if it does not answer. */
  close(): Promise<void>;
}

const closeMs = 5000;

export async function launchBrowser(
  choice: BrowserChoice,
  settings: Settings,
): Promise<RunningBrowser> {
  const [playwright, build] = await Promise.all([
    import('playwright'),
    locateBrowser(choice.id, choice.channel, settings),
    registerFinder(),
  ]);
  // Without Chromium no job can run, so jobs wait. Any other browser costs only those that name it.
  const code = choice.id === 'chromium' && !choice.channel ? 'host' : 'unavailable';
  if (!build) throw new Fault(code, describeMissing(choice, settings));
  try {
    const browser = await playwright[choice.id].launch(
      await launchOptions(choice, build, settings),
    );
    const pid = choice.id === 'chromium' ? await processIdOf(browser) : undefined;
    return {browser, close: () => closeBrowser(browser, pid)};
  } catch (error) {
    throw new Fault(code, describeFailure(error, choice, build), {cause: error});
  }
}

export function describeMissing({id, channel}: BrowserChoice, settings: Settings): string {
  return settings.browserPath && id === 'chromium' && !channel
    ? `DROPKERB_BROWSER_PATH names ${settings.browserPath}, which does not exist.`
    : `The browser ${channel ?? id} is not installed. Install it with: ${installHint(id, channel)}`;
}

function describeFailure(error: unknown, choice: BrowserChoice, build: BrowserBuild): string {
  const log = error instanceof Error ? error.message : '';
  const fix = /sandbox/i.test(log.replaceAll('--no-sandbox', ''))
    ? 'This system does not allow its sandbox. Allow unprivileged user namespaces, or set ' +
      'TESTARO_CHROMIUM_NO_SANDBOX=true.'
    : `Reinstall it with: ${installHint(choice.id, choice.channel)}`;
  return `The browser at ${build.executablePath} did not start (${messageOf(error)}). ${fix}`;
}

async function processIdOf(browser: Browser): Promise<number | undefined> {
  return withDeadline({ms: launchMs, message: 'it does not answer'}, async () => {
    const session = await browser.newBrowserCDPSession();
    const {processInfo} = await session.send('SystemInfo.getProcessInfo');
    await session.detach();
    return processInfo.find(({type}) => type === 'browser')?.id;
  });
}

async function closeBrowser(browser: Browser, pid: number | undefined): Promise<void> {
  const closing = browser.close();
  try {
    await withDeadline({ms: closeMs, message: 'The browser did not close.'}, () => closing);
  } catch {
    if (pid !== undefined && browser.isConnected()) process.kill(pid, 'SIGKILL');
    // Playwright kills what is left of the process tree, and removes the profile.
    await closing.catch(() => {});
  }
}

import type {BrowserContext, CDPSession} from 'playwright';
import {messageOf} from '../../model/errors.js';
import {assertMayOpen} from './access.js';
import {type Browsing, namedUrls} from './browsing.js';

const scannerHeader = 'X-YRA-Scanner';
const ignore = (): void => {};

/**
 * Holds all that a local page loads to the file root. Interception slows every request, and web
 * pages cannot load files at all, so only jobs that name a file get it.
 */
export async function guardFiles(context: BrowserContext, browsing: Browsing): Promise<void> {
  if (!namedUrls(browsing.job).some(url => url.startsWith('file:'))) return;
  await context.route(/^file:/, async route => {
    try {
      await assertMayOpen(route.request().url(), browsing.settings);
      await route.fallback().catch(ignore);
    } catch (error) {
      browsing.warn(messageOf(error));
      await route.abort('accessdenied').catch(ignore);
    }
  });
}

/** Identifies the scanner to the tested origins only: elsewhere the header would break CORS. */
export async function sendScannerId(
  through: {context: BrowserContext} | {session: CDPSession},
  {job, settings}: Browsing,
): Promise<void> {
  const value = job.scannerId ?? settings.jobDefaults.scannerId;
  const webUrls = namedUrls(job).filter(url => url.startsWith('http') && URL.canParse(url));
  const origins = [...new Set(webUrls.map(url => new URL(url).origin))];
  if (!value || origins.length === 0) return;

  if ('context' in through) {
    await through.context.route(
      url => origins.includes(url.origin),
      route => {
        const headers = {...route.request().headers(), [scannerHeader]: value};
        return route.fallback({headers}).catch(ignore);
      },
    );
    return;
  }
  // Unlike Playwright's routes, the protocol's own interception does not follow redirects away.
  const {session} = through;
  session.on('Fetch.requestPaused', ({requestId, request}) => {
    const entries = Object.entries({...request.headers, [scannerHeader]: value});
    const headers = entries.map(([name, text]) => ({name, value: text}));
    session.send('Fetch.continueRequest', {requestId, headers}).catch(ignore);
  });
  await session.send('Fetch.enable', {
    patterns: origins.map(origin => ({urlPattern: `${origin}/*`})),
  });
}

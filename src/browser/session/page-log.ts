import type {BrowserContext} from 'playwright';
import {limits} from '../../model/limits.js';
import {clip} from '../../model/text.js';
import {inert} from '../../model/wording.js';
import type {Browsing} from './browsing.js';

const errorWords =
  /but not used|content security policy|deprecated|error|exception|expected|failed|invalid|missing|non-standard|not supported|refused|requires|sorry|suspicious|unrecognized|violates|warning/i;

export function countPageLogs(context: BrowserContext, browsing: Browsing): void {
  const {counters, settings, redactor} = browsing;
  const countError = (): void => {
    counters.errorLogCount++;
  };
  context.on('console', message => {
    const text = message.text();
    counters.logCount++;
    counters.logSize += text.length;
    if (errorWords.test(text)) {
      countError();
      counters.errorLogSize += text.length;
    }
    if (text.includes('403') && /status|prohibited/i.test(text)) counters.prohibitedCount++;
    if (settings.debug) process.stderr.write(`page: ${inert(redactor.text(text))}\n`);
  });
  context.on('weberror', countError);
  context.on('requestfailed', countError);
  context.on('page', page => page.on('crash', countError));
}

/** An open dialog blocks its page, so each one is answered at once. */
export function answerDialogs(context: BrowserContext, {warn, redactor}: Browsing): void {
  let count = 0;
  context.on('page', page =>
    page.on('framenavigated', frame => {
      if (frame === page.mainFrame()) count = 0;
    }),
  );
  context.on('dialog', dialog => {
    const ignore = (): void => {};
    if (++count > limits.dialogsPerPage) {
      warn(`A page was closed after it opened more than ${limits.dialogsPerPage} dialogs.`);
      dialog.page()?.close().catch(ignore);
    } else if (dialog.type() === 'beforeunload') {
      dialog.accept().catch(ignore);
    } else {
      const text = clip(redactor.text(dialog.message()), 100);
      warn(`The page's ${dialog.type()} dialog "${text}" was dismissed.`);
      dialog.dismiss().catch(ignore);
    }
  });
}

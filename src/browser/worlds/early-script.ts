import type {Tab} from '../session/session.js';
import {runEarly} from './init-scripts.js';
import {IsolatedRealm, rootFrameId} from './isolated-realm.js';
import {PageDocument} from './page-document.js';
import {installExpression, type PageScript, type Remote} from './page-script.js';

export interface EarlyScript<Api> {
  /** Its API in the outermost document, as that is now. */
  use(): Remote<Api>;
  /** Keeps it out of later documents. */
  remove(): Promise<void>;
}

/** Has a script run in each of the tab's next documents, before any script of their own. */
export function installEarly<Api>(tab: Tab, script: PageScript<Api>): Promise<EarlyScript<Api>> {
  return tab.call(`${script.name}.install`, async page => {
    if (!tab.document.isolated) {
      const added = await page.addInitScript(installExpression(script));
      return {use: () => tab.document.use(script), remove: () => added.dispose()};
    }
    // Named worlds belong to a protocol session, and its scripts end with it.
    const session = await page.context().newCDPSession(page);
    const frameId = await rootFrameId(session);
    await runEarly(session, script);
    return {
      use: () =>
        new PageDocument(new IsolatedRealm(page, session, frameId), tab.call.bind(tab)).use(script),
      remove: () => session.detach(),
    };
  });
}

import type {Tab} from '../../browser/session/tab.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import {loadEngine} from '../../engines/index.js';
import type {EngineId} from '../../model/engines.js';
import type {Ledger} from '../ledger.js';
import {sharesLivePage} from './page-choice.js';

/** Has the engines compiled while the page that they will test is being waited for. */
export function headStart(ledger: Ledger, engines: EngineId[]): OpenRequest['around'] {
  const {job, browsing, report} = ledger;
  // A kept renderer has compiled them before, and a page that is reused needs none.
  if (browsing.contextPool || job.reuse || !sharesLivePage(report.jobData.isolation))
    return undefined;
  return async ({tab}) => {
    // What goes wrong here goes wrong again in the test, which reports it.
    tab.whenIdle(() => install(tab, engines).catch(() => {}));
    return async () => {};
  };
}

async function install({document}: Tab, engines: EngineId[]): Promise<void> {
  // Outside an isolated world, the page's own scripts would meet the engines.
  if (!document.isolated) return;
  for (const id of engines) {
    const {script} = await loadEngine(id);
    if (script) await document.install(script);
  }
}

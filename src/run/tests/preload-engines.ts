import type {Tab} from '../../browser/session/session.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import {loadEngine} from '../../engines/index.js';
import type {EngineId} from '../../model/engines.js';
import type {RunInputs} from '../inputs.js';
import {sharesLivePage} from './page-choice.js';

/** Has the engines compiled while the page that they will test is being waited for. */
export function preloadEngines(
  {job, browsing, isolation}: RunInputs,
  engines: EngineId[],
): OpenRequest['around'] {
  // A kept renderer has compiled them before, and a page that is reused needs none.
  if (browsing.contextPool || job.reuse || !sharesLivePage(isolation)) return undefined;
  return async ({tab}) => {
    // What goes wrong here goes wrong again in the test, which reports it.
    tab.whenIdle(() => install(tab, engines).catch(() => {}));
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

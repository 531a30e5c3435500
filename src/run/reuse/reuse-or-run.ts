import type {Engine, EngineResult} from '../../engines/engine.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from '../states/page-state.js';
import {documentsKeyOf, testKeyOf} from './keys.js';

/** Gives the last run's result of a test if it still holds, or else a new one, with its key. */
export async function reuseOrRun(
  ledger: Ledger,
  {engine, index, state}: {engine: Engine; index: number; state: PageState},
  run: () => Promise<EngineResult>,
): Promise<EngineResult> {
  if (!state.key) return run();
  const reuseKey = testKeyOf(ledger, index, state, engine.version(ledger.browsing.settings));
  if (reuseKey === undefined) return run();

  const reused = await ledger.lastRun.result(reuseKey);
  if (reused) return reused;
  const result = await run();
  const isWhole =
    !result.totalsOnly && Object.keys(result.data?.rulePreventions ?? {}).length === 0;
  // Of a page that changed meanwhile, the engine saw something else than the key stands for.
  const holds = isWhole && (await documentsKeyOf(ledger, state.survey)) === state.key.documents;
  return holds ? {...result, data: {...result.data, reuseKey}} : result;
}

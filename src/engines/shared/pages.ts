import type {IndexedPage} from '../../browser/indexed-page.js';
import {Fault, isFault} from '../../model/errors.js';
import type {TestTarget} from '../engine.js';

/** A page that may be disturbed, or why there is none, for an engine that can mostly do without. */
export function sealedPageIfAllowed(target: TestTarget): Promise<IndexedPage | string> {
  return target.sealedPage().catch((error: unknown) => {
    if (isFault(error, 'prevented')) return error.message;
    throw error;
  });
}

/** For a test that sees only what the server sends. */
export function assertReachedByUrl({isInteraction}: TestTarget, tester: string): void {
  if (!isInteraction) return;
  throw new Fault(
    'prevented',
    `${tester} sees the page only as it loads, so it cannot test a checkpoint reached by interaction.`,
  );
}

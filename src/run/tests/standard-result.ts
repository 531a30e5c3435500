import type {Citation, EngineResult} from '../../engines/engine.js';
import type {ElementRef} from '../../model/paths.js';
import type {Instance, StandardResult} from '../../model/report/results.js';

export function emptyResult(prevented: boolean): StandardResult {
  return {prevented, totals: [0, 0, 0, 0], outcomeTotals: {failed: 0, cantTell: 0}, instances: []};
}

/** Totals an engine's citations, and turns the elements that they name into catalog keys. */
export function toStandardResult(
  {citations, totalsOnly, totals}: EngineResult,
  checkpoint: number | null,
  cite: (element: ElementRef) => string,
): StandardResult {
  const result = emptyResult(false);
  for (const {ordinalSeverity, outcome, count = 1} of citations) {
    result.totals[ordinalSeverity] += count;
    result.outcomeTotals[outcome] += count;
  }
  const toInstance = ({element, count = 1, ...citation}: Citation): Instance => ({
    ...citation,
    count,
    ...(element && {catalogIndex: cite(element)}),
    checkpoint,
  });
  return {
    ...result,
    totals: totals ?? result.totals,
    instances: totalsOnly ? [] : citations.map(toInstance),
  };
}

import {distance} from 'fastest-levenshtein';

/** What tells apart the requests that have one method and path. */
export interface RequestVariant {
  /** The query and the body. */
  payload: string;
  /** The step of the flow in which it was made. */
  phase: number;
}

/** Enough to tell two operations apart, and short enough to compare quickly. */
const comparedLength = 2000;
const mostCompared = 200;

/**
 * The recorded request whose answer suits a replayed one. Each is used once and in order within its
 * phase, since the same question may have another answer after an act. With `isLenient`, the most
 * similar one will do, as a request may hold the time or a random id.
 */
export function bestMatch<Recorded extends RequestVariant>(
  {payload, phase}: RequestVariant,
  recorded: Recorded[],
  {used, isLenient}: {used: ReadonlySet<Recorded>; isLenient: boolean},
): Recorded | undefined {
  const due = recorded.filter(one => one.phase === phase && !used.has(one));
  const equal = recorded.filter(one => one.payload === payload);
  const soFar = (some: Recorded[]): Recorded[] => some.filter(one => one.phase <= phase);
  const nearest = (some: Recorded[]): Recorded | undefined =>
    isLenient ? mostSimilar(payload, some.slice(0, mostCompared)) : undefined;
  return (
    due.find(one => one.payload === payload) ??
    soFar(equal).at(-1) ??
    nearest(due) ??
    equal[0] ??
    nearest(soFar(recorded).reverse())
  );
}

function mostSimilar<Recorded extends RequestVariant>(
  payload: string,
  candidates: Recorded[],
): Recorded | undefined {
  const clipped = payload.slice(0, comparedLength);
  const distances = candidates.map(one => distance(clipped, one.payload.slice(0, comparedLength)));
  return candidates[distances.indexOf(Math.min(...distances))];
}

import {type ArrayChange, diffArrays} from 'diff';
import type {AriaDiff} from '../model/report/checkpoints.js';

const mostChanges = 500;
/** The search for the shortest diff takes time in proportion to the square of this. */
const longestEdit = 1000;

/** A line diff of two ARIA snapshots. */
export function diffAria(before: string, after: string): AriaDiff {
  const earlier = linesOf(before);
  const later = linesOf(after);
  const {leaving, staying} = alignLines(earlier, later);
  const changes: AriaDiff['changes'] = [];
  let from = 0;
  const takeRemoved = (line: number): void => {
    for (; leaving.has(from); from++) {
      changes.push({type: 'removed', line, text: earlier[from] ?? ''});
    }
  };
  for (const [line, text] of later.entries()) {
    takeRemoved(line);
    if (staying.has(line)) from++;
    else changes.push({type: 'added', line, text});
  }
  takeRemoved(later.length);
  return {
    addedLineCount: later.length - staying.size,
    removedLineCount: leaving.size,
    truncated: changes.length > mostChanges,
    changes: changes.slice(0, mostChanges),
  };
}

function linesOf(snapshot: string): string[] {
  return snapshot === '' ? [] : snapshot.replace(/\n$/, '').split('\n');
}

interface Line {
  text: string;
  position: number;
}

/** The positions of the earlier lines that go, and of the later lines that were there before. */
function alignLines(
  earlier: string[],
  later: string[],
): {leaving: Set<number>; staying: Set<number>} {
  // A line that only one side has is a change in any diff, and need not burden the search.
  const left = sharedLines(earlier, later);
  const right = sharedLines(later, earlier);
  const leaving = new Set(earlier.keys());
  const staying = new Set<number>();
  let from = 0;
  let to = 0;
  for (const {added, removed, count} of editScript(left, right)) {
    if (!added && !removed) {
      for (const {position} of left.slice(from, from + count)) leaving.delete(position);
      for (const {position} of right.slice(to, to + count)) staying.add(position);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return {leaving, staying};
}

function sharedLines(lines: string[], others: string[]): Line[] {
  const shared = new Set(others);
  return lines.flatMap((text, position) => (shared.has(text) ? [{text, position}] : []));
}

type Edit = Pick<ArrayChange<string>, 'added' | 'removed' | 'count'>;

/** The shortest script or, past the bound, one that replaces all between the common ends. */
function editScript(left: Line[], right: Line[]): Edit[] {
  const [one, other] = [left.map(line => line.text), right.map(line => line.text)];
  const shortest = diffArrays(one, other, {maxEditLength: longestEdit});
  if (shortest) return shortest;
  const head = commonLength(one, other);
  const tail = commonLength(one.slice(head).reverse(), other.slice(head).reverse());
  return [
    {added: false, removed: false, count: head},
    {added: false, removed: true, count: one.length - head - tail},
    {added: true, removed: false, count: other.length - head - tail},
    {added: false, removed: false, count: tail},
  ];
}

function commonLength(one: string[], other: string[]): number {
  const difference = one.findIndex((text, position) => text !== other[position]);
  return difference === -1 ? one.length : difference;
}

// What earlier attempts made of each visit. A crawl resumes by starting again and taking the
// outcomes from here, so there is no queue to save.

import * as z from 'zod';
import {shortHash} from '../system/names.js';
import type {Redactor} from '../system/redactor.js';
import type {SharedContext} from './context.js';
import type {VisitResult} from './executor.js';
import {outcome, type Visit, type VisitOutcome} from './plan/visit.js';

// Anyone who can write to the share can edit a note.
const note = z.object({deaths: z.int().default(0), outcome: outcome.optional()});

interface ResumeEntry {
  /** How often a worker ended without warning while it was on this page. */
  deaths: number;
  result?: VisitResult | undefined;
}

export async function readEarlierAttempts(
  {pageResults, folders}: SharedContext,
  visit: Visit,
): Promise<ResumeEntry> {
  const {deaths = 0, outcome} =
    note.safeParse(await pageResults?.readNote(nameOf(visit))).data ?? {};
  if (outcome?.kind !== 'reported') return {deaths, result: outcome && {outcome}};
  const report = await pageResults?.readPage(folders.of(visit.url));
  return {deaths, result: report && {outcome, report}};
}

/** Counts a death in advance, and takes it back when the work ends in any other way. */
export async function logAttempt(
  {pageResults, visitor}: SharedContext,
  visit: Visit,
  deaths: number,
  work: () => Promise<VisitResult | undefined>,
): Promise<VisitResult | undefined> {
  if (!pageResults) return work();
  const name = nameOf(visit);
  if (visitor.isLocal) await pageResults.writeNote(name, {deaths: deaths + 1});
  const result = await work().catch(async error => {
    await pageResults.writeNote(name, {deaths}).catch(() => {});
    throw error;
  });
  const outcome = result && toKeep(result.outcome, visitor.redactor);
  await pageResults.writeNote(name, {deaths, outcome});
  if (outcome) await pageResults.noteProgress();
  return result;
}

/** A page is visited again, rather than have a secret written down that the crawl needs to go on. */
function toKeep(given: VisitOutcome, redactor: Redactor): VisitOutcome | undefined {
  const outcome =
    given.kind === 'reported'
      ? {...given, links: given.links.map(link => (link.action ? redactor.data(link) : link))}
      : given;
  const isPublic = JSON.stringify(redactor.data(outcome)) === JSON.stringify(outcome);
  return isPublic && outcome.kind !== 'untested' ? outcome : undefined;
}

function nameOf({url, named, followsRedirect}: Visit): string {
  return shortHash(`${named} ${followsRedirect} ${url}`, 32);
}

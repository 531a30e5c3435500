// The smaller site, or the smaller pages, that a person has accepted by approving a run.
import * as z from 'zod';
import {contentSizes, type PageMemory, testedPages} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {BaselineFolder, type BaselineHome} from './baselines.js';
import {parseJson} from './files.js';
import {seriesKeyOf} from './profile.js';

/** In the folder of a run that has losses, and in the baselines folder once it is approved. */
export const lossesFileName = 'losses.json';

const lossesFile = z.object({
  formatVersion: z.literal(1),
  key: z.string().endsWith(`/${lossesFileName}`),
  reach: testedPages.optional(),
  pages: z.array(z.tuple([z.string(), contentSizes])),
});

export type Losses = z.infer<typeof lossesFile>;

export function parseLosses(bytes: Uint8Array | undefined): Losses | undefined {
  return lossesFile.safeParse(parseJson(bytes)).data;
}

/** A file that cannot be read approves nothing. */
export async function readApprovedLosses(home: BaselineHome, job: Job): Promise<Losses> {
  const key = seriesKeyOf(job, lossesFileName);
  const folder = await BaselineFolder.open(home, job.visual.baselineDir);
  const losses = parseLosses(await folder.readFile(key).catch(() => undefined));
  return {formatVersion: 1, pages: [], ...losses, key};
}

export function withApprovedSizes(known: PageMemory, approved: PageMemory['sizes']): PageMemory {
  const sizes = Object.entries(known.sizes ?? {}).map(([state, size]) => [
    state,
    later(size, approved?.[state]),
  ]);
  return {...known, sizes: Object.fromEntries(sizes)};
}

/** An approval holds against what earlier runs saw. What later ones have seen stands. */
export function later<Seen extends {run: string}>(known: Seen, approved: Seen | undefined): Seen {
  return approved && approved.run > known.run ? approved : known;
}

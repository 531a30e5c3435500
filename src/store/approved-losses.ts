// The smaller site, or the smaller pages, that a person has accepted by approving a run.
import * as z from 'zod';
import {contentSizes, type PageMemory, type Reach, reach} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {BaselineFolder, type BaselineHome} from './baselines.js';
import {parseJson} from './files.js';
import {seriesKeyOf} from './profile.js';

/** In the folder of a run that has losses, and in the baselines folder once it is approved. */
export const lossesFileName = 'losses.json';

const lossesFile = z.object({
  formatVersion: z.literal(1),
  key: z.string().endsWith(`/${lossesFileName}`),
  reach: reach.optional(),
  pages: z.array(z.tuple([z.string(), contentSizes])),
});

export type Losses = z.infer<typeof lossesFile>;

export function parseLosses(bytes: Uint8Array | undefined): Losses | undefined {
  return lossesFile.safeParse(bytes && parseJson(bytes)).data;
}

/** An approval holds against what earlier runs saw. What later ones have seen stands. */
export class ApprovedLosses {
  readonly key: string;
  readonly #reach: Reach | undefined;
  readonly #pages: Map<string, PageMemory['sizes']>;

  private constructor(key: string, losses: Losses | undefined) {
    this.key = key;
    this.#reach = losses?.reach;
    this.#pages = new Map(losses?.pages);
  }

  /** A file that cannot be read approves nothing. */
  static async read(home: BaselineHome, job: Job): Promise<ApprovedLosses> {
    const key = seriesKeyOf(job, lossesFileName);
    const folder = await BaselineFolder.open(home, job.visual.baselineDir);
    return new ApprovedLosses(key, parseLosses(await folder.readFile(key).catch(() => undefined)));
  }

  reach(known: Reach | undefined): Reach | undefined {
    return known && later(known, this.#reach);
  }

  memory(pageKey: string, known: PageMemory): PageMemory {
    const approved = this.#pages.get(pageKey);
    const sizes = Object.entries(known.sizes ?? {}).map(([state, size]) => [
      state,
      later(size, approved?.[state]),
    ]);
    return {...known, sizes: Object.fromEntries(sizes)};
  }
}

function later<Seen extends {run: string}>(known: Seen, approved: Seen | undefined): Seen {
  return approved && approved.run > known.run ? approved : known;
}

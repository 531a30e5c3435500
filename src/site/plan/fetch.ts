import type {Fault} from '../../model/errors.js';

/** Gets a file of the site as the job's visitor. It rejects only with what ends the whole job. */
export type Fetch = (url: string) => Promise<{status: number; body: Buffer} | {error: Fault}>;

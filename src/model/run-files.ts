import type {RenderingHost} from './report/quality.js';

/** Where a run puts its images while it works. */
export interface RunFiles {
  /** `path` is relative to the run's folder, with forward slashes. */
  write(path: string, content: Uint8Array): Promise<void>;
}

/** The approved images that a job's `visual` acts compare with. A run only reads them. */
export interface Baselines {
  /** `key` is a `baselineKey`. */
  read(key: string): Promise<{png: Uint8Array; host: RenderingHost | undefined} | undefined>;
}

import type {Checkpoint} from './report/checkpoints.js';

interface ActRef {
  index: number;
  type: string;
  which: unknown;
}

export type ProgressEvent =
  | {event: 'jobStart'; id: string}
  | {event: 'catalogStart'}
  | {event: 'catalogEnd'; elapsedMs: number}
  | ({event: 'actStart'} & ActRef)
  | ({
      event: 'actEnd';
      checkpoint: number | null | undefined;
      elapsedMs: number;
      outcome: 'success' | 'prevented' | 'timedOut';
    } & ActRef)
  | {event: 'checkpointStart'; index: number; name: string}
  | {
      event: 'checkpointEnd';
      index: number;
      name: string;
      kind: Checkpoint['kind'];
      elapsedMs: number;
    }
  /** In a job of many pages, this takes the place of each page's own events. */
  | {event: 'pageEnd'; url: string; done: number; waiting: number}
  | {event: 'jobEnd'; id: string | undefined; aborted: boolean};

export type ProgressListener = (event: ProgressEvent) => void;

/** One line of `calls.ndjson`. */
export interface Call {
  /** When it began, in ISO 8601. */
  at: string;
  kind: 'browser' | 'engine' | 'quality' | 'capture' | 'model';
  name: string;
  detail?: string;
  ms: number;
  error?: string;
}

import type {BrowserPool} from '../browser/pool.js';
import type {Call, ProgressListener} from '../model/events.js';
import type {RunRecord} from '../model/report/report.js';
import type {Baselines, RunFiles} from '../model/run-files.js';
import type {Settings} from '../model/settings.js';

/** What a run is given by whoever asks for it. */
export interface RunContext {
  settings: Settings;
  pool: BrowserPool;
  signal: AbortSignal;
  run: Pick<RunRecord, 'id' | 'folder' | 'worker'>;
  /** What reading the job had to say. */
  warnings: string[];
  /** Absent for a run that is not stored. */
  files?: RunFiles | undefined;
  baselines: Baselines;
  onProgress?: ProgressListener | undefined;
  onCall?: ((call: Call) => void) | undefined;
}

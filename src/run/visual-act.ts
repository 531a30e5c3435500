import type {ActOf} from '../model/job/acts.js';
import type {ImageRecord, RenderingHost, VisualEvidence} from '../model/report/quality.js';
import type {ActResult} from '../model/report/results.js';
import {baselineKeyOf} from '../visual/baseline-key.js';
import {type Bitmap, encodePng, recordOf} from '../visual/bitmap.js';
import {type Capture, capture} from '../visual/capture.js';
import {compare, hostMismatch} from '../visual/compare.js';
import type {Ledger} from './ledger.js';
import type {Walk} from './walk.js';

type Outcome = Omit<VisualEvidence, 'name' | 'actIndex'>;

interface Taken {
  baselineKey: string;
  actual: ImageRecord;
  actualHost: RenderingHost;
}

const platform = `${process.platform} ${process.arch}`;
const oneScreenNote =
  "The image holds all of the page's scrolling main part, and the baseline only one screen, as " +
  'those of version 0.2 do. If the image is right, approve it with visual.updateBaselines.';

/** Performs a `visual` act. Whatever comes of it is for the visual check to judge. */
export async function checkVisual(
  walk: Walk,
  act: ActOf<'visual'>,
  actIndex: number,
): Promise<ActResult> {
  const {ledger} = walk;
  const {job, evidence} = ledger;
  if (job.visual.mode === 'off') return {success: true, skipped: true};
  const outcome = await ledger.browsing
    .timed({kind: 'quality', name: 'visual', detail: act.which}, () => outcomeOf(walk, act))
    .catch((error): Outcome => ({result: 'not-captured', message: ledger.absorb(error)}));
  const {result, message} = outcome;
  // An act in a loop has just overwritten its earlier candidate.
  if (result === 'candidate') {
    evidence.visuals = evidence.visuals.filter(one => one.baselineKey !== outcome.baselineKey);
  }
  evidence.visuals.push({name: act.which, actIndex, ...outcome});
  return {success: result !== 'not-captured', comparison: result, message};
}

async function outcomeOf({ledger, journey}: Walk, act: ActOf<'visual'>): Promise<Outcome> {
  await journey.settle();
  const {tab, choice, browserVersion} = journey.session;
  const captured = await capture(tab, act);
  const {bitmap} = captured;
  const {accountMask} = ledger.visitor;
  const baselineKey = baselineKeyOf({...ledger.browsing, accountMask}, choice.id, act.which);
  const {updateBaselines} = ledger.job.visual;
  const path = updateBaselines ? `candidates/${baselineKey}` : imagePath(ledger, 'actual');
  const taken = {
    baselineKey,
    actual: {...(await store(ledger, path, bitmap)), ...recordOf(bitmap)},
    actualHost: {browser: choice.id, browserVersion, platform},
  };
  return updateBaselines
    ? {result: 'candidate', message: 'It awaits approval.', ...taken}
    : {...(await compareWithBaseline(ledger, captured, taken)), ...taken};
}

async function compareWithBaseline(
  ledger: Ledger,
  {bitmap, unrolled}: Capture,
  {baselineKey, actual, actualHost}: Taken,
): Promise<Outcome> {
  const approved = await ledger.context.baselines.read(baselineKey);
  if (!approved) {
    const fix = 'Run the job with visual.updateBaselines set to true, then approve the candidate.';
    return {result: 'no-baseline', message: `It has no baseline. ${fix}`};
  }
  const {png, host} = approved;
  const {difference, ...outcome} = await compare(png, {bitmap, record: actual}, ledger.job.visual);
  if (!outcome.baseline) return outcome;
  const baselineHost = host && {baselineHost: host};
  // One file serves for two identical images.
  if (!difference) return {...outcome, ...baselineHost, baseline: actual};

  const {picture, pixels} = difference;
  const isOneScreen = unrolled > 0 && outcome.baseline.height === actual.height - unrolled;
  const mismatch = outcome.result === 'matched' ? undefined : hostMismatch(host, actualHost);
  const cause = isOneScreen ? oneScreenNote : mismatch;
  return {
    result: outcome.result,
    message: cause ? `${outcome.message} ${cause}` : outcome.message,
    ...baselineHost,
    baseline: {...(await store(ledger, imagePath(ledger, 'baseline'), png)), ...outcome.baseline},
    diff: {...(await store(ledger, imagePath(ledger, 'diff'), picture)), pixels},
  };
}

function imagePath({evidence}: Ledger, role: string): string {
  return `images/visual-${evidence.visuals.length}-${role}.png`;
}

async function store(
  {context: {files}}: Ledger,
  path: string,
  image: Bitmap | Uint8Array,
): Promise<{path?: string}> {
  if (!files) return {};
  await files.write(path, image instanceof Uint8Array ? image : await encodePng(image));
  return {path};
}

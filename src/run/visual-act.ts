import type {ActOf} from '../model/job/acts.js';
import type {RenderingHost, VisualEvidence} from '../model/report/quality.js';
import type {ActResult} from '../model/report/results.js';
import {baselineKeyOf} from '../visual/baseline-key.js';
import {decodePng, encodePng, recordOf} from '../visual/bitmap.js';
import {capture} from '../visual/capture.js';
import {compare, hostMismatch} from '../visual/compare.js';
import type {Ledger} from './ledger.js';
import type {Walk} from './walk.js';

type Outcome = Omit<VisualEvidence, 'name' | 'actIndex'>;

const howToApprove =
  'Run the job with visual.updateBaselines set to true, then approve the candidate.';

/** Performs a `visual` act. Whatever comes of it is for the visual check to judge. */
export async function checkVisual(
  {ledger, journey}: Walk,
  act: ActOf<'visual'>,
  actIndex: number,
): Promise<ActResult> {
  if (ledger.job.visual.mode === 'off') return {success: true, skipped: true};
  let outcome: Outcome;
  try {
    await journey.settle();
    const {tab, choice, browserVersion} = journey.session;
    const host = {
      browser: choice.id,
      browserVersion,
      platform: `${process.platform} ${process.arch}`,
    };
    const png = await capture(tab, act);
    outcome = await ledger.browsing.timed(
      {kind: 'quality', name: 'visual', detail: act.which},
      () => examine(ledger, act.which, png, host),
    );
  } catch (error) {
    outcome = {result: 'not-captured', message: ledger.absorb(error)};
  }
  ledger.evidence.visuals.push({name: act.which, actIndex, ...outcome});
  const {result, message} = outcome;
  return {success: result !== 'not-captured', comparison: result, message};
}

async function examine(
  ledger: Ledger,
  name: string,
  png: Buffer,
  actualHost: RenderingHost,
): Promise<Outcome> {
  const {job, browsing, context, evidence} = ledger;
  const store = async (path: string, image: Uint8Array): Promise<{path?: string}> => {
    await context.files?.write(path, image);
    return context.files ? {path} : {};
  };
  const stem = `images/visual-${evidence.visuals.length}`;
  const baselineKey = baselineKeyOf(browsing, actualHost.browser, name);
  const bitmap = await decodePng(png);
  const record = recordOf(bitmap);
  const {updateBaselines} = job.visual;
  const path = updateBaselines ? `candidates/${baselineKey}` : `${stem}-actual.png`;
  const taken = {baselineKey, actual: {...(await store(path, png)), ...record}, actualHost};
  if (updateBaselines) return {result: 'candidate', message: 'It awaits approval.', ...taken};

  const approved = await context.baselines.read(baselineKey);
  if (!approved)
    return {result: 'no-baseline', message: `It has no baseline. ${howToApprove}`, ...taken};
  const {result, message, baseline, difference} = await compare(
    approved.png,
    {bitmap, record},
    job.visual,
  );
  const cause = result === 'matched' ? undefined : hostMismatch(approved.host, actualHost);
  return {
    result,
    message: [message, cause].filter(Boolean).join(' '),
    ...taken,
    ...(approved.host && {baselineHost: approved.host}),
    ...(baseline && {
      baseline: {...(await store(`${stem}-baseline.png`, approved.png)), ...baseline},
    }),
    ...(difference && {
      diff: {
        ...(await store(`${stem}-diff.png`, await encodePng(difference.picture))),
        pixels: difference.pixels,
      },
    }),
  };
}

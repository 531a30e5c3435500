import {mkdtemp, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {type ColorType, type ShotRequest, screenshot} from '../browser/screenshot.js';
import {wantsImages, wantsScaledImages} from '../browser/session/emulation.js';
import type {Tab} from '../browser/session/tab.js';
import type {ActOf} from '../model/job/acts.js';
import type {ActResult} from '../model/report/results.js';
import type {Ledger} from './ledger.js';

/** Testaro allows 4 seconds, which a long page overruns while others keep the cores busy. */
const shotMs = 15_000;
const mostFailureImages = 20;

/** The images of a checkpoint in a job with `imageColor`. They show `details` open, as boxes do. */
export async function storeCheckpointImages(
  ledger: Ledger,
  tab: Tab,
): Promise<{indexes: number[]; first: Buffer | undefined}> {
  const {job} = ledger;
  const scales = [
    ...(wantsImages(job) ? ['css'] : []),
    ...(wantsScaledImages(job) ? ['device'] : []),
  ];
  const images: Buffer[] = [];
  for (const scale of scales as ShotRequest['scale'][]) {
    const image = await tryShot(ledger, tab, {
      area: 'page',
      format: job.imageColor as ColorType,
      scale,
      openDetails: true,
    });
    if (image) images.push(image);
    else ledger.warn(`No image could be taken of ${tab.url}.`);
  }
  return {indexes: images.map(image => storeImage(ledger, image)), first: images[0]};
}

export async function shoot(ledger: Ledger, tab: Tab, act: ActOf<'shoot'>): Promise<ActResult> {
  const image = await tryShot(ledger, tab, {
    area: 'page',
    format: act.colorType ?? 6,
    exclude: act.exclusionSelector,
  });
  if (!image) return {success: false, prevented: true, error: 'No image could be taken.'};
  if (act.action === 'return') return {success: true, shotInfo: image.toString('base64')};
  if (act.action !== 'file') return {success: true, shotInfo: storeImage(ledger, image)};
  const file = join(await mkdtemp(join(tmpdir(), 'dropkerb-shot-')), 'image.base64');
  await writeFile(file, image.toString('base64'));
  return {success: true, shotInfo: file};
}

/** What the visitor saw when an act failed, as a position in `images`. */
export async function storeFailureImage(ledger: Ledger, tab: Tab): Promise<number | undefined> {
  if (ledger.evidence.setbacks.length >= mostFailureImages) return undefined;
  const image = await tryShot(ledger, tab, {area: 'viewport', format: 2});
  return image && storeImage(ledger, image);
}

function storeImage({report}: Ledger, image: Buffer): number {
  report.images ??= [];
  return report.images.push(image.toString('base64')) - 1;
}

/** A capture that fails costs only the image. */
export async function tryShot(
  ledger: Ledger,
  tab: Tab,
  request: Omit<ShotRequest, 'timeoutMs'>,
): Promise<Buffer | undefined> {
  try {
    return await screenshot(tab, {
      ...request,
      timeoutMs: shotMs * ledger.context.settings.timeoutMultiplier,
    });
  } catch (error) {
    ledger.absorb(error);
    return undefined;
  }
}

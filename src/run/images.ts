import {mkdtemp, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {type ColorType, type ShotRequest, screenshot} from '../browser/screenshot.js';
import {wantsImages, wantsScaledImages} from '../browser/session/emulation.js';
import type {Tab} from '../browser/session/tab.js';
import {isCurrent} from '../browser/survey.js';
import type {ActOf} from '../model/job/acts.js';
import type {Box} from '../model/page/core-api.js';
import type {ActResult} from '../model/report/results.js';
import type {Ledger} from './ledger.js';
import type {PageState} from './states/page-state.js';

/** Testaro allows 4 seconds, which a long page overruns while others keep the cores busy. */
const shotMs = 15_000;
const mostFailureImages = 20;
const pictureMargin = 120;
const largestPicture = {width: 4000, height: 12_000};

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
  const mask = act.exclusionSelector ? [act.exclusionSelector] : [];
  const image = await tryShot(ledger, tab, {area: 'page', format: act.colorType ?? 6, mask});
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

/** One picture of the part of a page that holds its cited elements, for the HTML report. */
export async function storePicture(ledger: Ledger, state: PageState): Promise<void> {
  const {section, survey, checkpointIndex} = state;
  const {files} = ledger.context;
  if (!files || !section || section.cited.size === state.pictured) return;
  state.pictured = section.cited.size;
  const boxes = [...section.cited].flatMap(position => {
    const {boxID = '', tagName = ''} = section.entries[position] ?? {};
    // These span the whole page, and a picture of them shows nothing in particular.
    return boxID && !/^(HTML|BODY)$/.test(tagName) ? [boxID.split(':').map(Number) as Box] : [];
  });
  const {tab} = survey;
  const facts =
    boxes.length > 0 && (await isCurrent(survey).catch(() => false))
      ? await tab.document
          .core()
          .facts()
          .catch(() => undefined)
      : undefined;
  const area = facts && areaAround(boxes, facts);
  const image = area && (await tryShot(ledger, tab, {area, format: 'jpeg', openDetails: true}));
  if (!area || !image) return;

  const path = `images/page-${section.firstKey}.jpg`;
  await files.write(path, image);
  const [x, y, width, height] = area;
  const catalogRange: [number, number] = [
    section.firstKey,
    section.firstKey + section.entries.length - 1,
  ];
  const others = ledger.report.pictures?.filter(picture => picture.path !== path) ?? [];
  ledger.report.pictures = [
    ...others,
    {path, checkpoint: checkpointIndex, catalogRange, x, y, width, height},
  ];
}

function areaAround(boxes: Box[], page: {width: number; height: number}): Box | undefined {
  const span = (axis: 0 | 1, pageSize: number, largest: number): [start: number, size: number] => {
    let [from, to] = [pageSize, 0];
    for (const box of boxes) {
      const [start, size] = [box[axis], axis ? box[3] : box[2]];
      if (start + size < 0) continue;
      from = Math.min(from, start - pictureMargin);
      // The top of a very tall element is enough to know it by.
      to = Math.max(to, start + (axis ? Math.min(size, 600) : size) + pictureMargin);
    }
    from = Math.max(from, 0);
    return [from, Math.min(to, pageSize, from + largest) - from];
  };
  const [x, width] = span(0, page.width, largestPicture.width);
  const [y, height] = span(1, page.height, largestPicture.height);
  return width > 0 && height > 0 ? [x, y, width, height] : undefined;
}

function storeImage({report}: Ledger, image: Buffer): number {
  report.images ??= [];
  return report.images.push(image.toString('base64')) - 1;
}

async function tryShot(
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

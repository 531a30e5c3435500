import {overlapOf} from '../../browser/screenshot.js';
import {isCurrent} from '../../browser/survey.js';
import type {Section} from '../../checkpoints/catalog.js';
import type {Box, View} from '../../model/page/core-api.js';
import {tryShot} from '../images.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from './page-state.js';

const pictureMargin = 120;
const largestPicture = {width: 4000, height: 12_000};

/**
 * Takes one picture for the HTML report, of the part of a page that holds its cited elements. In a
 * flow it takes in the viewport too, so that each step can be shown.
 */
export async function storePicture(
  ledger: Ledger,
  state: PageState,
  followedBy?: 'nothing',
): Promise<void> {
  const {section, survey, checkpointIndex} = state;
  const {files} = ledger.context;
  if (!files || !section || section.cited.size === state.pictured) return;
  state.pictured = section.cited.size;
  const isFlow = ledger.job.acts.some(({type}) => !['launch', 'test', 'visual'].includes(type));
  const boxes = citedBoxes(section);
  if ((boxes.length === 0 && !isFlow) || !(await isCurrent(survey).catch(() => false))) return;

  const view = await survey.tab.document
    .core()
    .view()
    .catch(() => undefined);
  const around = view && areaAround(isFlow ? [...boxes, view.viewport] : boxes, view);
  if (!around) return;
  // The viewport has been painted already, while any other area is laid out and painted anew.
  const isInView = overlapOf(around, view.viewport).join() === around.join();
  const area = isInView ? view.viewport : around;
  const image =
    (state.key && (await ledger.lastRun.picture(state.key.whole, area))) ??
    (await tryShot(ledger, survey.tab, {
      area: isInView ? 'viewport' : area,
      format: 'jpeg',
      openDetails: true,
      followedBy,
    }));
  if (!image) return;

  const {firstKey, entries} = section;
  const path = `images/page-${firstKey}.jpg`;
  await files.write(path, image);
  const [x, y, width, height] = area;
  const catalogRange: [number, number] = [firstKey, firstKey + entries.length - 1];
  const others = ledger.report.pictures?.filter(picture => picture.path !== path) ?? [];
  ledger.report.pictures = [
    ...others,
    {path, checkpoint: checkpointIndex, catalogRange, x, y, width, height},
  ];
}

function citedBoxes({cited, entries}: Section): Box[] {
  return [...cited].flatMap(position => {
    const {boxID = '', tagName = ''} = entries[position] ?? {};
    // These span the whole page, and a picture of them shows nothing in particular.
    return boxID && !/^(HTML|BODY)$/.test(tagName) ? [boxID.split(':').map(Number) as Box] : [];
  });
}

function areaAround(boxes: Box[], {page, viewport}: View): Box | undefined {
  const span = (axis: 0 | 1, pageSize: number, largest: number): [start: number, size: number] => {
    let [from, to] = [pageSize, 0];
    for (const box of boxes) {
      const [start, size] = [box[axis], axis ? box[3] : box[2]];
      if (start + size < 0) continue;
      from = Math.min(from, start - pictureMargin);
      // The top of a very tall element is enough to know it by.
      to = Math.max(to, start + (axis ? Math.min(size, 1000) : size) + pictureMargin);
    }
    from = Math.max(from, 0);
    return [from, Math.min(to, pageSize, from + largest) - from];
  };
  const [x, width] = span(0, Math.max(page[2], viewport[2]), largestPicture.width);
  const [y, height] = span(1, Math.max(page[3], viewport[3]), largestPicture.height);
  return width > 0 && height > 0 ? [x, y, width, height] : undefined;
}

import {isCurrent} from '../../browser/indexed-page.js';
import type {Section} from '../../checkpoints/catalog.js';
import {type Box, boxAround, liesIn} from '../../model/boxes.js';
import {hasStepsToShow} from '../../model/job/flow-traits.js';
import type {Picture} from '../../model/report/report.js';
import {tryShot} from '../images.js';
import type {RunInputs} from '../inputs.js';
import type {RunRecorder} from '../recorder.js';
import type {PageState} from './page-state.js';
import {areasAround} from './picture-areas.js';

const mostPictures = 6;

/**
 * Takes the pictures for the HTML report, of the parts of a page that hold its cited elements. In a
 * flow there is one, which takes in the viewport too, so that each step can be shown.
 */
export async function storePictures(
  {job, files, lastRun}: RunInputs,
  recorder: RunRecorder,
  {section, page, checkpointIndex, key}: PageState,
  followedBy: 'nothing' | undefined,
): Promise<void> {
  if (!files || !section) return;
  const showsSteps = hasStepsToShow(job);
  const boxes = citedBoxes(section);
  if ((boxes.length === 0 && !showsSteps) || !(await isCurrent(page).catch(() => false))) return;

  const view = await page.tab.document
    .core()
    .view()
    .catch(() => undefined);
  if (!view) return;
  const around = showsSteps
    ? areasAround([...boxes, view.viewport], view, 1)
    : areasAround(boxes, view, mostPictures);
  // The viewport has been drawn already, and shows more of the page at no cost.
  const isInView = around.length > 0 && liesIn(boxAround(around, 0), view.viewport);

  const {firstKey, entries} = section;
  const catalogRange: [number, number] = [firstKey, firstKey + entries.length - 1];
  const pictures: Picture[] = [];
  for (const area of isInView ? [view.viewport] : around) {
    const image =
      (key && (await lastRun.picture(key.whole, area))) ??
      (await tryShot(page.tab, {
        area: isInView ? 'viewport' : area,
        format: 'jpeg',
        openDetails: true,
        followedBy,
      }));
    if (!image) break;
    const path = `images/page-${firstKey}${pictures.length > 0 ? `-${pictures.length + 1}` : ''}.jpg`;
    await files.write(path, image);
    const [x, y, width, height] = area;
    pictures.push({path, checkpoint: checkpointIndex, catalogRange, x, y, width, height});
  }
  if (pictures.length > 0) recorder.setPictures(firstKey, pictures);
}

function citedBoxes({cited, entries}: Section): Box[] {
  return [...cited].flatMap(position => {
    const {boxID = '', tagName = ''} = entries[position] ?? {};
    // These span the whole page, and a picture of them shows nothing in particular.
    return boxID && !/^(HTML|BODY)$/.test(tagName) ? [boxID.split(':').map(Number) as Box] : [];
  });
}

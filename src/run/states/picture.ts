import {isCurrent} from '../../browser/indexed-page.js';
import type {Section} from '../../checkpoints/catalog.js';
import type {Box} from '../../model/boxes.js';
import {boxAround, liesIn} from '../../model/boxes.js';
import type {Picture} from '../../model/report/report.js';
import {tryShot} from '../images.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from './page-state.js';
import {areasAround} from './picture-areas.js';

const mostPictures = 6;

/**
 * Takes the pictures for the HTML report, of the parts of a page that hold its cited elements. In a
 * flow there is one, which takes in the viewport too, so that each step can be shown.
 */
export async function storePictures(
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
  if (!view) return;
  const around = isFlow
    ? areasAround([...boxes, view.viewport], view, 1)
    : areasAround(boxes, view, mostPictures);
  // The viewport has been drawn already, and shows more of the page at no cost.
  const isInView = around.length > 0 && liesIn(boxAround(around, 0), view.viewport);

  const {firstKey, entries} = section;
  const catalogRange: [number, number] = [firstKey, firstKey + entries.length - 1];
  const pictures: Picture[] = [];
  for (const area of isInView ? [view.viewport] : around) {
    const image =
      (state.key && (await ledger.lastRun.picture(state.key.whole, area))) ??
      (await tryShot(ledger, survey.tab, {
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
  if (pictures.length === 0) return;
  const others = ledger.report.pictures?.filter(one => one.catalogRange[0] !== firstKey) ?? [];
  ledger.report.pictures = [...others, ...pictures];
}

function citedBoxes({cited, entries}: Section): Box[] {
  return [...cited].flatMap(position => {
    const {boxID = '', tagName = ''} = entries[position] ?? {};
    // These span the whole page, and a picture of them shows nothing in particular.
    return boxID && !/^(HTML|BODY)$/.test(tagName) ? [boxID.split(':').map(Number) as Box] : [];
  });
}

import {type Box, overlapOf} from '../model/boxes.js';
import {type Bitmap, blank, paste} from './bitmap.js';
import type {MainPanel} from './main-panel.page.js';
import type {PageStabilizer} from './stabilizer.js';
import {assertWithinLimit} from './subject.js';

/**
 * An image of an area whose main panel goes on downwards to its end. Strips are taken from the
 * panel's middle, which its sticky headers and floating buttons leave clear.
 */
export async function unroll(
  area: Box,
  panel: MainPanel,
  stabilizer: PageStabilizer,
  take: (box: Box) => Promise<Bitmap>,
): Promise<Bitmap> {
  const [left, top, width, height] = area;
  const [x, y, across, down] = overlapOf(panel.box, area);
  const {range, isVirtual} = panel;
  assertWithinLimit(width, height + range);
  const image = blank(width, height + range);
  image.data.fill(0xff);
  const show = async (offset: number): Promise<void> => {
    await stabilizer.outermost.scrollMainPanel(offset);
    if (isVirtual) await stabilizer.load();
    await stabilizer.freeze();
  };
  await show(0);
  paste(await take(area), image, 0, 0);

  const [step, seam] = [Math.max(Math.floor(down / 2), 1), y + Math.floor(down * 0.75)];
  for (let shown = 0; shown < range; shown += step) {
    const offset = Math.min(shown + step, range);
    const from = seam - (offset - shown);
    const to = offset === range ? top + height : seam;
    await show(offset);
    paste(await take([x, from, across, to - from]), image, x - left, from - top + offset);
  }
  return image;
}

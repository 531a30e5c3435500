import fc from 'fast-check';
import {expect, test} from 'vitest';
import {liesIn} from '../../../src/model/boxes.js';
import {areasAround, mostHeight} from '../../../src/run/states/picture-areas.js';

const viewOf = (height: number) => ({page: [0, 0, 1920, height], viewport: [0, 0, 1920, 1080]});
const boxesUpTo = (height: number) =>
  fc.array(fc.tuple(fc.nat(1000), fc.nat(height - 900), fc.nat(900), fc.nat(900)));

test('a header and a footer are pictured without what lies between them', () => {
  const boxes = [
    [200, 49_000, 100, 20],
    [10, 10, 100, 20],
    [500, 300, 100, 20],
  ];
  expect(areasAround(boxes, viewOf(50_000), 6)).toEqual([
    [0, 0, 720, 440],
    [80, 48_880, 340, 260],
  ]);
  expect(areasAround(boxes, viewOf(50_000), 1)).toEqual([[0, 0, 720, mostHeight]]);
});

test('what lies off the page needs no picture', () => {
  expect(areasAround([[-9999, 5000, 10, 10]], viewOf(9000), 6)).toEqual([]);
});

test('the first area that an element touches shows all of it', () => {
  const holds = (boxes, most) => {
    const areas = areasAround(boxes, viewOf(mostHeight), most);
    expect(areas.length).toBeLessThanOrEqual(most);
    for (const box of boxes)
      expect(
        liesIn(
          box,
          areas.find(([, y, , height]) => y + height >= box[1]),
        ),
      ).toBe(true);
  };
  fc.assert(fc.property(boxesUpTo(mostHeight), fc.integer({min: 1, max: 6}), holds), {seed: 1});
});

test("a page's pictures together keep to the limit", () => {
  const holds = boxes => {
    const heights = areasAround(boxes, viewOf(90_000), 6).map(([, , , height]) => height);
    expect(heights.reduce((sum, height) => sum + height, 0)).toBeLessThanOrEqual(mostHeight);
    expect(heights).not.toContain(0);
  };
  fc.assert(fc.property(boxesUpTo(90_000), holds), {seed: 1});
});

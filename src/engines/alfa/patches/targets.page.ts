// Alfa's rules on target size compare each target with all elements, and with all targets twice over.
import type {Element as AlfaElement} from '@siteimprove/alfa-dom';
import {PaintingOrder} from '@siteimprove/alfa-painting-order';
import {getAllTargets} from '@siteimprove/alfa-rules/dist/common/applicability/targets-of-pointer-events.js';
import {WithName} from '@siteimprove/alfa-rules/dist/common/diagnostic.js';
import {getClickableRegion} from '@siteimprove/alfa-rules/dist/common/dom/get-clickable-region.js';
import type {Page} from '@siteimprove/alfa-web';
import {memoize} from '../../../dom/memoize.page.js';
import {override, type Restore} from '../../../dom/override.page.js';
import {type Edges, spatialIndex} from '../../shared/spatial-index.page.js';

const spacing = 24;

/** Of the elements that are painted above a target, only those that touch it can cover it. */
export function touchingCoversOnly({device}: Page): Restore {
  const boxOf = (element: AlfaElement): Edges | undefined =>
    element.getBoundingBox(device).getOr(undefined);
  const searchOf = memoize((order: PaintingOrder) => spatialIndex([...order.elements], boxOf));
  return override(PaintingOrder.prototype, {
    getElementsAbove(element: AlfaElement): AlfaElement[] {
      const box = boxOf(element);
      const level = this.getOrderIndex(element).getOr(Number.POSITIVE_INFINITY);
      const touching = box ? searchOf(this)(box, 0) : [];
      return touching.filter(other => this.getOrderIndex(other).getUnsafe() > level);
    },
  });
}

/** For the rule on spacing: its cached list of all targets gives only those near the current one. */
export function* nearNeighboursOnly({document, device}: Page): Generator<Restore> {
  const extentOf = (target: AlfaElement): Edges =>
    [...getClickableRegion(device, target)].reduce((whole, part) => whole.union(part));
  const targets = getAllTargets(document, device);
  // All of Alfa's empty lists are one object.
  if (targets.isEmpty()) return;
  const search = spatialIndex([...targets], extentOf);
  const {getName} = WithName;
  let current: AlfaElement;
  // The rule names each target just before it looks for neighbours.
  yield override(WithName, {
    getName(target: AlfaElement): unknown {
      current = target;
      return getName(target, device);
    },
  });
  yield override(targets, {
    [Symbol.iterator]: () => search(extentOf(current), spacing).values(),
    reject(isLarge: (target: AlfaElement) => boolean): Pick<AlfaElement[], 'includes'> {
      return {includes: target => !isLarge(target)};
    },
  });
}

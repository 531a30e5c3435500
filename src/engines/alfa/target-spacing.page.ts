const diameter = 24;

/** Whether a small target's circle overlaps a neighbour, or its circle. Alfa also counts a touch. */
export function isCrowded(target: Element, neighbours: Element[]): boolean {
  const box = target.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return neighbours.some(neighbour => {
    const {left, top, right, bottom, width, height} = neighbour.getBoundingClientRect();
    const toEdge = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    const toCentre = Math.hypot(left + width / 2 - x, top + height / 2 - y);
    return toEdge < diameter / 2 || (Math.min(width, height) < diameter && toCentre < diameter);
  });
}

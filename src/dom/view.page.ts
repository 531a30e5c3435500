/** Whether any of an element's box lies in the viewport. */
export function isInView(element: Element): boolean {
  const {top, right, bottom, left} = element.getBoundingClientRect();
  return top < innerHeight && bottom >= 0 && left < innerWidth && right >= 0;
}

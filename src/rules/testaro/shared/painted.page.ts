/** What Testaro calls visible: it has a box of its own, is not transparent, and is being drawn. */
export function isPainted(element: Element): boolean {
  return element.checkVisibility({
    contentVisibilityAuto: true,
    opacityProperty: true,
    visibilityProperty: true,
  });
}

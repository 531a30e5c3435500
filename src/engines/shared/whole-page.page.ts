/**
 * An engine that is run in a frame takes it for a page, and asks it for a title, a language, a skip
 * link and landmarks. It blames their absence on these elements, or on none.
 */
export function mistakesFrameForPage(node: Node | null | undefined): boolean {
  if (window === window.top) return false;
  if (!node || node === document || node === document.documentElement) return true;
  if (node === document.body) return ![...node.childNodes].some(isText);
  return node === document.head || (node.nodeName === 'TITLE' && node.parentNode === document.head);
}

function isText(node: Node): boolean {
  return node.nodeType === Node.TEXT_NODE && node.textContent?.trim() !== '';
}

// A pathID is an XPath in normal form that crosses shadow roots and frames with two extra steps.
export const shadowStep = '/#shadow-root';
export const documentStep = '/#document';

/** The path of the parent element, shadow host or frame element; `""` for the outermost `html`. */
export function parentPath(pathID: string): string {
  return pathID.slice(0, Math.max(pathID.lastIndexOf('/'), 0)).replace(/\/#[a-z-]+$/, '');
}

/** The path of the frame element that holds it; `""` in the outermost document. */
export function framePathOf(pathID: string): string {
  return pathID.slice(0, Math.max(pathID.lastIndexOf(documentStep), 0));
}

/** Whether the element is the root itself or lies anywhere inside it. */
export function isWithin(pathID: string, root: string): boolean {
  return (pathID[root.length] ?? '/') === '/' && pathID.slice(0, root.length) === root;
}

/** The tag name of the last step, in upper case. */
export function tagOfPath(pathID: string): string {
  return pathID
    .slice(pathID.lastIndexOf('/') + 1)
    .replace(/\[\d+\]$/, '')
    .toUpperCase();
}

/** The path as a CSS selector, unless it leaves the main tree or has a step that CSS cannot name. */
export function pathToCss(pathID: string): string | undefined {
  const steps = pathID.split('/').slice(1);
  if (!steps.every(step => /^[a-z][a-z0-9-]*(\[\d+\])?$/i.test(step))) return undefined;
  return steps.map(step => step.replace(/\[(\d+)\]$/, ':nth-of-type($1)')).join(' > ');
}

/** An element that an engine cites. */
export interface ElementRef {
  pathID: string;
  /** It appeared after the page was indexed, so the catalog's entry for this path is another element. */
  late?: true;
}

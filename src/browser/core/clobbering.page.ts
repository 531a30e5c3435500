import {selectAll} from '../../dom/walk.page.js';
import {unique} from '../../model/collections.js';

/** The properties of forms, or of the document, that elements hide by their names. */
export function clobberedNames(roots: (Document | ShadowRoot)[]): string[] {
  const forms = selectAll<HTMLFormElement>('form', roots);
  // Engines ask any node for what only some have, such as a `type` or a `host`.
  const kinds = [HTMLFormElement, HTMLInputElement, ShadowRoot, Document, Text];
  const isAskedFor = (name: string): boolean =>
    name === 'href' || kinds.some(({prototype}) => name in prototype);
  // Chromium lists no names on a form, and Firefox also those that controls had before.
  const images = selectAll('img', forms);
  const ofForms = [
    ...forms.flatMap(form => Object.getOwnPropertyNames(form)),
    ...[...forms.flatMap(form => [...form.elements]), ...images].flatMap(element => [
      element.id,
      element.getAttribute('name') ?? '',
    ]),
  ];
  const ofDocument = Object.getOwnPropertyNames(document).filter(name => name !== 'location');
  return unique([...ofForms, ...ofDocument]).filter(isAskedFor);
}

import {locate} from '../../dom/locate.page.js';
import {startTagOf} from '../../dom/markup.page.js';
import type {ElementRef} from '../../model/paths.js';
import {mistakesFrameForPage} from '../shared/whole-page.page.js';

const voidTag =
  /^(area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr)$/;
const rawTextTag = /^(iframe|noembed|noframes|noscript|plaintext|script|style|xmp)$/;
const serializer = new XMLSerializer();

let pieces: [markup: string, owner: Node][] = [];

function addElement(element: Element): void {
  const tag = element.localName;
  const isHtml = element instanceof HTMLElement;
  const start = startTagOf(element);
  pieces.push([start, element]);
  if (isHtml && voidTag.test(tag)) return;
  if (isHtml && (tag === 'template' || rawTextTag.test(tag)))
    pieces.push([element.innerHTML, element]);
  else addChildren(element);
  pieces.push([`</${/[^<\s>]+/.exec(start)}>`, element]);
}

function addChildren(parent: Element | Document): void {
  let text = '';
  for (const node of parent.childNodes) {
    if (node instanceof Element) {
      pieces.push([text, parent]);
      text = '';
      addElement(node);
    } else {
      // Adjacent texts make one piece, so that a secret that spans them can be found.
      text += serializer.serializeToString(node);
    }
  }
  pieces.push([text, parent]);
}

export default {
  /** The document's markup, cut into tags and texts. */
  serialize(): string[] {
    pieces = [];
    addChildren(document);
    return pieces.map(([markup]) => markup);
  },

  /** The elements that these pieces belong to; `null` for a frame's root, head or title. */
  locatePieces: (positions: number[]): (ElementRef | null)[] =>
    positions
      .map(position => pieces[position]?.[1])
      .map(owner => (mistakesFrameForPage(owner) ? null : locate(owner))),
};

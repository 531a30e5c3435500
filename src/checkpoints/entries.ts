import type {IndexedDocument, IndexedPage} from '../browser/indexed-page.js';
import {isWithin} from '../model/paths.js';
import type {ElementEntry} from '../model/report/checkpoints.js';
import type {Redactor} from '../system/redactor.js';

const unlinkablePlace = /\/(head|script|style|noscript)\[/;

export interface Numbering {
  /** The catalog key of the first entry. */
  firstKey: number;
  checkpoint: number | null;
}

/** An indexed page's catalog entries, each frame's document right after its frame element. */
export function entriesOf(
  page: IndexedPage,
  numbering: Numbering,
  redactor: Redactor,
): ElementEntry[] {
  const byFrame = new Map(page.documents.map(part => [part.frame?.pathID, part]));
  const entries: ElementEntry[] = [];
  const append = ({index, shown}: IndexedDocument): void => {
    const texts = index.texts.map(text => redactor.text(text));
    for (const [pathID, tagName, id, startTag, text, box] of index.rows) {
      entries.push({
        tagName,
        id: redactor.text(id),
        startTag: redactor.text(startTag),
        text: texts[text] ?? '',
        textLinkable: false,
        boxID: shown && box ? box.join(':') : '',
        pathID,
        headingIndex: '',
        checkpoint: numbering.checkpoint,
      });
      const inner = byFrame.get(pathID);
      if (inner) append(inner);
    }
  };
  append(page.documents[0]);
  markLinkableTexts(entries);
  linkHeadings(entries, numbering.firstKey);
  return entries;
}

/** A text can serve as a link's target if the elements that have it lie one inside the other. */
function markLinkableTexts(entries: ElementEntry[]): void {
  const chains = new Map<string, {innermost: string; broken: boolean}>();
  for (const {text, pathID} of entries) {
    const chain = chains.get(text);
    const broken = chain !== undefined && (chain.broken || !isWithin(pathID, chain.innermost));
    chains.set(text, {innermost: pathID, broken});
  }
  for (const entry of entries) {
    entry.textLinkable =
      entry.text !== '' && !chains.get(entry.text)?.broken && !unlinkablePlace.test(entry.pathID);
  }
}

function linkHeadings(entries: ElementEntry[], firstKey: number): void {
  let latest: {key: string; level: number} | undefined;
  for (const [position, entry] of entries.entries()) {
    const level = Number(/^H([1-6])$/i.exec(entry.tagName)?.[1]);
    if (latest && !(level <= latest.level)) entry.headingIndex = latest.key;
    if (level) latest = {key: String(firstKey + position), level};
  }
}

import {readFileSync} from 'node:fs';

/** A rule's fixture, with its marks numbered so that each can be told from its like. */
export function fixtureOf(engine, id) {
  let number = 0;
  const file = new URL(`../../src/rules/${engine}/${id}/fixture.html`, import.meta.url);
  const source = readFileSync(file, 'utf8').replaceAll(
    'data-expect',
    mark => `data-case="${++number}" ${mark}`,
  );
  const marks = [...source.matchAll(/data-case="(\d+)" data-expect="([^"]+)"/g)].map(
    ([, number, words]) => ({number, words: words.split(' ')}),
  );
  return {source: /^<!doctype/i.test(source) ? source : `<!doctype html>${source}`, marks};
}

export function caseOf({startTag, pathID}) {
  return /data-case="(\d+)"/.exec(startTag)?.[1] ?? pathID;
}

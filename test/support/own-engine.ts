import {expect} from 'vitest';
import {instancesOf, testsOf, useScanner} from './scan.js';
import {page, useSite} from './site.js';

/** Five seconds of 8-bit sound. */
function wave(loudness) {
  const samples = Buffer.from(
    Array.from({length: 40_000}, (_, at) => 128 + loudness * Math.sin(at / 3)),
  );
  const header = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....',
    'latin1',
  );
  header.writeUInt32LE(samples.length + 36, 4);
  header.writeUInt32LE(samples.length, 40);
  return (_request, response) =>
    response
      .writeHead(200, {'content-type': 'audio/wav', 'content-length': 44 + samples.length})
      .end(Buffer.concat([header, samples]));
}

/** What any case or fixture may load. */
const files = {
  '/loud.wav': wave(60),
  '/silent.wav': wave(0),
  '/dot.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>',
  '/data.xml': (_, response) =>
    response.writeHead(200, {'content-type': 'application/xml'}).end('<list>One</list>'),
  '/hours': page(
    '<ul><li><a href="/hours">Hours</a></li><li><a href="/logout">Leave</a></li></ul>',
  ).replace(/<\/?main>/g, ''),
};

/** Gives the tests of one file a way to try rules of the `dropkerb` engine on a piece of a page. */
export function useOwnEngine(routes = {}) {
  const site = useSite({...files, ...routes});
  const scan = useScanner();
  let count = 0;

  /** Serves content, which is wrapped in a page unless it is one. */
  function urlOf(content) {
    const path = `/case-${++count}`;
    site.routes[path] = content.startsWith('<!doctype') ? content : page(content);
    return site.url(path);
  }

  /** What the rules report: each element's id, else its tag, then `/reason`, and `?` for a doubt. */
  async function judge(rules, content, job = {}) {
    const report = await scan({
      url: urlOf(content),
      navigation: {waitUntil: 'load'},
      acts: [{type: 'test', which: 'dropkerb', rules: [rules].flat()}],
      ...job,
    });
    const {prevented, error, rulePreventions} = testsOf(report)[0].data;
    expect(prevented ? error : rulePreventions).toBeUndefined();
    return instancesOf(report).map(labelOf).sort();
  }

  return {site, scan, urlOf, judge};
}

function labelOf({element, reasonID, outcome}) {
  const name = / id="([^"]+)"/.exec(element.startTag)?.[1] ?? element.tagName.toLowerCase();
  return `${name}${reasonID ? `/${reasonID}` : ''}${outcome === 'cantTell' ? '?' : ''}`;
}

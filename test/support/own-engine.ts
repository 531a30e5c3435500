import {expect} from 'vitest';
import {instancesOf, testsOf, useScanner} from './scan.js';
import {page, useSite} from './site.js';

/** Gives the tests of one file a way to try rules of the `dropkerb` engine on a piece of a page. */
export function useOwnEngine(routes = {}) {
  const site = useSite(routes);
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

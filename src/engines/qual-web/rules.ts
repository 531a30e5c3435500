import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {unique} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import {dependencyPath} from '../../system/package.js';
import type {RuleRequest} from '../shared/rule-scan.page.js';

export interface QualWebRule {
  code: string;
  mapping?: string;
  metadata: {'success-criteria'?: {name: string; level: string}[]};
}

/** By the prefixes that jobs use. */
const modules = {
  act: {codePrefix: 'QW-ACT-R', name: 'act-rules', list: 'rules'},
  wcag: {codePrefix: 'QW-WCAG-T', name: 'wcag-techniques', list: 'techniques'},
  best: {codePrefix: 'QW-BP', name: 'best-practices', list: 'bestPractices'},
};

/** They judge what QualWeb's own driver would hand them: validator output, and opened tabs. */
const needDriver = ['QW-WCAG-T16', 'QW-WCAG-T22'];

export const qualWebRules: QualWebRule[] = Object.values(modules)
  .map(({name, list}) => join(dependencyPath(`@qualweb/${name}`), `../../lib/${list}.json`))
  .flatMap(path => Object.values<QualWebRule>(JSON.parse(readFileSync(path, 'utf8'))))
  .filter(({code}) => !needDriver.includes(code));

/** The codes that an act asks for. Those that it names by number may not exist. */
export function chooseCodes({rules = [], levels}: Omit<RuleRequest, 'withExcerpts'>): string[] {
  const codes = qualWebRules
    .filter(({metadata}) => {
      const criteria = metadata['success-criteria'] ?? [];
      return levels?.some(wanted => criteria.some(({level}) => level === wanted)) ?? true;
    })
    .map(({code}) => code);
  const entries = rules.map(rule => /^(act|wcag|best)(?::(.*))?$/.exec(rule) ?? []);
  const chosen = Object.entries(modules).flatMap(([prefix, {codePrefix}]) => {
    const lists = entries.filter(entry => entry[1] === prefix).map(entry => entry[2] ?? '');
    if (lists.length === 0) return codes.filter(code => code.startsWith(codePrefix));
    return (lists.join().match(/[^,\s]+/g) ?? []).map(number => `${codePrefix}${number}`);
  });
  if (chosen.length === 0 || (rules.length > 0 && entries.every(entry => entry.length === 0)))
    throw new Fault(
      'prevented',
      'The rules select nothing. Write them as "act:1,2", "wcag:3" or "best:6".',
    );
  return unique(chosen);
}

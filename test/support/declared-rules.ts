// What the engines beyond the default three say of their own rules.
import {existsSync, readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';
import alfaRules from '@siteimprove/alfa-rules';
import {suffixes} from '../../src/engines/aslint/rule-ids.js';
import {qualWebRules} from '../../src/engines/qual-web/rules.js';
import {waveItems} from '../../src/engines/wave/items.js';
import {vendorDir} from './vendor.js';

const matches = (text, pattern) => [...text.matchAll(pattern)].map(match => match.slice(1));

function alfa() {
  return [...alfaRules].map(({uri, requirements}) => ({
    ruleID: uri.split('-').at(-1),
    wcag: requirements.filter(({type}) => type === 'criterion').map(({chapter}) => chapter),
    act: [],
    reasons: ['partly-styled', 'touching'],
  }));
}

function aslint() {
  const path = createRequire(import.meta.url).resolve('aslint-testaro/aslint.bundle.js');
  const entry = /\[\$accessibilityAuditRules\.(\w+)\]: \{\n(.*?)\n {6}\}/gs;
  return matches(readFileSync(path, 'utf8'), entry).flatMap(([id, body]) =>
    ['', ...Object.keys(suffixes[id] ?? {})].map(suffix => ({
      ruleID: id + suffix,
      wcag: matches(body, /getSuccessCriteria\('([\d.]+)/g).flat(),
      act: [],
      reasons: ['skipped'],
    })),
  );
}

function qualWeb() {
  return qualWebRules.map(({code, mapping, metadata}) => ({
    ruleID: code,
    wcag: (metadata['success-criteria'] ?? []).map(({name}) => name),
    act: code.includes('ACT') ? [mapping] : [],
    reasons: ['W1', 'W2', 'W3', 'W4'],
  }));
}

/** Reads the rules from an engine's file; nothing where the user has not supplied it. */
function fromFile(file, read) {
  const path = join(vendorDir, file);
  return existsSync(path) ? () => read(readFileSync(path, 'utf8')) : undefined;
}

const criteriaIn = tags => matches(tags, /"wcag(\d)(\d)(\d+)"/g).map(parts => parts.join('.'));

/** Engines whose rules claim no criteria have no `wcag`. */
export const moreDeclaredRules = {
  alfa,
  aslint,
  qualWeb,
  wave: () => waveItems.map(ruleID => ({ruleID, act: []})),
  ed11y: fromFile('ed11y/editoria11y.min.js', source =>
    matches(source, /(\w+):\{title:"/g).map(([ruleID]) => ({ruleID, act: []})),
  ),
  pour: fromFile('pour/pour.min.js', source =>
    matches(source, /\{id:"([a-z-]+)",name:.*?tags:\[(.*?)\]/gs).map(([ruleID, tags]) => ({
      ruleID,
      wcag: criteriaIn(tags),
      act: [],
    })),
  ),
  surea11y: fromFile('surea11y/surea11y.browser.js', source =>
    matches(source, /"ruleId": "([\w-]+)",.*?"tags": \[(.*?)\].*?"type": "(automatic|manual)"/gs)
      .filter(([, , type]) => type === 'automatic')
      .map(([ruleID, tags]) => ({ruleID, wcag: criteriaIn(tags), act: []})),
  ),
};

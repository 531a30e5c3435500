import {runInNewContext} from 'node:vm';
import {expect, test} from 'vitest';
import {unclobber} from '../../../src/browser/worlds/unclobber.js';

/** A form as browsers make it, with or without controls named after its properties. */
const formSource = hidden => `
  const form = Object.create({
    [Symbol.toStringTag]: 'HTMLFormElement',
    get id() { return this.stored ?? 'order'; },
    set id(value) { this.stored = value; },
    get parent() { return form; },
    matches(text) { return this === form && text; },
  });
  for (const name of ${JSON.stringify(hidden)}) Object.defineProperty(form, name, {value: {}});`;
const names = ['id', 'parent', 'matches'];
const run = (source, hidden) => JSON.stringify(runInNewContext(formSource(hidden) + source));

test.each([
  'form.parent.id',
  'form.matches("p") + form["matches"]`q`',
  'form.id = "a"; form.id += "b"; form.stored',
  'let n = 0; [form[["id"][n++]], n]',
  'let n = 0; const none = null; [none?.parent.id, none?.[n++].id, n, form?.parent.matches(1)]',
  'const key = "id"; form?.parent[key]',
  'const made = {id: class { x = 1 }}; new made.id().x',
  'const {id, parent: {id: again}} = form, both = id + again; both',
  'const [{id}] = [form]; id',
  'let id; ({id} = form); id',
  'const f = ({id}, n) => id + n; [[form].map(f), f.length]',
  '(function ({id} = form) { return id })()',
  '(({id}, copy = id) => copy)({id: 1})',
  'const o = {set it({id}) { this.got = id }}; o.it = {id: 1}; o.got',
  'const ids = []; for (const{id}of [form]) ids.push(id); ids',
  'class A { get id() { return 1 } }; new (class extends A { #id = 2; sum = super.id + this.#id })().sum',
  'const id = 1; ({id, rest: (({id, ...rest}) => rest)({id, more: 2})})',
])('the rewritten script does with hidden properties what it did without: %s', source => {
  const rewritten = unclobber(source, {names: new Set(names), computed: true});
  expect(run(rewritten, names)).toBe(run(source, []));
});

test('a script that reads none of the names stays as it is', () => {
  expect(unclobber('a.b[c]', {names: new Set(names), computed: false})).toBe('a.b[c]');
});

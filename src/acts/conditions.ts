import type {Condition} from '../model/job/acts.js';
import type {Catalog, CatalogEntry} from '../model/report/checkpoints.js';
import type {Expectation} from '../model/report/results.js';

type Comparable = string | number;

const operators: Record<string, (value: unknown, criterion: unknown) => boolean> = {
  '=': (value, criterion) => value === criterion,
  '!': (value, criterion) => value !== criterion,
  '<': (value, criterion) => (value as Comparable) < (criterion as Comparable),
  '>': (value, criterion) => (value as Comparable) > (criterion as Comparable),
  i: (value, criterion) => typeof value === 'string' && value.includes(String(criterion)),
  '!i': (value, criterion) => typeof value === 'string' && !value.includes(String(criterion)),
  e: (value, criterion) =>
    typeof value === 'object' && JSON.stringify(value) === JSON.stringify(criterion),
};

/** Tests a condition of a `next` act or of `expect` against a value. */
export function evaluate(
  condition: Condition,
  subject: unknown,
  catalog: Catalog = {},
): Expectation {
  const [property, relation, criterion] = condition;
  const actual = typeof property === 'string' ? valueAt(property, subject, catalog) : undefined;
  const compare = Object.hasOwn(operators, String(relation))
    ? operators[String(relation)]
    : undefined;
  const passed =
    typeof property === 'string' &&
    (actual === undefined
      ? condition.length === 1
      : condition.length === 3 && compare?.(actual, criterion) === true);
  return {property, relation, criterion, actual, passed};
}

/** A path of `expect` starts at the act, or at its result if only that has the first segment. */
export function evaluateOnAct(
  condition: Condition,
  act: {result?: object | undefined},
  catalog: Catalog | undefined,
): Expectation {
  const [first = ''] = String(condition[0]).split('.');
  const inResult = !Object.hasOwn(act, first) && act.result && Object.hasOwn(act.result, first);
  return evaluate(condition, inResult ? act.result : act, catalog);
}

function valueAt(path: string, subject: unknown, catalog: Catalog): unknown {
  let value = subject;
  let previous: string[] = [];
  for (const segment of path.split('.')) {
    if (value === undefined || value === null) return undefined;
    const holder =
      previous.at(-2) === 'instances' ? withElement(value as object, catalog) : Object(value);
    value = Object.hasOwn(holder, segment) ? holder[segment] : undefined;
    previous = [...previous.slice(-1), segment];
  }
  return value;
}

/** A standard instance, with the facts of its catalog entry. */
function withElement(instance: {catalogIndex?: string}, catalog: Catalog): object {
  const entry = catalog[instance.catalogIndex ?? ''];
  if (!entry) {
    return {tagName: '', id: '', excerpt: '', location: {doc: '', type: '', spec: {}}, ...instance};
  }
  const {tagName, id = '', pathID, boxID, text, startTag} = entry;
  const excerpt = text || startTag || '';
  const location = {doc: 'dom', ...locationOf(entry)};
  return {tagName, id, pathID, boxID, text, startTag, excerpt, location, ...instance};
}

function locationOf({id, boxID, pathID}: CatalogEntry): {type: string; spec: unknown} {
  if (id) return {type: 'selector', spec: `#${id}`};
  if (!boxID) return {type: 'xpath', spec: pathID};
  const [x, y, width, height] = boxID.split(':').map(Number);
  return {type: 'box', spec: {x, y, width, height}};
}

import type {Layer} from './layers.js';
import {nameOf, type Path, type Problem} from './problem.js';
import {fold} from './spelling.js';
import {isObject, type JsonObject, valueAt} from './values.js';

/** One job from its layers. Objects merge, waivers add up, and otherwise the nearer layer wins. */
export function mergeLayers(layers: Layer[]): JsonObject {
  return layers.reduceRight<JsonObject>((shared, layer) => {
    const base = inheritance(shared, layer);
    const merged = mergeObjects(base, layer.draft);
    const lists = [layer.draft.waivers, base.waivers];
    return lists.every(Array.isArray) ? {...merged, waivers: lists.flat()} : merged;
  }, {});
}

/** A shared id would put every job in one series. A page is one setting, in either spelling. */
function inheritance(shared: JsonObject, {draft, unset}: Layer): JsonObject {
  const withheld = ['id', ...unset];
  const namesPage = (draft.url ?? valueAt(draft, 'target', 'url')) !== undefined;
  const base = without(shared, namesPage ? [...withheld, 'url'] : withheld);
  return namesPage && isObject(base.target)
    ? {...base, target: without(base.target, ['url'])}
    : base;
}

function without(object: JsonObject, keys: string[]): JsonObject {
  const unwanted = new Set(keys);
  return Object.fromEntries(Object.entries(object).filter(([key]) => !unwanted.has(fold(key))));
}

function mergeObjects(base: JsonObject, own: JsonObject): JsonObject {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(own)) {
    const under = merged.get(key);
    merged.set(key, isObject(under) && isObject(value) ? mergeObjects(under, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Places a problem of the merged job in the file that it came from. */
export function placeInLayers(layers: Layer[], problem: Problem): Problem {
  const [key, index, ...rest] = problem.path;
  if (key === 'waivers' && typeof index === 'number') {
    let own = index;
    for (const {draft, place} of layers) {
      const count = Array.isArray(draft.waivers) ? draft.waivers.length : 0;
      if (own < count) return place(moved(problem, [key, own, ...rest]));
      own -= count;
    }
  }
  return ownerOf(layers, problem.path).place(problem);
}

function moved(problem: Problem, path: Path): Problem {
  return {...problem, path, message: problem.message.replace(nameOf(problem.path), nameOf(path))};
}

/** The nearest layer that has the value or, if it is missing, its parent. Lists come whole. */
function ownerOf(layers: Layer[], path: Path): Layer {
  const inList = path.findIndex(step => typeof step === 'number');
  const steps = inList === -1 ? path : path.slice(0, inList);
  const owner = layers.find(({draft}) => valueAt(draft, ...steps) !== undefined);
  return owner ?? ownerOf(layers, steps.slice(0, -1));
}

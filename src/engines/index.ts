import type {EngineId} from '../model/engines.js';
import {messageOf} from '../model/errors.js';
import type {Settings} from '../model/settings.js';
import type {Engine} from './engine.js';

/** Each adapter is loaded only when a job uses it. */
const loaders: {[Id in EngineId]: () => Promise<Engine<Id>>} = {
  axe: async () => (await import('./axe/adapter.js')).axe,
  htmlcs: async () => (await import('./htmlcs/adapter.js')).htmlcs,
  ibm: async () => (await import('./ibm/adapter.js')).ibm,
  alfa: async () => (await import('./alfa/adapter.js')).alfa,
  ed11y: async () => (await import('./ed11y/adapter.js')).ed11y,
  nuVal: async () => (await import('./nu/adapter.js')).nuVal,
  nuVnu: async () => (await import('./nu/adapter.js')).nuVnu,
  wave: async () => (await import('./wave/adapter.js')).wave,
  surea11y: async () => (await import('./surea11y/adapter.js')).surea11y,
  pour: async () => (await import('./pour/adapter.js')).pour,
  aslint: async () => (await import('./aslint/adapter.js')).aslint,
  qualWeb: async () => (await import('./qual-web/adapter.js')).qualWeb,
  dropkerb: async () => (await import('./dropkerb/adapter.js')).dropkerb,
  testaro: async () => (await import('./testaro/adapter.js')).testaro,
};

export async function loadEngine(id: EngineId): Promise<Engine> {
  return (await loaders[id]()) as Engine;
}

/** What this machine lacks for an engine, with the fix. */
export async function missingRequirementOf(
  id: EngineId,
  settings: Settings,
): Promise<string | undefined> {
  return loadEngine(id).then(engine => engine.missingRequirement?.(settings), messageOf);
}

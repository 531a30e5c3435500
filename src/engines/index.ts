import type {EngineId} from '../model/engines.js';
import {messageOf} from '../model/errors.js';
import type {Settings} from '../model/settings.js';
import type {Engine} from './engine.js';

/** Each adapter is loaded only when a job uses it. */
const loaders: {[Id in EngineId]: () => Promise<Engine<Id>>} = {
  axe: async () => (await import('./axe.js')).axe,
  htmlcs: async () => (await import('./htmlcs.js')).htmlcs,
  ibm: async () => (await import('./ibm.js')).ibm,
  alfa: async () => (await import('./alfa.js')).alfa,
  ed11y: async () => (await import('./supplied/ed11y.js')).ed11y,
  nuVal: async () => (await import('./nu/checkers.js')).nuVal,
  nuVnu: async () => (await import('./nu/checkers.js')).nuVnu,
  wave: async () => (await import('./wave/wave.js')).wave,
  surea11y: async () => (await import('./supplied/graded.js')).surea11y,
  pour: async () => (await import('./supplied/graded.js')).pour,
  aslint: async () => (await import('./aslint/aslint.js')).aslint,
  qualWeb: async () => (await import('./qual-web/qual-web.js')).qualWeb,
  dropkerb: async () => (await import('./dropkerb.js')).dropkerb,
  testaro: async () => (await import('./testaro.js')).testaro,
};

export async function loadEngine(id: EngineId): Promise<Engine> {
  return (await loaders[id]()) as Engine;
}

/** What this machine lacks for an engine, with the fix. */
export async function engineLacks(id: EngineId, settings: Settings): Promise<string | undefined> {
  return loadEngine(id).then(engine => engine.lacks?.(settings), messageOf);
}

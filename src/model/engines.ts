/** Each engine's name in reports, and its time limit in seconds. */
export const engineFacts = {
  axe: {name: 'Axe', limitSeconds: 30},
  htmlcs: {name: 'HTML CodeSniffer', limitSeconds: 30},
  ibm: {name: 'Accessibility Checker', limitSeconds: 30},
  alfa: {name: 'Alfa', limitSeconds: 60},
  ed11y: {name: 'Editoria11y', limitSeconds: 30},
  nuVal: {name: 'Html Checker API', limitSeconds: 40},
  nuVnu: {name: 'Html Checker', limitSeconds: 25},
  wave: {name: 'WAVE', limitSeconds: 25},
  surea11y: {name: 'SureA11y', limitSeconds: 35},
  pour: {name: 'Pour Engine', limitSeconds: 35},
  aslint: {name: 'ASLint', limitSeconds: 45},
  qualWeb: {name: 'QualWeb', limitSeconds: 45},
  dropkerb: {name: 'dropkerb', limitSeconds: 400},
  testaro: {name: 'Testaro', limitSeconds: 200},
} as const;

export type EngineId = keyof typeof engineFacts;

/** A stored report may name an engine that this version does not know. */
export function engineName(id: string): string {
  return engineFacts[id as EngineId]?.name ?? id;
}

/** In the order that `engines: "all"` runs them: those that disturb the page come last. */
export const engineIds = Object.keys(engineFacts) as [EngineId, ...EngineId[]];

export const defaultEngines: readonly EngineId[] = ['axe', 'ibm', 'htmlcs', 'dropkerb'];

/** Where in the vendor folder the engines that users supply have their browser files. */
export const suppliedFiles = {
  ed11y: 'ed11y/editoria11y.min.js',
  pour: 'pour/pour.min.js',
  surea11y: 'surea11y/surea11y.browser.js',
};

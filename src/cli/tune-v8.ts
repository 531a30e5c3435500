import {setFlagsFromString} from 'node:v8';

/**
 * Node 20 optimises thousands of lukewarm functions, on cores that the browser needs, at more cost
 * than gain. This leaves it the very hot ones. Later versions have a cheaper compiler for the rest.
 */
export function tuneV8(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');
}

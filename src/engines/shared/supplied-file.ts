import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {getOrInsert} from '../../model/collections.js';
import {engineFacts, suppliedFiles} from '../../model/engines.js';
import type {Settings} from '../../model/settings.js';
import {exposureOf, refusalOf, vendorAdvice} from '../../system/exposure.js';
import {shortHash} from '../../system/names.js';
import type {Engine} from '../engine.js';

export type SuppliedId = keyof typeof suppliedFiles;

const versions = new Map<string, string>();

/** What the engines that users supply themselves have in common. */
export function supplied<Id extends SuppliedId>(
  id: Id,
): Pick<Engine<Id>, 'id' | 'version' | 'missingRequirement'> {
  return {
    id,
    // Not every one of them states its version.
    version(settings) {
      const path = pathOf(id, settings);
      return getOrInsert(versions, path, () => `file ${shortHash(readFileSync(path, 'utf8'))}`);
    },
    async missingRequirement(settings) {
      const path = pathOf(id, settings);
      if (existsSync(path)) {
        // The file may have come since the settings were read.
        const exposure = exposureOf(path, settings);
        return exposure && refusalOf(path, exposure, vendorAdvice);
      }
      return `${engineFacts[id].name} does not come with dropkerb. Put its browser file at ${path}, or set DROPKERB_VENDOR to a folder that has ${suppliedFiles[id]}; see vendor/README.md.`;
    },
  };
}

export function suppliedScript<Api>(id: SuppliedId, settings: Settings): PageScript<Api> {
  return {name: id, vendor: [pathOf(id, settings)]};
}

function pathOf(id: SuppliedId, {vendorDir}: Settings): string {
  return join(vendorDir, suppliedFiles[id]);
}

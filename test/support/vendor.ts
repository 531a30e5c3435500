import {existsSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {packagePath} from '../../src/system/package.js';

export const vendorDir = resolve(process.env.DROPKERB_VENDOR || packagePath('vendor'));

/** The engines that users supply and that are here to be tested. */
export const suppliedEngines = ['ed11y', 'pour', 'surea11y'].filter(id =>
  existsSync(join(vendorDir, id)),
);

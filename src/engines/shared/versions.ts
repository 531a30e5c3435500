import {readFileSync} from 'node:fs';
import {packagePath} from '../../system/package.js';

/** The pinned version of a package that is built into our bundles, or that hides its manifest. */
export function declaredVersion(name: string): string {
  const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return manifest.dependencies[name] ?? manifest.devDependencies[name];
}

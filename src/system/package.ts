import {createRequire} from 'node:module';
import {fileURLToPath} from 'node:url';

const require = createRequire(import.meta.url);

/** A path inside this package. It is the same from `src/` and from `dist/`. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

/** The path of a file in a dependency, such as `axe-core/axe.min.js`. */
export function dependencyPath(specifier: string): string {
  return require.resolve(specifier);
}

export function dependencyVersion(name: string): string {
  return (require(`${name}/package.json`) as {version: string}).version;
}

export function ownVersion(): string {
  return (require(packagePath('package.json')) as {version: string}).version;
}

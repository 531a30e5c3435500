import {createRequire} from 'node:module';
import {fileURLToPath} from 'node:url';

const require = createRequire(import.meta.url);

/** A path inside this package. This code lies two folders deep, as source, compiled or bundled. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

/** A JSON file of this package, which is read only once. */
export function packageJson<T>(relative: string): T {
  return require(packagePath(relative));
}

/** The path of a file in a dependency, such as `axe-core/axe.min.js`. */
export function dependencyPath(specifier: string): string {
  return require.resolve(specifier);
}

export function dependencyVersion(name: string): string {
  return (require(`${name}/package.json`) as {version: string}).version;
}

export function ownVersion(): string {
  return packageJson<{version: string}>('package.json').version;
}

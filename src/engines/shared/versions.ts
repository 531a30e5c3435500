import {packageJson} from '../../system/package.js';

/** The pinned version of a package that is built into our bundles, or that hides its manifest. */
export function declaredVersion(name: string): string {
  const manifest = packageJson<Record<string, Record<string, string>>>('package.json');
  return String(manifest.dependencies?.[name] ?? manifest.devDependencies?.[name]);
}

// Each browser has a temporary folder that names its worker and its profile. If a power cut leaves
// them behind, the next launch on this host can tell that they are dropkerb's, and abandoned.
import {lstat, mkdtemp, readdir, readFile, rm, writeFile} from 'node:fs/promises';
import {hostname, tmpdir} from 'node:os';
import {join} from 'node:path';
import {shortHash} from '../system/names.js';

/** Containers may share a temporary folder, but not their process ids. */
const prefix = `dropkerb-browser-${shortHash(hostname())}-`;
const profileName = /playwright_\w+dev_profile-\w+$/;

export function makeTempFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), `${prefix}${process.pid}-`));
}

/** The folder of the profile that Playwright made, if the text ends in the name of one. */
export function profileIn(text: string): string | undefined {
  const name = profileName.exec(text)?.[0];
  return name && join(tmpdir(), name);
}

export function noteProfile(tempFolder: string, profile: string): Promise<void> {
  return writeFile(join(tempFolder, 'profile'), profile);
}

export async function removeTempFolder(tempFolder: string): Promise<void> {
  const profile = profileIn(await readFile(join(tempFolder, 'profile'), 'utf8').catch(() => ''));
  for (const folder of profile ? [profile, tempFolder] : [tempFolder]) {
    await rm(folder, {recursive: true, force: true, maxRetries: 3});
  }
}

export async function removeAbandonedFolders(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    if (!name.startsWith(prefix)) continue;
    const path = join(tmpdir(), name);
    const stats = await lstat(path).catch(() => undefined);
    if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) continue;
    const pid = Number.parseInt(name.slice(prefix.length), 10);
    // A container that is started again gives its worker the same id.
    const isOlderSelf = pid === process.pid && stats.mtimeMs < performance.timeOrigin;
    if (isOlderSelf || !isAlive(pid)) await removeTempFolder(path);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

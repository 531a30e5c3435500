// Settings and supplied engines are trusted, and jobs are not. So neither may come from a place
// in which the people who drop jobs can write.
import {existsSync, lstatSync, realpathSync, type Stats, statfsSync, statSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import type {Settings} from '../model/settings.js';
import {packagePath} from './package.js';
import {stepsWithin} from './paths.js';
import {isPrivateGroup} from './unix-groups.js';

export type Folders = Pick<Settings, 'jobsDir' | 'reportsDir'>;

/** NFS, three kinds of SMB, Ceph, AFS, Lustre, 9P and FUSE. Their modes do not show who can write. */
const remoteTypes = [
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0xc36400, 0x5346414f, 0xbd00bd0, 0x1021997, 0x65735546,
];
const [sticky, setGroup, groupWrites, allWrite] = [0o1000, 0o2000, 0o020, 0o002];

export const vendorAdvice = 'Set DROPKERB_VENDOR to a folder that only the operator can write to.';

export function refusalOf(path: string, exposure: string, advice: string): string {
  return `${path} is refused, since those who write jobs could have written it: ${exposure}. ${advice}`;
}

/**
 * How job writers could have written a file or folder, if they could. Where there is no jobs folder
 * and none is to be watched, as in a build's checkout, there are no job writers.
 */
export function exposureOf(path: string, folders: Folders, takesJobs = false): string | undefined {
  const {jobsDir, reportsDir} = folders;
  const todo = join(jobsDir, 'todo');
  const ofJobs = [jobsDir, real(jobsDir), real(todo)];
  const shared = [...ofJobs, reportsDir, real(reportsDir)];
  const places = [path, join(real(dirname(path)), basename(path)), real(path)];
  const holder = shared.find(folder => places.some(place => holds(folder, place)));
  if (holder) return `it lies in ${holder}`;
  if (!takesJobs && !existsSync(jobsDir)) return undefined;

  const inbox = statSync(existsSync(todo) ? todo : jobsDir, {throwIfNoEntry: false});
  for (const place of places) {
    // Whoever can write in a folder can replace all that is in it. The share's root is the last to count.
    for (let step = place, inner = place; ; inner = step, step = dirname(step)) {
      const isRoot = ofJobs.some(folder => holds(step, folder));
      const exposure = existsSync(step) && openingAt(step, {inner, isRoot, inbox});
      if (exposure) return exposure;
      if (isRoot || step === dirname(step)) break;
    }
  }
  return undefined;
}

interface Surroundings {
  /** The entry in it that leads to the file. */
  inner: string;
  /** It holds the jobs folder. */
  isRoot: boolean;
  inbox: Stats | undefined;
}

function openingAt(path: string, {inner, isRoot, inbox}: Surroundings): string | undefined {
  // Whoever can change dropkerb's own code gains nothing by its settings.
  const isInstallation = holds(real(path), real(packagePath('.')));
  if (isRemote(path)) {
    const isShare = isRoot && !isInstallation;
    return isShare ? `${path} is a network share that also holds the jobs` : undefined;
  }
  const me = process.getuid?.();
  if (me === undefined) return undefined;

  const {mode, uid, gid} = statSync(path);
  const isOther = (user = me): boolean => user !== me && user !== 0;
  if (isOther(uid) && uid === inbox?.uid && uid !== statSync(packagePath('.')).uid)
    return `${path} belongs to the user who owns the jobs folder`;
  // The set-group bit is how a folder is given to a team, but a clone may have inherited it.
  const hasMembers = Boolean(mode & setGroup && !isInstallation) || !isPrivateGroup(gid, uid);
  const isOpen = mode & allWrite || (mode & groupWrites && hasMembers);
  // In a sticky folder, such as /tmp, only an entry's owner can replace it.
  const isKept = mode & sticky && !isOther(lstatSync(inner, {throwIfNoEntry: false})?.uid);
  return isOpen && !isKept ? `other users may write to ${path}` : undefined;
}

function isRemote(path: string): boolean {
  return path.startsWith('\\\\') || remoteTypes.includes(statfsSync(path).type);
}

function holds(folder: string, path: string): boolean {
  return stepsWithin(folder, path) !== undefined;
}

function real(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}

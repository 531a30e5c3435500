import {mkdirSync, rmSync, symlinkSync} from 'node:fs';
import {succeeds} from '../support/project.mjs';

/** @param {string[]} commandLine */
const quietly = commandLine => succeeds(commandLine, {stdio: 'ignore'});

/** A folder that workers reach at `point`. What is written to `backing` sends them no event. */
export class Share {
  isMounted = false;

  /**
   * @param {string} backing
   * @param {string} point
   */
  constructor(backing, point) {
    this.backing = backing;
    this.point = point;
    for (const folder of [backing, point]) mkdirSync(folder, {recursive: true});
  }

  /** @param {boolean} mayMount Without bindfs, a link stands in for the mount. */
  attach(mayMount) {
    this.isMounted = mayMount && quietly(['bindfs', '--no-allow-other', this.backing, this.point]);
    if (this.isMounted) return;
    rmSync(this.point, {recursive: true});
    symlinkSync(this.backing, this.point);
  }

  /** Leaves an empty mount point. */
  detach() {
    if (this.isMounted) quietly(['fusermount', '-uz', this.point]);
    else rmSync(this.point, {recursive: true});
    mkdirSync(this.point, {recursive: true});
    this.isMounted = false;
  }
}

/**
 * Puts a small disk on a folder, if this user may.
 * @param {string} folder
 */
export function mountSmallDisk(folder) {
  mkdirSync(folder, {recursive: true});
  if (!quietly(['mount', '-t', 'tmpfs', '-o', 'size=64m', 'chaos', folder])) return undefined;
  return {unmount: () => quietly(['umount', '--lazy', folder])};
}

/**
 * Fails while a file there is open for writing.
 * @param {string} folder
 * @param {'ro' | 'rw'} mode
 */
export function remount(folder, mode) {
  return quietly(['mount', '-o', `remount,${mode}`, folder]);
}

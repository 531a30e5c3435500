import {nameOf, type Path, type Problem, problemAt} from './problem.js';

/**
 * Names that are reserved for features which this version lacks, by where they are written. To
 * ignore one would do something other than what was asked for.
 */
const reserved: Record<string, string[]> = {formats: ['earl']};

export function reservedIn(parent: Path): string[] {
  return reserved[nameOf(parent)] ?? [];
}

/** The refusal of a reserved name, which is the key or the list item at `path`. */
export function notSupported(path: Path, name: string): Problem {
  const subject = path.at(-1) === name ? 'is' : `asks for "${name}", which is`;
  return problemAt(path, `${subject} not supported by this version of dropkerb`, 'Remove it.');
}

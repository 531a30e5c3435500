import type {RunRecord} from './report/report.js';

export function approveCommand(
  {series, id}: Pick<RunRecord, 'series' | 'id'>,
  name?: string,
): string {
  return ['dropkerb approve', shellWord(series), name, '--run', shellWord(id)]
    .filter(Boolean)
    .join(' ');
}

/** People paste the command, so a name that any shell could act on is left for them to fill in. */
export function shellWord(name: string): string {
  if (/^\w[\w.-]{0,200}$/.test(name)) return name;
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.,+=()-]{0,200}$/u.test(name) ? `"${name}"` : 'SERIES';
}

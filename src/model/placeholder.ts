/** Names every hidden value that has no variable. It is the same each night, so ids and keys are too. */
export const unnamed = 'HIDDEN';

/** What stands for a secret in a job, and for any hidden value in a report. */
export function placeholderOf(name = unnamed): string {
  return `__${name}__`;
}

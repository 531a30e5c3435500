export const exitCodes = {passed: 0, failed: 1, inconclusive: 2, fault: 3} as const;

export type Result = keyof typeof exitCodes;

const gravestFirst: Result[] = ['fault', 'failed', 'inconclusive'];

export function exitCodeOf(results: ReadonlySet<Result>): number {
  return exitCodes[gravestFirst.find(result => results.has(result)) ?? 'passed'];
}

export const exitCodes = {passed: 0, failed: 1, inconclusive: 2, fault: 3} as const;

export type ExitReason = keyof typeof exitCodes;

const gravestFirst: ExitReason[] = ['fault', 'failed', 'inconclusive'];

export function exitCodeOf(results: ReadonlySet<ExitReason>): number {
  return exitCodes[gravestFirst.find(result => results.has(result)) ?? 'passed'];
}

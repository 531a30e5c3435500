export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

/** A URL's origin. All local files count as one, `file://`. */
export function originOf(url: string): string {
  return url.startsWith('file:') ? 'file://' : new URL(url).origin;
}

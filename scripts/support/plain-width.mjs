/**
 * Stands in for `string-width` in the bundle. yargs measures only our own help with it, which is
 * plain text, and the package's Unicode tables would cost every command 50 ms.
 * @param {string} text
 */
export default function plainWidth(text) {
  return text.length;
}

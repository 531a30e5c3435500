// Pages of random, crowded and often faulty markup, on which to compare two runs of an engine.
import fc from 'fast-check';

const tags = [
  ...['div', 'p', 'span', 'span', 'b', 'h2', 'h4', 'ul', 'li', 'nav', 'label', 'section', 'pre'],
  ...['a href="#n3"', 'a href="/away"', 'a', 'button', 'button', 'button disabled', 'fieldset'],
];
const attributes = [
  ...['role="button" tabindex="0"', 'role="presentation"', 'role="listitem"', 'role="nonsense"'],
  ...['aria-hidden="true"', 'aria-label="Name"', 'aria-labelledby="n1"', 'aria-describedby="n2"'],
  ...['id="n1"', 'id="n2"', 'id="n3"', 'tabindex="0"', 'onclick=""', 'lang="zz-"', 'class="veil"'],
];
const styles = [
  ...['color: #999', 'color: #eee', 'color: #0008', 'background: #333', 'background: #f003'],
  ...['background: linear-gradient(#fff, #777)', 'opacity: 0.5', 'text-shadow: 0 0 2px #000'],
  ...['font-size: 9px', 'font: bold 25px serif', 'line-height: 1 !important', 'float: left'],
  ...['letter-spacing: 0 !important', 'visibility: hidden', 'visibility: visible', 'display: none'],
  ...['display: inline-block; width: 12px; height: 12px; padding: 0; overflow: hidden'],
  ...['display: block; width: 8px; height: 8px; padding: 0', 'height: 20px; overflow: auto'],
  ...['position: relative; top: -9px; z-index: 2', 'position: absolute; margin: 30px 60px'],
];
const leaves = [
  ...['Some words', 'More of them', 'x', ' ', '★', '<br>', '<input>', '<input type="checkbox">'],
  ...['<img src="/pages/dot.svg">', '<table><tr><th>A<td>1<tr><td>B<td>2</table>'],
];

const crowded = [
  ...['<br>', '<p>Break</p>', 'Text', '<i></i>', '<i></i>', '<i> </i>', '<span><br></span>'],
  ...['<a href="/a" style="text-decoration: none">Go</a>', '<input type="radio" title="Choice">'],
];

const sheet = `:root {--ink: #aaa} nav {--ink: #111} b, .absent {color: var(--ink)}
  .absent p {color: #fff} h4:not(.absent) {color: #bbb} a:hover {color: #ccc}
  .veil::before {content: ""; position: absolute; width: 40px; height: 20px; background: #0f0}`;

const some = (list, maxLength) => fc.array(fc.constantFrom(...list), {maxLength});

function markup(depth) {
  const leaf = fc.constantFrom(...leaves);
  if (depth === 0) return leaf;
  const children = fc.array(fc.oneof(leaf, markup(depth - 1)), {minLength: 1, maxLength: 4});
  return fc
    .tuple(fc.constantFrom(...tags), some(attributes, 1), some(styles, 2), children)
    .map(
      ([tag, named, style, inner]) =>
        `<${tag} ${named.join(' ')} style="${style.join(';')}">${inner.join('')}</${tag.split(' ')[0]}>`,
    );
}

/** The content of a page's body, which is the same for the same seed. */
export function tangledMarkup(seed) {
  const parts = fc.sample(markup(3), {seed, numRuns: 40, unbiased: true});
  const crowd = fc.sample(fc.constantFrom(...crowded), {seed, numRuns: 210});
  const ladder = [0, 2, 9, 13, 15, 30].map(
    gap =>
      `<a href="/${gap}" style="display: block; font: 9px/10px serif; margin: ${gap}px">Rung</a>`,
  );
  return `<style>${sheet}</style>${parts.join('\n')}<div>${crowd.join('')}</div>${ladder.join('')}`;
}

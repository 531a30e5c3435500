// A page of five states, each of which can be reached by a click or loaded by its own address.
export const states = [0, 1, 2, 3, 4];

const elementsPerItem = 4;

/**
 * @param {number} elements About how many the page has.
 * @param {number} state The one that it starts in.
 */
export function madePath(elements, state) {
  return `/.bench/${elements}/${state}`;
}

/** @param {number} state */
export function actsToReach(state) {
  return [
    {type: 'button', which: `Shelf ${state}`},
    {type: 'checkpoint', which: `shelf ${state}`},
  ];
}

/**
 * @param {string} path
 * @returns {string | undefined} The page, if `madePath` made the path.
 */
export function madePage(path) {
  const [, elements, state] = /^\/\.bench\/(\d+)\/(\d)$/.exec(path) ?? [];
  if (!elements) return undefined;
  const buttons = states.map(each => `<button onclick="show(${each})">Shelf ${each}</button>`);
  return `<!doctype html>
<html lang="en">
<title>Shelves</title>
<nav>${buttons.join(' ')}</nav>
<main><h1>Shelves</h1><ul></ul></main>
<script>
  function show(shelf) {
    const items = Array.from({length: ${Number(elements) / elementsPerItem}}, (_, item) => {
      const name = item % 2 ? \`Book \${item}\` : \`Map \${shelf}.\${item}\`;
      return \`<li><a href="#\${item}" target="_blank">\${name}</a> <span>In stock</span><hr></li>\`;
    });
    document.querySelector('ul').innerHTML = items.join('');
  }
  show(${state});
</script>`;
}

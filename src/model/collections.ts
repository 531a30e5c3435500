export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** At most `most` of the items, evenly spaced, and the same ones each time. */
export function spreadSample<Item>(items: Item[], most: number): Item[] {
  const step = Math.max(items.length / most, 1);
  const length = Math.min(items.length, most);
  return Array.from({length}, (_none, position) => items[Math.floor(position * step)] as Item);
}

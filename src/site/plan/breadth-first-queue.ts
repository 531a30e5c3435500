interface Level<Item> {
  items: Item[];
  handedOut: number;
}

/**
 * A breadth-first queue whose items are worked on side by side and yet settled strictly in order,
 * so that what they add to it does not depend on which was quicker.
 */
export class BreadthFirstQueue<Item> {
  /** Of the items that are being settled. */
  depth = 0;
  #present: Level<Item> = {items: [], handedOut: 0};
  #deeper: Level<Item> = {items: [], handedOut: 0};
  #position = 0;
  readonly #unbegun = new Set<Item>();
  readonly #unsettled = new Set<Item>();

  get unbegun(): ReadonlySet<Item> {
    return this.#unbegun;
  }

  /** How many were handed out and are not yet settled. */
  get open(): number {
    return this.#unsettled.size - this.#unbegun.size;
  }

  add(item: Item, level: 'present' | 'deeper'): void {
    (level === 'present' ? this.#present : this.#deeper).items.push(item);
    this.#unbegun.add(item);
    this.#unsettled.add(item);
  }

  /** Moves an item up from the deeper level, since a shorter way to it was found. */
  promote(item: Item): void {
    this.#present.items.push(item);
  }

  handOut({waitsForLevel = false} = {}): Item | undefined {
    for (const level of waitsForLevel ? [this.#present] : [this.#present, this.#deeper]) {
      while (level.handedOut < level.items.length) {
        const item = level.items[level.handedOut++] as Item;
        if (this.#unbegun.delete(item)) return item;
      }
    }
    return undefined;
  }

  /** Gives the items whose turn has come, until one is not ready. */
  *settle(isReady: (item: Item) => boolean): Generator<Item> {
    while (this.#unsettled.size > 0) {
      const item = this.#present.items[this.#position];
      if (item === undefined) this.#descend();
      else if (!this.#unsettled.has(item)) this.#position++;
      else if (!isReady(item)) return;
      else {
        this.#unsettled.delete(item);
        yield item;
      }
    }
  }

  #descend(): void {
    this.#present = this.#deeper;
    this.#deeper = {items: [], handedOut: 0};
    this.#position = 0;
    this.depth++;
  }
}

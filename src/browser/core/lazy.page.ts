const started = new WeakSet<Element>();

/** Has lazy images or frames load, and leaves their markup as it is. Says how many were new to it. */
export function loadEagerly(elements: Element[]): number {
  const waiting = elements.filter(element => !started.has(element));
  for (const element of waiting) {
    const written = element.getAttribute('loading') ?? '';
    element.setAttribute('loading', 'eager');
    element.setAttribute('loading', written);
    started.add(element);
  }
  return waiting.length;
}

// A Playwright selector engine. Playwright runs it in its own isolated world in every browser and
// frame, where the page's replaced built-ins cannot reach it.
import {type ElementQuery, find, questions} from './questions.page.js';

export type FinderRequest =
  {find: ElementQuery | 'focused'} | {ask: keyof typeof questions; args: unknown[]};

function query(root: Element, selector: string): Element | undefined {
  const request: FinderRequest = JSON.parse(decodeURIComponent(selector));
  if ('find' in request) return find(request.find);
  // A selector can only yield elements, so an answer travels as the text of a detached one.
  const question: (element: Element, ...args: never[]) => unknown = questions[request.ask];
  const carrier = document.createElement('p');
  carrier.textContent = JSON.stringify(question(root, ...(request.args as never[])));
  return carrier;
}

export default {
  query,
  queryAll(root: Element, selector: string): Element[] {
    const found = query(root, selector);
    return found ? [found] : [];
  },
};

// The watcher keeps one login for all the pages of a job, and the workers borrow it.
import * as z from 'zod';
import {type Keeper, standings} from '../run/visitor/login-keeper.js';
import type {Ask, Lookups} from './lookups.js';
import {belongings, look, pass} from './protocol.js';

const givingBack = z.object({
  id: z.int(),
  after: belongings.optional(),
  isTrial: z.boolean().optional(),
});
const reviewing = z.object({id: z.int(), look, earlier: look.optional()});

/** One task's use of the login. `end` frees what a worker that died could not give back. */
export function loginLookups(keeper: Keeper): {lookups: Lookups; end(): void} {
  let borrowing: ReturnType<Keeper['borrow']> | undefined;
  const end = (): void => void borrowing?.then(({id}) => keeper.giveBack(id)).catch(() => {});
  const lookups: Lookups = {
    borrow() {
      end();
      borrowing = keeper.borrow();
      return borrowing;
    },
    giveBack(question) {
      const {id, after, isTrial} = givingBack.parse(question);
      return keeper.giveBack(id, after, isTrial);
    },
    review(question) {
      const {id, look, earlier} = reviewing.parse(question);
      return keeper.review(id, look, earlier);
    },
  };
  return {lookups, end};
}

export function lookedUpKeeper(ask: Ask): Keeper {
  return {
    borrow: async () => pass.parse(await ask('borrow')),
    giveBack: async (id, after, isTrial) => void (await ask('giveBack', {id, after, isTrial})),
    review: async (id, look, earlier) =>
      z.enum(standings).parse(await ask('review', {id, look, earlier})),
  };
}

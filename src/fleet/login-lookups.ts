// The watcher keeps one login for all the pages of a job, and the workers borrow it.
import * as z from 'zod';
import {type LoginService, loginStatuses} from '../run/visitor/login-manager.js';
import type {Ask, Lookups} from './lookups.js';
import {evidence, grant, storage} from './protocol.js';

const givingBack = z.object({
  id: z.int(),
  after: storage.optional(),
  isTrial: z.boolean().optional(),
});
const reviewing = z.object({id: z.int(), evidence, earlier: evidence.optional()});

/** One task's use of the login. `end` frees what a worker that died could not give back. */
export function loginLookups(manager: LoginService): {lookups: Lookups; end(): void} {
  let borrowing: ReturnType<LoginService['borrow']> | undefined;
  const end = (): void => void borrowing?.then(({id}) => manager.giveBack(id)).catch(() => {});
  const lookups: Lookups = {
    borrow() {
      end();
      borrowing = manager.borrow();
      return borrowing;
    },
    giveBack(question) {
      const {id, after, isTrial} = givingBack.parse(question);
      return manager.giveBack(id, after, isTrial);
    },
    review(question) {
      const {id, evidence, earlier} = reviewing.parse(question);
      return manager.review(id, evidence, earlier);
    },
  };
  return {lookups, end};
}

export function lookedUpManager(ask: Ask): LoginService {
  return {
    borrow: async () => grant.parse(await ask('borrow')),
    giveBack: async (id, after, isTrial) => void (await ask('giveBack', {id, after, isTrial})),
    review: async (id, evidence, earlier) =>
      z.enum(loginStatuses).parse(await ask('review', {id, evidence, earlier})),
  };
}

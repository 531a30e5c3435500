import type {z} from 'zod';
import {Fault, messageOf} from '../../model/errors.js';
import {type ConnectionPlan, onlyRefusals} from '../../system/network/resolve.js';
import {ownVersion} from '../../system/package.js';

interface Question<Reply> {
  /** The service's name in messages, which never show an address's query: it may hold a key. */
  name: string;
  url: URL;
  /** A page to post. */
  html?: string;
  reply: z.ZodType<Reply>;
  signal: AbortSignal;
  /** Given where a job chose the address, which the address rules then bind. */
  findWay?: (() => Promise<ConnectionPlan>) | undefined;
}

/** Rejects with `unavailable` if the service gives no answer, and `prevented` for a wrong one. */
export async function askService<Reply>({
  name,
  url,
  html,
  reply,
  signal,
  findWay,
}: Question<Reply>): Promise<Reply> {
  const service = `${name} at ${url.origin}`;
  const unanswered = (error: Error): never => {
    signal.throwIfAborted();
    onlyRefusals(error);
    throw new Fault('unavailable', `${service} did not answer: ${messageOf(error.cause ?? error)}`);
  };
  const [{fetch}, {dispatcherFor}] = await Promise.all([
    import('undici'),
    import('../../system/network/dispatcher.js'),
  ]);
  const way = await findWay?.().catch(unanswered);
  const isPost = html !== undefined;
  const response = await fetch(url, {
    method: isPost ? 'POST' : 'GET',
    headers: {
      'user-agent': `dropkerb/${ownVersion()}`,
      ...(isPost && {'content-type': 'text/html; charset=utf-8'}),
    },
    body: html,
    // What is sent must reach no host but the one that was approved.
    redirect: 'manual',
    signal,
    dispatcher: way && dispatcherFor(way),
  }).catch(unanswered);
  const body = await response
    .json()
    .catch((error: Error) => (error instanceof SyntaxError ? undefined : unanswered(error)));
  const parsed = reply.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new Fault('prevented', `${service} gave no result (HTTP ${response.status}).`);
}

import {unescape as percentDecode} from 'node:querystring';
import {Redis} from 'ioredis';
import {messageOf} from '../../model/errors.js';
import {unnamed} from '../../model/placeholder.js';
import {Redactor} from '../../system/redactor.js';

/** Every key in Redis begins with this. */
export const keyPrefix = 'dropkerb';
export const reconnectMs = 500;
/** Longer than any blocking command waits. A server that is this silent is dialled again. */
const silenceMs = 20_000;

/** A connection to Redis that mends itself. Commands wait while it is down. */
export class QueueConnection {
  readonly redis: Redis;
  /** The address as it may be shown. */
  readonly name: string;
  /** Why it last failed, if it is down. */
  failure: string | undefined;
  readonly #redactor: Redactor;

  constructor(url: URL) {
    const password = percentDecode(url.password);
    const host = url.hostname.replace(/^\[|\]$/g, '');
    this.name = `${url.protocol}//${url.host}${url.pathname}`;
    this.#redactor = new Redactor([{name: unnamed, value: password}]);
    this.redis = new Redis({
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: percentDecode(url.username),
      password,
      ...(url.protocol === 'rediss:' && {tls: /^[\d.]+$|:/.test(host) ? {} : {servername: host}}),
      maxRetriesPerRequest: null,
      retryStrategy: () => reconnectMs,
      socketTimeout: silenceMs,
      disconnectTimeout: 100,
    });
    this.redis.on('error', error => {
      this.failure = this.describe(error);
    });
    this.redis.on('ready', () => {
      this.failure = undefined;
    });
  }

  get isUp(): boolean {
    return this.redis.status === 'ready';
  }

  /** An error of Redis in words, which may have quoted the command that sent the password. */
  describe(error: unknown): string {
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    return this.#redactor.text(messageOf(cause)).replace(/\.$/, '');
  }
}

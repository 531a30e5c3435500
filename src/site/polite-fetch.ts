import {retryAfterOf} from '../browser/visit/arrival.js';
import {isFault} from '../model/errors.js';
import type {SharedContext} from './context.js';
import {mostTries} from './hosts/traffic.js';
import type {Fetch} from './plan/fetch.js';

/** Gets robots.txt and sitemaps as the job's visitor, and as gently as its pages. */
export function politeFetch({visitor, traffic, signal}: SharedContext): Fetch {
  return async url => {
    try {
      for (let tries = 1; ; tries++) {
        const answer = await traffic.admit({url}, gate => visitor.fetch(url, gate), signal);
        const pauseMs = retryAfterOf(answer.status, answer.headers['retry-after']);
        if (pauseMs !== undefined) traffic.pause(url, pauseMs);
        if (pauseMs === undefined || tries === mostTries) return answer;
      }
    } catch (error) {
      if (signal.aborted || !isFault(error) || error.code === 'host') throw error;
      return {error};
    }
  };
}

import type {Request} from 'playwright';
import {sleep} from '../../system/deadline.js';
import {isRedirect} from '../../system/network/redirects.js';
import {decoded, noContent, type RouteResponse, scriptRedirect} from './responses.js';

/** A response of the live page, held apart from the browser, which forgets it. */
export interface RecordedResponse extends Omit<RouteResponse, 'body'> {
  /** Nothing if the browser had not kept it. */
  body: Promise<Buffer | undefined>;
  /** It is a `fetch`, whose body never arrives in Chromium if the page does not read it. */
  mayBeUnread: boolean;
  forwardsTo?: string;
}

const unreadMs = 1000;

/** Rejects if the request's page has been closed. */
export async function readResponse(request: Request): Promise<RecordedResponse | 'failed'> {
  const response = await request.response();
  if (!response) return 'failed';
  const mayBeUnread = request.resourceType() === 'fetch';
  const status = response.status() === 304 ? 200 : response.status();
  const body = response
    .body()
    .catch(() =>
      status === 204 || (mayBeUnread && request.failure()) ? noContent.body : undefined,
    );
  // Only the first list is complete for a copy from the cache, and only the second has cookies.
  const headers = {...response.headers(), ...(await response.allHeaders())};
  const recorded = {status, headers, body, mayBeUnread};
  if (!isRedirect(status) || !headers.location) return recorded;
  if (request.isNavigationRequest())
    return {...recorded, forwardsTo: new URL(headers.location, request.url()).href};
  await body;
  const next = request.redirectedTo();
  return next ? readResponse(next) : 'failed';
}

export async function routeResponseOf(
  recorded: RecordedResponse,
): Promise<RouteResponse | undefined> {
  const {status, headers, mayBeUnread, forwardsTo} = recorded;
  if (forwardsTo) return scriptRedirect(forwardsTo, headers);
  const unread = mayBeUnread ? [sleep(unreadMs).then(() => noContent.body)] : [];
  const body = await Promise.race([recorded.body, ...unread]);
  return body && decoded({status, headers, body});
}

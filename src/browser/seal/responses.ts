import {isUtf8} from 'node:buffer';

/** A response, in the form in which a route gives it to a page. */
export interface RouteResponse {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** It leaves the document in place, where a refusal would show the browser's error page. */
export const noContent: RouteResponse = {status: 204, headers: {}, body: Buffer.alloc(0)};

/** They describe the bytes as they travelled, and the body has been decoded since. */
const transportHeaders = /^(content-encoding|content-length|transfer-encoding|connection|:.*)$/;
const textType = /^text\/|^[^;]*(javascript|json|xml)/i;

/** Playwright lets no route see the request that follows a redirect, so a script redirects. */
export function scriptRedirect(
  url: string,
  {'set-cookie': cookies}: RouteResponse['headers'] = {},
): RouteResponse {
  const target = JSON.stringify(url).replaceAll('<', '\\u003c');
  return {
    status: 200,
    headers: {'content-type': 'text/html', ...(cookies && {'set-cookie': cookies})},
    body: Buffer.from(`<script>location.replace(${target})</script>`),
  };
}

export function decoded({status, headers, body}: RouteResponse): RouteResponse {
  const kept = Object.entries(headers).filter(([name]) => !transportHeaders.test(name));
  const type = headers['content-type'] ?? '';
  // Chromium hands text over in UTF-8, whatever it was sent in.
  const recoded = textType.test(type) &&
    isUtf8(body) && {'content-type': `${type.split(';')[0]}; charset=utf-8`};
  return {status, headers: {...Object.fromEntries(kept), ...recoded}, body};
}

/** The start of an event stream, with the request not to reconnect for a day. */
export function unrepeatedStream(start: RouteResponse): RouteResponse {
  return decoded({...start, body: Buffer.concat([start.body, Buffer.from('\nretry: 86400000\n')])});
}

/** The part that a player asks for. Without ranges it cannot seek. */
export function partOf(whole: RouteResponse, range: string | undefined): RouteResponse {
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range ?? '') ?? [];
  if (from === undefined || whole.status !== 200) return whole;
  const body = whole.body.subarray(Number(from), to ? Number(to) + 1 : undefined);
  const span = `bytes ${from}-${Number(from) + body.length - 1}/${whole.body.length}`;
  return {status: 206, headers: {...whole.headers, 'content-range': span}, body};
}

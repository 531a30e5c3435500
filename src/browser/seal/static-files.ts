const extensions: Record<string, RegExp> = {
  script: /\.[cm]?js$/i,
  stylesheet: /\.css$/i,
  font: /\.(woff2?|[ot]tf|eot)$/i,
  image: /\.(png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i,
};
/** A version or a size: `?v=3`, `?w=640`, `?4f3a9c`. Any other query may carry a message. */
const plainParameter = /^((v|ver|version|rev|w|h|width|height|dpr|q)=[\w.-]*|[\da-f.]+)$/i;
/** JSONP calls an API through a script. */
const callbackParameter = /[?&](callback|jsonp|cb)=/i;

export interface RequestSummary {
  method: string;
  url: string;
  /** Playwright's resource type. */
  type: string;
}

/**
 * Whether a request only fetches a script, a style sheet, a font or a plain image. `isKnownPath` says
 * that the live page loaded that kind of file from the same path, as from a bundler's endpoint.
 */
export function isStaticFile({method, url, type}: RequestSummary, isKnownPath = false): boolean {
  const extension = extensions[type];
  if (method !== 'GET' || !extension) return false;
  const {pathname, search} = new URL(url);
  if (type !== 'image')
    return (isKnownPath || extension.test(pathname)) && !callbackParameter.test(search);
  const parameters = search.slice(1).split('&').filter(Boolean);
  return extension.test(pathname) && parameters.every(one => plainParameter.test(one));
}

export type Parameter = [name: string, value: string];

export interface UrlParts {
  steps: string[];
  parameters: Parameter[];
}

const trackingParameter = /^(utm_\w+|gclid|fbclid|msclkid|mc_[ce]id|_ga|_gl)$/i;
const sessionParameter =
  /^(phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid|sess(ion)?[_-]?id)$/i;
/** These names may as well pick a story or a conference session, so the value must be a token. */
const sessionToken = /^(sid|session)=(?=.*\d)[a-z\d]{16,}$/i;

/** A fragment that a page's script takes for an address. */
export const route = /^#!|^#\/./;
export const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** False for a `name=value` that only tracks the visitor. A crawl leaves those out. */
export function choosesContent(parameter: string): boolean {
  const [name = ''] = parameter.split('=', 1);
  const isNoise = trackingParameter.test(name) || sessionParameter.test(name);
  return !isNoise && !sessionToken.test(parameter);
}

/** The decoded steps and parameters of a URL, with those of its `#/route`. */
export function partsOf(url: string): UrlParts {
  const {pathname, search, hash} = new URL(url);
  const [routePath = '', routeQuery = ''] = route.test(hash) ? hash.slice(2).split('?') : [];
  const pairs = `${search.slice(1)}&${routeQuery}`.split(/[&;]/).filter(choosesContent);
  return {
    steps: `${pathname}/${routePath}`.split('/').filter(Boolean).map(decoded),
    parameters: [...new URLSearchParams(pairs.join('&'))],
  };
}

/** An escape that is not UTF-8 stays as it is. */
export function decoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, escapes => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Whether a step or a value picks one record. A year picks many. */
export function isId(text: string): boolean {
  return /^(?!(19|20)\d\d$)\d+$|^(?=.*\d)[\da-f]{12,}$/i.test(text) || uuid.test(text);
}

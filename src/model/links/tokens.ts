// Tells nonces and CSRF tokens from ids, commit hashes and cursors, which look much the same.
import {wordsOf} from './commands.js';
import {isId, type Parameter, type UrlParts, uuid} from './url-parts.js';

const csrfName =
  /csrf|xsrf|(?<!an)nonce|sesskey|sectok|authenticity|forgery|verificationtoken|form_?(key|hash|token)|post_?key|^sesc$|(?<!bread.?)crumb$/i;
const tokenName = /token|jeton|^(tok|auth|sig|signature|hmac|otp)$/i;
const cursorName = /page|paging|next|prev|cursor|continu|skip|after|before|scroll|offset|marker/i;
const idName =
  /^(\w*id|ids|sha|commit|rev|revision|ref|head|base|from|to|start|since|until|version|v|h|hb|branch|tag|slug|name|title|file|path|q|query|search|filter|sku|variant)$/;
export const commitHash = /^[\da-f]{40}$/;

/** The values in a URL that its own names show to be tokens. */
export function namedTokens({steps, parameters}: UrlParts): string[] {
  const inQuery = parameters.flatMap(([name, value]) => {
    // Joomla's token is the name, and phpBB's is a short `hash`.
    if (/^[\da-f]{32}$/.test(name) && value === '1') return name;
    if (name === 'hash' && /^[\da-f]{8}$/.test(value) && parameters.length > 1) return value;
    const isToken = csrfName.test(name) ? value : isTokenName(name) && /\d|.{6}/.test(value);
    return isToken ? value : [];
  });
  const inPath = steps.filter(
    (step, at) => looksRandom(step) && csrfName.test(steps[at - 1] ?? ''),
  );
  return [...inQuery, ...inPath];
}

/** Knows the tokens of one page, by its hidden fields and cookies. */
export class PageTokens {
  readonly #named = new Set<string>();
  readonly #unnamed = new Set<string>();
  /** What the page's own address holds, or the path of a link, is the name of a thing. */
  readonly #ids: Set<string>;

  constructor(fields: Parameter[], page: UrlParts, links: UrlParts[]) {
    const steps = [page, ...links].flatMap(({steps}) => steps);
    this.#ids = new Set([...steps, ...page.parameters.map(([, value]) => value)]);
    for (const [name, value] of fields) {
      if (csrfName.test(name) ? value.length >= 6 : isTokenName(name) && mayBeToken(value))
        this.#named.add(value);
      else if (!isIdName(name) && !uuid.test(value) && mayBeToken(value)) this.#unnamed.add(value);
    }
  }

  /** The values in a link that the page also keeps out of sight. */
  echoedIn({steps, parameters}: UrlParts): string[] {
    const named = [...steps, ...parameters.flat()].filter(part => this.#named.has(part));
    return [...named, ...this.#unexplained(parameters).filter(value => this.#unnamed.has(value))];
  }

  /** Random values beside an id. The id picks the record, so they are there to permit something. */
  suspectedIn({steps, parameters}: UrlParts): string[] {
    const parts = [...steps, ...parameters.map(([, value]) => value)];
    return this.#unexplained(parameters).filter(
      value =>
        looksRandom(value) &&
        !commitHash.test(value) &&
        // Base64 of JSON is a cursor or a filter.
        !/^(eyJ|Wy)[^.]*$/.test(value) &&
        parts.some(part => part !== value && isId(part)),
    );
  }

  #unexplained(parameters: Parameter[]): string[] {
    return parameters
      .filter(([name, value]) => !isIdName(name) && !this.#ids.has(value))
      .map(([, value]) => value);
  }
}

/** Whether a value was made by chance or by a hash. A UUID is taken for an id. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/=.,:\\ -]{10,}$/.test(value) || uuid.test(value)) return false;
  if (/^[\da-f]+$/i.test(value)) return /\d/.test(value) && /\D/.test(value);
  const changes = value.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const humps = value.match(/[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0;
  return changes + humps >= Math.max(3, value.length / 8);
}

function mayBeToken(value: string): boolean {
  return looksRandom(value) || /^(?=.*\d)(?=.*[a-z])[\w+/=-]{12,}$/i.test(value);
}

export function isTokenName(name: string): boolean {
  return csrfName.test(name) || (tokenName.test(name) && !isIdName(name));
}

/** TYPO3's `cHash` is on all its links with parameters. */
export function isIdName(name: string): boolean {
  return name === 'cHash' || cursorName.test(name) || idName.test(wordsOf(name).at(-1) ?? '');
}

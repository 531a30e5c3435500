// How frameworks mark a link that writes or asks first. None of it depends on the page's language.
import {memoize} from '../../dom/memoize.page.js';
import type {Link} from '../../model/links/link.js';

type Sign = Link['sign'];

/** `data-method`, `data-turbo-method`, `up-method`, `formmethod` and so on. */
const methodName = /(method|verb)$/;
const writeMethod = /^\s*(post|put|patch|delete)\s*$/i;
const writeName = /^(data-)?(hx|ic)-(post|put|patch|delete)/;
const handlerName = /click|^hx-on|^_$|^data-(action|controller|(bs-)?(toggle|target))$/;
const confirmClass = /(^|[\s_-])confirm(ation|able)?([_-](link|button|btn|action|delete))?(\s|$)/i;
const bodyLength = 400;

/** Gives a function for the sign on a link, on its parts, or around it. */
export function signReader(): (anchor: Element, parts: Element[]) => Sign {
  const asking = askingFunctions();

  const around = memoize((node: Node | null): Sign => {
    if (!node || node instanceof HTMLBodyElement) return undefined;
    const speaks = node instanceof Element && !(node instanceof HTMLFormElement);
    const sign = speaks ? signOn(node, asking) : undefined;
    // A form's marks are for its submission, and those around a whole page are a script's settings.
    const own = sign && !(node as Element).querySelector('main, h1') ? sign : undefined;
    const above = around(node instanceof ShadowRoot ? node.host : node.parentNode);
    return strongest([own === 'handler' ? undefined : own, above]);
  });

  return (anchor, parts) =>
    strongest([
      ...parts.map(part => signOn(part, asking)),
      confirmClass.test(anchor.getAttribute('class') ?? '') ? 'confirmation' : undefined,
      around(anchor.parentNode),
    ]);
}

function signOn(element: Element, asking: Set<string>): Sign {
  const signs = [...element.attributes].map(({name, value}): Sign => {
    if (writeName.test(name) || (methodName.test(name) && writeMethod.test(value))) return 'method';
    if (/confirm(?!ed)/.test(name) && value !== 'false') return 'confirmation';
    if (!handlerName.test(name)) return undefined;
    if (/\.(submit|requestSubmit|post)\s*\(/.test(value)) return 'method';
    if (/confirm/i.test(value) || value.split(/[^\w$]+/).some(word => asking.has(word)))
      return 'confirmation';
    return /\breturn\s+!?[\w$.]+\s*\(/.test(value) ? 'handler' : undefined;
  });
  return strongest(signs);
}

function strongest(signs: Sign[]): Sign {
  return (['method', 'confirmation', 'handler'] as const).find(sign => signs.includes(sign));
}

/** The names of the functions in inline scripts that begin by calling `confirm`. */
function askingFunctions(): Set<string> {
  const definition =
    /\bfunction\s+([\w$]+)|\b(?:const|let|var|window\.)\s*([\w$]+)\s*=\s*(?:function\b|\(|\w+\s*=>)/g;
  const names = [...document.querySelectorAll('script:not([src])')].flatMap(
    ({textContent: code}) => {
      const found = code.includes('confirm(') ? [...code.matchAll(definition)] : [];
      return found
        .filter(({index}, at) => {
          const end = Math.min(found[at + 1]?.index ?? code.length, index + bodyLength);
          return code.slice(index, end).includes('confirm(');
        })
        .map(([, declared, assigned]) => declared ?? assigned ?? '');
    },
  );
  return new Set(names);
}

// A form's controls hide the form's properties of the same names, in every world: with an input
// named `id`, `form.id` is that input. Images, forms and frames do the same to the document. No
// script can undo that without changing the page, so the code that reads the page is rewritten.
import {
  type AnyNode,
  type ForOfStatement,
  type Function as FunctionNode,
  type MemberExpression,
  type ObjectPattern,
  parse,
} from 'acorn';
import {readBundle} from './page-script.js';

export interface UnclobberOptions {
  /** The names that elements may have. */
  names: ReadonlySet<string>;
  /** Whether to guard `node[key]` too, where the key is known only as the code runs. */
  computed: boolean;
}

const declaration = 'var {at: $$at, whole: $$whole}';

/** Rewrites a script, once, so that it gets the true properties of forms and documents. */
export function unclobber(source: string, options: UnclobberOptions): string {
  if (source.startsWith(declaration)) return source;
  const program = parse(source, {ecmaVersion: 'latest', preserveParens: true});
  const rewritten = new Rewriter(source, options).render(program);
  if (rewritten === source) return source;
  const guards = `(() => {${readBundle('unclobbered')};return pageScript.default})()`;
  return `${declaration} = ${guards};\n${rewritten}`;
}

class Rewriter {
  /** Patterns that have given their place to a variable. */
  readonly #variableNames = new Map<AnyNode, string>();
  /** They take no rest parameter. */
  readonly #setters = new Set<AnyNode>();
  #variables = 0;

  constructor(
    private readonly source: string,
    private readonly options: UnclobberOptions,
  ) {}

  render(node: AnyNode): string {
    switch (node.type) {
      case 'MemberExpression':
        return this.#member(node);
      case 'NewExpression':
        // Else `new` would take the guard for its constructor.
        return this.#copy(node, (child, text) =>
          child === node.callee && text.includes('$$') ? `(${text})` : text,
        );
      case 'VariableDeclarator': {
        const moved = node.init ? this.#move(node.id) : [];
        return [this.#copy(node), ...moved].join();
      }
      case 'AssignmentExpression':
        return this.#isExposed(node.left)
          ? this.#copy(node, (child, text) => (child === node.right ? ` $$whole(${text})` : text))
          : this.#copy(node);
      case 'MethodDefinition':
      case 'Property':
        if (node.kind === 'set') this.#setters.add(node.value);
        return this.#copy(node);
      case 'ForOfStatement':
        return this.#loop(node);
      case 'ArrowFunctionExpression':
      case 'FunctionDeclaration':
      case 'FunctionExpression':
        return this.#function(node);
      default:
        return this.#variableNames.get(node) ?? this.#copy(node);
    }
  }

  /** The node's own text around its rendered children. */
  #copy(node: AnyNode, adjust = (_child: AnyNode, text: string): string => text): string {
    let [text, position] = ['', node.start];
    for (const child of childrenOf(node)) {
      text += this.source.slice(position, child.start) + adjust(child, this.render(child));
      position = child.end;
    }
    return text + this.source.slice(position, node.end);
  }

  /** `a.b` becomes `$$at(a, "b").b`, which keeps `a` as the `this` of a call. */
  #member(node: MemberExpression): string {
    const {object, property, computed} = node;
    const name = nameOf(property, computed);
    const isExposed =
      name === undefined ? computed && this.options.computed : this.options.names.has(name);
    if (!isExposed || object.type === 'Super') return this.#copy(node);
    // The call ends an optional chain, which must therefore start again.
    const link = node.optional || isInOptionalChain(object) ? '?.' : '';
    const key = name === undefined ? `(${this.render(property)})` : JSON.stringify(name);
    // A key such as `a?.[b()]` must not be worked out unless it is needed.
    if (link && name === undefined) return ` $$whole(${this.render(object)})?.[${key}]`;
    return ` $$at(${this.render(object)},${key})${link}[${name === undefined ? '$$at.key' : key}]`;
  }

  #loop(node: ForOfStatement): string {
    const {left, body} = node;
    if (left.type !== 'VariableDeclaration') return this.#copy(node);
    const moved = left.declarations.flatMap(({id}) => this.#move(id));
    return this.#copy(node, (child, text) =>
      child === body && moved.length > 0 ? `{${left.kind} ${moved.join()};${text}}` : text,
    );
  }

  /** Patterns move into a rest parameter, as the defaults of keys that it never has. */
  #function(node: FunctionNode & AnyNode): string {
    const last = node.params.at(-1);
    const isOpen =
      last &&
      last.type !== 'RestElement' &&
      !this.#setters.has(node) &&
      !/^\s*,/.test(this.source.slice(last.end, node.body.start));
    const moved = isOpen ? this.#move(...node.params) : [];
    const rest = `,...{${moved.map(binding => `$$none:${binding}`).join()}}`;
    return this.#copy(node, (child, text) =>
      child === last && moved.length > 0 ? text + rest : text,
    );
  }

  /** Puts a variable in the place of each exposed pattern, and gives the bindings that must follow. */
  #move(...targets: AnyNode[]): string[] {
    const patterns = targets.flatMap(target => this.#exposedIn(target));
    // A later default may need what a pattern binds.
    const first = patterns[0];
    if (!first || targets.some(target => hasDefaultAfter(target, first.end))) return [];
    return patterns.flatMap(pattern => {
      const inner = this.#move(...childrenOf(pattern));
      const variable = `$$${this.#variables++}`;
      const binding = `${this.#copy(pattern)}=$$whole(${variable})`;
      this.#variableNames.set(pattern, ` ${variable} `);
      return [binding, ...inner];
    });
  }

  /** The outermost. */
  #exposedIn(node: AnyNode): ObjectPattern[] {
    return this.#isExposed(node) ? [node] : targetsIn(node).flatMap(one => this.#exposedIn(one));
  }

  #isExposed(node: AnyNode): node is ObjectPattern {
    return (
      node.type === 'ObjectPattern' &&
      node.properties.every(({type}) => type === 'Property') &&
      node.properties.some(
        one =>
          one.type === 'Property' && this.options.names.has(nameOf(one.key, one.computed) ?? ''),
      )
    );
  }
}

/** In the order of the source. A shorthand property's value holds its key. */
function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property' && node.shorthand) return [node.value];
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) for (const one of value) one && children.push(one);
    else if (value?.type) children.push(value);
  }
  return children.sort((one, other) => one.start - other.start);
}

/** The parts of a pattern that take values. */
function targetsIn(node: AnyNode): AnyNode[] {
  if (node.type === 'Property') return [node.value];
  if (node.type === 'AssignmentPattern') return [node.left];
  return /^(ObjectPattern|ArrayPattern|RestElement)$/.test(node.type) ? childrenOf(node) : [];
}

function hasDefaultAfter(node: AnyNode, position: number): boolean {
  if (node.type === 'AssignmentPattern' && node.start >= position) return true;
  return targetsIn(node).some(one => hasDefaultAfter(one, position));
}

function nameOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

function isInOptionalChain(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isInOptionalChain(node.object);
  return node.type === 'CallExpression' && (node.optional || isInOptionalChain(node.callee));
}

import {type JSONVisitor, printParseErrorCode, visit} from 'jsonc-parser';
import {limits} from '../model/limits.js';
import {decodeText} from '../system/encoding.js';
import {breachAt, tooLarge} from './bounds.js';
import {type Path, type Position, type Problem, problemAt} from './problem.js';
import {fold} from './spelling.js';
import {isRecoverable, syntaxProblem} from './syntax.js';

interface Unparsed {
  problems: Problem[];
  /** Empty, cut short or otherwise not parsable, so possibly still being copied. */
  unreadable: boolean;
}

export interface JsonDocument {
  value: unknown;
  /** Keys that an object has twice. The value holds the last of each. */
  duplicates: Problem[];
  /** Where the value at a path is written or, if it is absent, the object that lacks it. */
  locate(path: Path): Position;
}

/** Reads JSON as people save it: with a byte-order mark, comments or trailing commas. */
export function parseJsonFile(bytes: Uint8Array): {value: unknown} | Unparsed {
  const parsed = parseDocument(bytes);
  if ('problems' in parsed) return parsed;
  const {value, duplicates} = parsed;
  return duplicates.length > 0 ? {problems: duplicates, unreadable: false} : {value};
}

export function parseDocument(bytes: Uint8Array): JsonDocument | Unparsed {
  if (bytes.length > limits.jobBytes) return {problems: [tooLarge], unreadable: false};
  let text: string;
  try {
    text = decodeText(bytes);
  } catch {
    return unreadable('The file is not valid UTF-8 or UTF-16 text.', 'Save it as UTF-8.');
  }
  if (text.trim() === '') {
    return unreadable('The file is empty.', 'The shortest job is {"url": "https://example.org/"}.');
  }
  return new DocumentBuilder(text).read();
}

function unreadable(message: string, fix: string): Unparsed {
  return {problems: [{message, fix, path: []}], unreadable: true};
}

/** Where a value is written. Children go by folded keys, as paths name a key in its proper case. */
interface SourceNode extends Position {
  children?: Map<string | number, SourceNode>;
}

interface Container {
  value: object;
  path: Path;
  places: Map<string | number, SourceNode>;
  property?: {key: string; place: SourceNode};
}

/** The parser has no way to be stopped but an exception. */
class ParseAbort {
  constructor(readonly outcome: Unparsed) {}
}

/** Builds the value and the places of its parts in one pass. */
class DocumentBuilder {
  readonly #open: Container[] = [];
  readonly #errors: Problem[] = [];
  readonly #duplicates: Problem[] = [];
  #values = 0;
  #root: {value: unknown; place: SourceNode} = {value: undefined, place: at(0, 0)};

  constructor(private readonly text: string) {}

  read(): JsonDocument | Unparsed {
    try {
      visit(this.text, this.#visitor(), {allowTrailingComma: true});
    } catch (error) {
      if (error instanceof ParseAbort) return error.outcome;
      throw error;
    }
    if (this.#errors.length > 0) return {problems: this.#errors, unreadable: true};
    const {value, place} = this.#root;
    return {value, duplicates: this.#duplicates, locate: path => locate(place, path)};
  }

  #visitor(): JSONVisitor {
    return {
      onObjectBegin: (_offset, _length, line, column) => this.#begin({}, at(line, column)),
      onArrayBegin: (_offset, _length, line, column) => this.#begin([], at(line, column)),
      onObjectEnd: () => this.#open.pop(),
      onArrayEnd: () => this.#open.pop(),
      onObjectProperty: (key, _offset, _length, line, column) => this.#name(key, at(line, column)),
      onLiteralValue: (value, _offset, _length, line, column) => this.#add(value, at(line, column)),
      onError: (code, offset, _length, line, column) =>
        this.#fail(printParseErrorCode(code), offset, at(line, column)),
    };
  }

  #begin(value: object, start: SourceNode): void {
    const parent = this.#open.at(-1);
    const {step, place} = this.#add(value, start, this.#open.length + 1);
    place.children = new Map();
    this.#open.push({value, path: parent ? [...parent.path, step] : [], places: place.children});
  }

  #name(key: string, place: SourceNode): void {
    const parent = this.#open.at(-1) as Container;
    parent.property = {key, place};
    if (!Object.hasOwn(parent.value, key)) return;
    this.#duplicates.push({...givenTwice([...parent.path, key]), ...place});
  }

  #add(value: unknown, start: SourceNode, depth = 0): {step: string | number; place: SourceNode} {
    const breach = breachAt(++this.#values, depth);
    if (breach) throw new ParseAbort({problems: [{...breach, ...start}], unreadable: false});
    const parent = this.#open.at(-1);
    const place = parent?.property?.place ?? start;
    const step = Array.isArray(parent?.value) ? parent.value.length : (parent?.property?.key ?? '');
    if (!parent) this.#root = {value, place};
    else {
      // An assignment would let the key __proto__ replace the object's prototype.
      const property = {value, enumerable: true, writable: true, configurable: true};
      Object.defineProperty(parent.value, step, property);
      parent.places.set(placeKey(step), place);
    }
    return {step, place};
  }

  #fail(code: string, offset: number, position: Position): void {
    const followsAnother = this.#errors.at(-1)?.line === position.line;
    const ahead = this.text.slice(offset, offset + 8);
    if (!followsAnother) this.#errors.push(syntaxProblem(code, ahead, position));
    if (!isRecoverable(code)) throw new ParseAbort({problems: this.#errors, unreadable: true});
  }
}

export function givenTwice(path: Path): Problem {
  return problemAt(path, 'is given twice', 'Keep the one that you mean.');
}

function at(line: number, column: number): SourceNode {
  return {line: line + 1, column: column + 1};
}

function placeKey(step: string | number): string | number {
  return typeof step === 'string' ? fold(step) : step;
}

function locate(root: SourceNode, path: Path): Position {
  let place = root;
  for (const step of path) {
    const child = place.children?.get(placeKey(step));
    if (!child) break;
    place = child;
  }
  return {line: place.line, column: place.column};
}

/** A JSON object whose properties have not been checked yet. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The objects in a list, each with its index. Anything else is for the schema to refuse. */
export function objectsIn(list: unknown): [number, JsonObject][] {
  if (!Array.isArray(list)) return [];
  return [...list.entries()].filter((entry): entry is [number, JsonObject] => isObject(entry[1]));
}

/** The value at a path, if every step of it exists. */
export function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((parent, step) => (parent as JsonObject | null | undefined)?.[step], value);
}

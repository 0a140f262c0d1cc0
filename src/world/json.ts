import { invalidArgument } from '../core/errors.js';
import { fieldName } from '../core/schema.js';

/** Deeper than this, an object is taken to hold itself. */
const MAX_DEPTH = 200;
const PLAIN = 'plain JSON: objects, arrays, text, finite numbers, true, false and null';

/** A copy as JSON would give it back. Throws for what JSON would lose or change. `path` names the value. */
export function copyJson<Value>(value: Value, path: (string | number)[]): Value {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // JSON has no -0.
  if (Number.isFinite(value)) return ((value as number) + 0) as Value;
  if (path.length > MAX_DEPTH)
    throw invalidArgument(fieldName(path.slice(0, 4)), value, 'JSON that does not hold itself');
  const copyAt = (key: string | number, item: unknown): unknown => {
    path.push(key);
    const copy = copyJson(item, path);
    path.pop();
    return copy;
  };
  if (Array.isArray(value)) return Array.from(value, (item, i) => copyAt(i, item)) as Value;
  if (!isPlain(value)) throw invalidArgument(fieldName(path), value, PLAIN);
  const copy = { ...value } as Record<string, unknown>;
  for (const key of Object.keys(copy)) {
    if (copy[key] === undefined) delete copy[key];
    else copy[key] = copyAt(key, copy[key]);
  }
  return copy as Value;
}

/** An actor's `data`, which is an object. */
export function copyData(data: unknown, path: string[] = ['data']): object {
  if (!isPlain(data)) throw invalidArgument(fieldName(path), data, `an object of ${PLAIN}`);
  return copyJson(data, path);
}

export function isJson(value: unknown): boolean {
  try {
    copyJson(value, []);
    return true;
  } catch {
    return false;
  }
}

/** Whether `other` is a copy of a value, in which keys that hold undefined do not count. */
export function isCopyOf(value: unknown, other: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null)
    return value === other && (typeof value !== 'number' || Number.isFinite(value)) && typeof value !== 'function';
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    return (
      Array.isArray(other) &&
      other.length === value.length &&
      value.every((item, i) => isCopyOf(item, other[i], depth + 1))
    );
  }
  if (!isPlain(value) || !isPlain(other)) return false;
  const [ours, theirs] = [value, other] as Record<string, unknown>[];
  let surplus = 0;
  for (const key in ours) {
    if (ours[key] === undefined) continue;
    if (!isCopyOf(ours[key], theirs[key], depth + 1)) return false;
    surplus++;
  }
  for (const _ in theirs) surplus--;
  return surplus === 0;
}

/** No instance of a class, whichever frame or worker made it. */
function isPlain(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

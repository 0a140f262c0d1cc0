import { isDeepStrictEqual } from 'node:util';
import { applyEdits, findNodeAtLocation, modify, type Node, parseTree } from 'jsonc-parser';
import { isRecord } from '../../core/schema.js';
import { type Addition, addProperties, toJsonText } from '../json-text.js';

/** A value as the last bake wrote it, as the file has it now, and as this bake has it. Undefined where it is absent. */
export type Versions = [before: unknown, now: unknown, baked: unknown];

export interface Change {
  path: string[];
  now: unknown;
  baked: unknown;
  /** Whether a person has changed it too, in another way. */
  isConflict: boolean;
}

/** What must change in a file to bring in what is new in a bake, and to keep everything else. */
export function changesFor(path: string[], [before, now, baked]: Versions): Change[] {
  if (isDeepStrictEqual(baked, before) || isDeepStrictEqual(baked, now)) return [];
  const isConflict = !isDeepStrictEqual(now, before);
  if (!isRecord(now) || !isRecord(baked)) return [{ path, now, baked, isConflict }];
  const parts = [isRecord(before) ? before : {}, now, baked].map((record) => new Map(Object.entries(record)));
  const keys = new Set([...parts[0].keys(), ...parts[2].keys()]);
  return [...keys].flatMap((key) => changesFor([...path, key], parts.map((part) => part.get(key)) as Versions));
}

/** Edits the text in place, so that comments and layout stay. */
export function applyChanges(text: string, changes: readonly Change[]): string {
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  let edited = text.slice(bom.length);
  const root = parseTree(edited, [], { allowTrailingComma: true }) as Node;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const replacements = changes
    .filter(({ now, baked }) => now !== undefined && baked !== undefined)
    .map(({ path, baked }) => {
      const { offset, length } = findNodeAtLocation(root, path) as Node;
      return { offset, length, content: toJsonText(baked, '  '.repeat(path.length), { indent: '  ', newline }) };
    });
  edited = applyEdits(edited, replacements);

  const additions = new Map<string, Addition>();
  for (const { path, now, baked } of changes) {
    if (baked === undefined) edited = applyEdits(edited, modify(edited, path, undefined, {}));
    if (now !== undefined) continue;
    const parent = JSON.stringify(path.slice(0, -1));
    const addition = additions.get(parent) ?? { path: path.slice(0, -1), properties: Object.create(null) };
    addition.properties[path[path.length - 1]] = baked;
    additions.set(parent, addition);
  }
  return bom + addProperties(edited, [...additions.values()]);
}

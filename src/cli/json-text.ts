import { isDeepStrictEqual } from 'node:util';
import * as jsonc from 'jsonc-parser';
import { isRecord } from '../core/schema.js';
import { parseJson } from '../load/json.js';

interface Style {
  indent: string;
  newline: string;
}

const MAX_INLINE_LENGTH = 72;

/** JSON laid out as a person would: coordinates and short entries on one line. */
export function toJsonText(value: unknown, margin = '', style: Style = { indent: '  ', newline: '\n' }): string {
  if (Array.isArray(value)) return `[${value.map((item) => toJsonText(item, margin, style)).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const inner = margin + style.indent;
  const lines = propertyTexts(value, inner, style);
  const inline = lines.length > 0 ? `{ ${lines.join(', ')} }` : '{}';
  if (inline.length <= MAX_INLINE_LENGTH && !Object.values(value).some(isRecord)) return inline;
  return `{${lines.map((line) => style.newline + inner + line).join(',')}${style.newline}${margin}}`;
}

function propertyTexts(record: object, margin: string, style: Style): string[] {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${toJsonText(value, margin, style)}`);
}

/** Edits JSON text so that it holds `value`. It touches only what differs, so comments and layout stay. */
export function updateJson(text: string, value: unknown): string {
  const style = styleOf(text);
  const removals: jsonc.JSONPath[] = [];
  const editsFor = (node: jsonc.Node, old: unknown, fresh: unknown): jsonc.Edit[] => {
    const { offset, length, children = [] } = node;
    const layOut = (part: unknown): string => toJsonText(part, marginAt(text, offset), style);
    if (isDeepStrictEqual(old, fresh)) return [];
    if (!isRecord(old) || !isRecord(fresh)) return [{ offset, length, content: layOut(fresh) }];
    const wanted = new Map(Object.entries(fresh));
    const lost = Object.keys(old).filter((key) => wanted.get(key) === undefined);
    // What is laid out just as it would be here has nothing of a person's in it.
    if (lost.length > 0 && text.startsWith(layOut(old), offset)) return [{ offset, length, content: layOut(fresh) }];
    for (const key of lost) removals.push([...jsonc.getNodePath(node), key]);
    const changes = children.flatMap(({ children: [{ value: key }, part] = [] }) =>
      wanted.get(key) === undefined ? [] : editsFor(part, old[key], wanted.get(key)),
    );
    const added = Object.fromEntries([...wanted].filter(([key]) => !Object.hasOwn(old, key)));
    return [...changes, ...insertInto(text, node, added, style)];
  };
  const edited = jsonc.applyEdits(text, editsFor(treeOf(text), parseJson(text, 'The world'), value));
  const remove = (from: string, path: jsonc.JSONPath): string =>
    jsonc.applyEdits(from, jsonc.modify(withoutMark(from), path, undefined, {}));
  return removals.reduce(remove, edited);
}

export function hasComment(text: string, path: string[]): boolean {
  const node = jsonc.findNodeAtLocation(treeOf(text), path);
  const part = node ? text.slice(node.offset, node.offset + node.length) : '';
  return jsonc.stripComments(part) !== part;
}

/** A space stands in for the byte-order mark, so that offsets hold. */
function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

function treeOf(text: string): jsonc.Node {
  return jsonc.parseTree(withoutMark(text), [], { allowTrailingComma: true }) as jsonc.Node;
}

function styleOf(text: string): Style {
  return { indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ', newline: text.includes('\r\n') ? '\r\n' : '\n' };
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** jsonc-parser's own `modify` lays out the neighbouring lines afresh, and parts a comment from its entry. */
function insertInto(text: string, object: jsonc.Node, properties: object, style: Style): jsonc.Edit[] {
  const last = object.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : object.offset + 1;
  const close = object.offset + object.length - 1;
  // What follows the last property: perhaps a comma, comments, and the space before the brace.
  const tail = text.slice(lastEnd, close);
  const scanner = jsonc.createScanner(tail, true);
  scanner.scan();
  const hasComma = tail[scanner.getTokenOffset()] === ',';
  const isOnOwnLine = last && text.lastIndexOf('\n', last.offset) > object.offset;
  const margin = isOnOwnLine ? marginAt(text, last.offset) : marginAt(text, object.offset) + style.indent;
  const lines = propertyTexts(properties, margin, style);
  if (lines.length === 0) return [];

  const comma = last && !hasComma ? ',' : '';
  const gap = last && !isOnOwnLine && !tail.includes('\n') ? ' ' : style.newline + margin;
  const beforeBrace = last || tail.includes('\n') ? '' : style.newline + marginAt(text, object.offset);
  const added = lines.map((line) => gap + line).join(',') + (hasComma ? ',' : '') + beforeBrace;
  return [
    { offset: lastEnd, length: 0, content: comma },
    { offset: lastEnd + tail.trimEnd().length, length: 0, content: added },
  ];
}

import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  type Node,
  parseTree,
  stripComments,
} from 'jsonc-parser';
import { isRecord } from '../core/schema.js';

interface Style {
  indent: string;
  newline: string;
}

/** Properties to add to the object at `path`, which must exist. */
export interface Addition {
  path: string[];
  properties: Record<string, unknown>;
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

function propertyTexts(record: Record<string, unknown>, margin: string, style: Style): string[] {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${toJsonText(value, margin, style)}`);
}

/**
 * Inserts text and changes none. jsonc-parser's own `modify` lays out the neighbouring lines afresh, parts a comment
 * from the entry that it follows, and parses the whole file again for each property.
 */
export function addProperties(text: string, additions: readonly Addition[]): string {
  const [root, style] = [treeOf(text), styleOf(text)];
  const edits = additions.flatMap(({ path, properties }) =>
    insertInto(text, findNodeAtLocation(root, path) as Node, properties, style),
  );
  return applyEdits(text, edits);
}

/** Replaces the value at `path`, which must exist. */
export function replaceValue(text: string, path: string[], value: unknown): string {
  const { offset, length } = findNodeAtLocation(treeOf(text), path) as Node;
  return applyEdits(text, [{ offset, length, content: toJsonText(value, marginAt(text, offset), styleOf(text)) }]);
}

export function hasComment(text: string, path: string[]): boolean {
  const node = findNodeAtLocation(treeOf(text), path);
  const part = node ? text.slice(node.offset, node.offset + node.length) : '';
  return stripComments(part) !== part;
}

function treeOf(text: string): Node {
  return parseTree(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true }) as Node;
}

function styleOf(text: string): Style {
  return { indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ', newline: text.includes('\r\n') ? '\r\n' : '\n' };
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function insertInto(text: string, object: Node, properties: Addition['properties'], style: Style): Edit[] {
  const last = object.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : object.offset + 1;
  const close = object.offset + object.length - 1;
  // What follows the last property: perhaps a comma, comments, and the space before the brace.
  const tail = text.slice(lastEnd, close);
  const scanner = createScanner(tail, true);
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
  const kept = tail.trimEnd().length;
  if (kept === 0) return [{ offset: lastEnd, length: 0, content: comma + added }];
  return [
    { offset: lastEnd, length: 0, content: comma },
    { offset: lastEnd + kept, length: 0, content: added },
  ];
}

import { MaskmapError, quote } from '../core/errors.js';
import { printParseErrorCode, visit } from './jsonc.js';
import { refuseHtml } from './problems.js';

const MAX_JSON_LENGTH = 64_000_000;
export const MAX_JSON_DEPTH = 64;

/** Reads JSON as people save it: with a byte-order mark, comments or trailing commas. Every key is a plain name. */
export function parseJson(text: string, file: string): unknown {
  if (text.length > MAX_JSON_LENGTH) {
    throw new MaskmapError('too-large', `${file} is over the limit of ${MAX_JSON_LENGTH} characters. Split it.`);
  }
  refuseHtml(text, file);
  const fail = (line: number, column: number, problem: string, code = 'invalid-json'): never => {
    throw new MaskmapError(code, `${file}, line ${line + 1}, column ${column + 1}: ${problem}`);
  };
  // Decoding another encoding as UTF-8 leaves these marks. In a comment, a lost accent does no harm.
  const checkEncoding = (part: unknown, mark: string, line: number, column: number): void => {
    if (typeof part === 'string' && part.includes(mark)) fail(line, column, 'not UTF-8 text. Save it as UTF-8 JSON.');
  };
  checkEncoding(text.slice(0, 8), '\0', 0, 0);
  const root: unknown[] = [];
  const open: object[] = [root];
  let key = '';

  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    // Assigning would take a key named __proto__ for the prototype.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (value: object, line: number, column: number): void => {
    add(value);
    if (open.push(value) <= MAX_JSON_DEPTH + 1) return;
    fail(line, column, `nested more than ${MAX_JSON_DEPTH} deep, which is the limit. Flatten it.`, 'too-large');
  };
  visit(
    text.replace(/^\uFEFF/, ''),
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue(value, _offset, _length, line, column) {
        checkEncoding(value, '\uFFFD', line, column);
        add(value);
      },
      onObjectProperty(name, _offset, _length, line, column) {
        key = name;
        checkEncoding(key, '\uFFFD', line, column);
        if (Object.hasOwn(open[open.length - 1], key)) fail(line, column, `${quote(key)} appears twice. Rename one.`);
      },
      onError: (code, _offset, _length, line, column) =>
        fail(line, column, text.trim() ? explain(printParseErrorCode(code)) : 'the file is empty. Save it again.'),
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

function explain(code: string): string {
  const problem = `not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}).`;
  if (/Escape|Unicode/.test(code)) return `${problem} Write a backslash as \\\\, or use / in paths.`;
  return `${problem} Check the commas, brackets and straight double quotes there.`;
}

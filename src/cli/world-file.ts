import { throwErrors } from '../core/errors.js';
import { parseJson } from '../load/json.js';
import { readBytes } from '../load/source.js';
import type { WorldDefinition } from '../world/level/definition.js';
import { checkDefinition } from '../world/level/schema.js';

export interface WorldFile {
  /** With its byte-order mark, if it has one. */
  text: string;
  bytes: Uint8Array;
  definition: WorldDefinition<string>;
}

/** Reads a world file without its masks. Throws unless it is well formed. */
export async function readWorldFile(path: string): Promise<WorldFile> {
  const bytes = await readBytes(path);
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const definition = parseJson(text, path);
  throwErrors(checkDefinition(definition, path));
  return { text, bytes, definition: definition as WorldDefinition<string> };
}

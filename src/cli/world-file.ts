import { existsSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { MaskmapError, throwErrors } from '../core/errors.js';
import { parseJson } from '../load/json.js';
import { readBytes } from '../load/source.js';
import type { FileToWrite } from '../validate/write-files.js';
import type { ActorBody, WorldDefinition } from '../world/level/definition.js';
import { checkDefinition } from '../world/level/schema.js';
import { toJsonText, updateJson } from './json-text.js';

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

/** `readWorldFile`, for a command that will write to it. Undefined if there is no such file. */
export async function openWorldFile(path: string): Promise<WorldFile | undefined> {
  const file = existsSync(path) ? await readWorldFile(path) : undefined;
  if (!file || Buffer.from(file.text).equals(file.bytes)) return file;
  throw new MaskmapError('invalid-world', `${path} is not UTF-8, so adding to it would garble it. Save it as UTF-8.`);
}

export function blankWorld(path: string, hero: ActorBody): WorldDefinition<string> {
  const $schema = pathFrom(path, 'node_modules/maskmap/world.schema.json').replace(/^(?!\.)/, './');
  // These keys only set the order.
  return { $schema, palette: undefined, bodies: { hero }, start: undefined, maps: {} };
}

/** What to write so that the file holds `world`: nothing, if it does already. */
export function worldToWrite(path: string, world: WorldDefinition<string>, old?: WorldFile): FileToWrite[] {
  const data = old ? updateJson(old.text, world) : `${toJsonText(world)}\n`;
  return data === old?.text ? [] : [{ path, data, replaces: old?.bytes }];
}

/** A path as a world file spells it. */
export function pathFrom(worldFile: string, path: string): string {
  return relative(dirname(worldFile), path).replaceAll('\\', '/');
}

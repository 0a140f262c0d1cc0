import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { freeName } from '../../core/collections.js';
import { MaskmapError, quote, shortened } from '../../core/errors.js';
import { readBytes } from '../../load/source.js';
import type { ConventionOptions } from '../../tiles/tiled/conventions.js';
import { DEFAULT_RADIUS, paletteFileOf, readPalette, stemOf } from '../../validate/bare-mask.js';
import { spareInputs } from '../../validate/guard.js';
import { fingerprint } from '../../validate/stamp.js';
import { counted } from '../../validate/words.js';
import { type FileToWrite, writeFiles } from '../../validate/write-files.js';
import type { MapDefinition } from '../../world/level/definition.js';
import { print, usageError, withProgress } from '../terminal.js';
import { blankWorld, openWorldFile, type WorldFile, worldToWrite } from '../world-file.js';
import { type BakedMap, bakeMap, filesOf } from './map.js';
import { type BakeRecord, RECORD_FILE, readRecord, recordText } from './record.js';
import { checkedEntry, type Entries, entryOf, linkMaps, mergeMaps } from './world.js';

export interface BakeFlags extends Omit<ConventionOptions, 'surfaces'> {
  out: string;
  force?: boolean;
  palette?: string;
  radius?: number;
  surface?: [word: string, surface: string][];
}

export async function runBake(paths: readonly string[], flags: BakeFlags): Promise<void> {
  const { out, force = false } = flags;
  if (out === '') throw usageError('--out is empty. Name a folder.');
  const worldPath = join(out, 'world.json');
  const old = await readOldWorld(worldPath, force);
  const recordPath = join(out, RECORD_FILE);
  const record = await readRecord(recordPath);
  const maps = await bakeMaps(paths, flags, old, record);
  const entries: Entries = new Map([...maps].map(([name, { entry }]) => [name, entry]));
  linkMaps(entries);

  const tileSize = Math.min(...[...maps.values()].map(({ tileSize }) => tileSize));
  const radius = flags.radius ?? Math.min(DEFAULT_RADIUS, tileSize / 4);
  const world = old?.definition ?? blankWorld(worldPath, { radius });
  const { files, kept, conflicts } = await planImages(maps.values(), record, flags);
  const inputs = [...maps.values()].flatMap((map) => map.inputs);
  // A world may give the palette and be added to.
  const paletteFile = paletteFileOf(flags.palette);
  if (paletteFile !== undefined && !old) inputs.push(paletteFile);
  await spareInputs([...files.map(({ path }) => path), worldPath, recordPath], inputs);
  if (record.isForeign && !force) conflicts.push(recordPath);
  for (const field of mergeMaps(world, entries, record.maps, force)) conflicts.push(`${field} in ${worldPath}`);
  if (conflicts.length > 0) {
    const lines = [
      'Nothing was written, because these were edited or did not come from a bake:',
      ...shortened(conflicts).map((conflict) => `  ${conflict}`),
      'Pass --force to overwrite them, or bake to another folder.',
    ];
    throw new MaskmapError('file-edited', lines.join('\n'));
  }

  for (const [name, entry] of entries) record.maps.set(name, entry);
  // The record goes last, so that it never vouches for a file that did not arrive.
  await writeFiles([...files, ...worldToWrite(worldPath, world, old), { path: recordPath, data: recordText(record) }]);
  for (const [name, map] of maps) print(...describe(name, map));
  for (const path of kept) print(`Kept your edits to ${path}, as its map has not changed. --force overwrites them.`);
  print(`Baked into ${out}. Check it with: maskmap validate ${worldPath}`);
}

function readOldWorld(path: string, force: boolean): Promise<WorldFile | undefined> {
  return openWorldFile(path).catch((cause) => {
    if (force) return undefined;
    const message = `${cause.message}\nNothing was written. Correct ${path}, or pass --force to replace it.`;
    throw new MaskmapError('file-edited', message, { cause });
  });
}

async function bakeMaps(
  paths: readonly string[],
  flags: BakeFlags,
  old: WorldFile | undefined,
  record: BakeRecord,
): Promise<Map<string, BakedMap>> {
  const given = await readPalette(flags.palette);
  const { surface = [], ignore, empty, tileShapes } = flags;
  const conventions = { surfaces: Object.fromEntries(surface), ignore, empty, tileShapes };
  const world = old?.definition;
  const maps = new Map<string, BakedMap>();
  await withProgress(async (onStep) => {
    for (const [name, path] of nameMaps(paths)) {
      onStep(`Baking ${path}`);
      // The mask is drawn in the palette that the world will read it with.
      const own = given ?? entryOf(world, name)?.palette;
      const map = await bakeMap(path, name, { ...conventions, palette: own ?? world?.palette });
      const wasBaked = (record.maps.get(name) as MapDefinition | undefined)?.palette;
      const palette =
        map.entry.palette ?? (given || flags.force ? own : own && wasBaked) ?? (own ? undefined : map.neededPalette);
      const scale = (world?.scale ?? 1) === 1 ? undefined : 1;
      if (name !== stemOf(path))
        map.warnings.push(`${path} becomes the map ${quote(name)}, so that its files are its own.`);
      maps.set(name, { ...map, entry: checkedEntry({ ...map.entry, palette, scale }, name, path) });
    }
  });
  return maps;
}

/** Each map is named after its file. Some disks take names that differ only in case for the same. */
function nameMaps(paths: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const path of new Set(paths)) {
    const stem = stemOf(path).replace(/[\p{Cc}\\:]/gu, '_') || 'map';
    const name = freeName(stem, (name) => filesOf(name.toLowerCase()).some((file) => taken.has(file)));
    for (const file of filesOf(name.toLowerCase())) taken.add(file);
    names.set(name, path);
  }
  return names;
}

/** Sorts the images into those to write, those whose edits can stay, and those in the way. Updates the record. */
async function planImages(
  maps: Iterable<BakedMap>,
  record: BakeRecord,
  { out, force }: BakeFlags,
): Promise<{ files: FileToWrite[]; kept: string[]; conflicts: string[] }> {
  const [files, kept, conflicts]: [FileToWrite[], string[], string[]] = [[], [], []];
  for (const [name, data] of [...maps].flatMap((map) => [...map.files])) {
    const path = join(out, name);
    const [before, baked] = [record.files.get(name), fingerprint(data)];
    const now = existsSync(path) ? fingerprint(await readBytes(path)) : undefined;
    record.files.set(name, baked);
    if (now === baked) continue;
    const isEdited = !force && now !== undefined && now !== before;
    if (isEdited && baked === before) kept.push(path);
    else files.push({ path, data });
    if (isEdited && baked !== before) conflicts.push(path);
  }
  return { files, kept, conflicts };
}

function describe(name: string, { entry, width, height, warnings }: BakedMap): string[] {
  const count = (noun: string, marks = {}): string => counted(Object.keys(marks).length, noun);
  const summary = `${name}: ${width}×${height} px, ${count('spawn', entry.spawns)}, ${count('region', entry.regions)}.`;
  return [summary, ...shortened(warnings).map((warning) => `  ${warning}`)];
}

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MaskmapError, quote } from '../../core/errors.js';
import { loadPixels } from '../../load/image.js';
import { parseJson } from '../../load/json.js';
import { resolveSource } from '../../load/source.js';
import { defaultPalette, type Palette } from '../../palette/palette.js';
import { heroFor, isWorldFile, mapNameOf, readPalette } from '../../validate/bare-mask.js';
import { findArt } from '../../validate/find-inputs.js';
import { heroNameOf } from '../../validate/level.js';
import { counted, sizeName } from '../../validate/words.js';
import { finalPath, writeFiles } from '../../validate/write-files.js';
import type { ActorBody, MapDefinition, WorldDefinition } from '../../world/level/definition.js';
import { type Addition, addProperties, toJsonText } from '../json-text.js';
import { print, usageError, withProgress } from '../terminal.js';
import { readWorldFile } from '../world-file.js';
import { type Guess, guessPalette, hasPoints, type Owner, type Points } from './guess.js';
import { describeFiles, pathFrom, type Survey, surveyMap } from './map.js';
import { newSurfaces } from './palette.js';
import { reviseGuess } from './revise.js';
import { SIDE_VIEW_ADVICE, toSideView } from './side-view.js';

export interface InitFlags extends Points {
  out?: string;
  palette?: string;
  radius?: number;
  sideView?: boolean;
}

const WORLD_FILE = 'world.json';
const SCHEMA = 'node_modules/maskmap/world.schema.json';
const DEFAULT_RADIUS = 8;

type MapEntry = MapDefinition<string>;

/** One run's work on one world file. */
interface Draft {
  file: string;
  /** What the file held; no maps when it is new. */
  old: WorldDefinition<string>;
  /** Its text, which `additions` go into; empty when it is new. */
  text: string;
  owner: Owner;
  hero: ActorBody;
  palette?: Palette;
  newMaps: Map<string, MapEntry>;
  additions: Addition[];
  notes: string[];
  teleports: number;
  /** How many old entries name nothing. */
  stale: number;
}

export async function runInit(paths: readonly string[], flags: InitFlags, ask?: Owner['ask']): Promise<void> {
  const beside = join(dirname(paths[0]), WORLD_FILE);
  const file = flags.out ?? (!existsSync(WORLD_FILE) && existsSync(beside) ? beside : WORLD_FILE);
  if (!isWorldFile(file)) throw usageError(`--out is ${quote(file)}. Give the world file a name that ends in .json.`);
  const existing = existsSync(file) ? await readWorldFile(file) : undefined;
  if (existing && Buffer.compare(Buffer.from(existing.text), existing.bytes) !== 0) {
    throw new MaskmapError('invalid-world', `${file} is not UTF-8, so adding to it would garble it. Save it as UTF-8.`);
  }
  const bodies = { hero: heroFor(flags) ?? { radius: DEFAULT_RADIUS } };
  const old: Draft['old'] = existing?.definition ?? { bodies, maps: {} };
  const heroName = heroNameOf(Object.keys(old.bodies ?? {}));
  const oldHero = old.bodies?.[heroName as string] ?? {};
  const turned = flags.sideView && !oldHero.platformer ? toSideView(old, heroName, bodies.hero) : undefined;
  const hero = turned?.hero ?? oldHero;
  const palette = await readPalette(flags.palette);
  const draft: Draft = {
    file,
    old,
    text: existing?.text ?? '',
    owner: { floor: flags.floor, wall: flags.wall, said: new Map(), ask, isSideView: Boolean(hero.platformer) },
    hero,
    palette,
    newMaps: new Map(),
    additions: turned ? [turned.addition] : [],
    notes: turned ? ['The hero now runs and jumps.'] : [],
    teleports: 0,
    stale: 0,
  };

  const known = new Map<string, string[]>();
  for (const [name, { mask }] of Object.entries(old.maps)) {
    const path = await finalPath(resolveSource(mask, file));
    known.set(path, [...(known.get(path) ?? []), name]);
  }
  const masks = await masksAmong(paths);
  if (masks.size > 1 && hasPoints(flags)) {
    throw usageError(
      `--floor and --wall name pixels of one mask, and there are ${masks.size}. Run init on that one alone.`,
    );
  }
  await withProgress(async (onStep) => {
    for (const [path, mask] of masks) {
      onStep(`Reading ${mask}`);
      for (const name of known.get(path) ?? []) await updateMap(draft, mask, name);
      if (!known.has(path)) await addMap(draft, mask);
    }
  });

  const additions = [...draft.additions, { path: ['maps'], properties: Object.fromEntries(draft.newMaps) }];
  const text = existing ? addProperties(draft.text, additions) : `${toJsonText(newWorld(draft))}\n`;
  if (draft.stale > 0) {
    draft.notes.push(
      `${counted(draft.stale, 'entry names', 'entries name')} nothing. Init removes none: mend ${file} by hand.`,
    );
  }
  if (text === existing?.text) {
    print(...draft.notes, draft.stale > 0 ? 'There is nothing to add.' : `${file} is up to date.`);
    return;
  }
  // A question may have waited for a long time.
  if (!existing && existsSync(file)) {
    throw new MaskmapError('file-edited', `${file} was made meanwhile, so nothing was written. Run this again.`);
  }
  await writeFiles([{ path: file, data: text, replaces: existing?.bytes }]);
  if (flags.sideView) draft.notes.push(...SIDE_VIEW_ADVICE);
  const link = draft.teleports > 0 ? 'Give each new teleport a "to", such as "cave/start", then check' : 'Check';
  print(...draft.notes, `${existing ? 'Updated' : 'Wrote'} ${file}. ${link} it with: maskmap validate ${file}`);
}

/** By where they really are. `*.png` also names the art beside each mask, which is no map of its own. */
async function masksAmong(paths: readonly string[]): Promise<Map<string, string>> {
  const masks = new Map<string, string>();
  for (const path of paths) masks.set(await finalPath(path), path);
  for (const path of paths.filter((path) => existsSync(path))) {
    const art = await findArt(path);
    if (art) masks.delete(await finalPath(art));
  }
  return masks;
}

async function addMap(draft: Draft, mask: string): Promise<void> {
  const { old, newMaps } = draft;
  const pixels = await loadPixels(mask);
  const files = await describeFiles(mask, pixels, draft.file, old.scale);
  const suitsWorld =
    old.palette && !hasPoints(draft.owner) && Object.keys(newSurfaces(pixels, old.palette)).length === 0;
  const guess = draft.palette || suitsWorld ? undefined : await guessPalette(mask, pixels, draft.owner);
  if (guess && old.palette) guess.palette ??= defaultPalette;
  const palette = draft.palette ?? guess?.palette;
  const entry = { ...files, palette: palette ?? old.palette, scale: files.scale ?? old.scale };
  let name = mapNameOf(mask);
  for (let n = 2; Object.hasOwn(old.maps, name) || newMaps.has(name); n++) name = `${mapNameOf(mask)}-${n}`;
  const survey = surveyMap(mask, pixels, entry, draft.hero, name);
  newMaps.set(name, { ...files, palette, spawns: survey.spawns, regions: survey.regions });
  note(draft, `New map ${quote(name)}${files.image ? `, with the art ${files.image}` : ''}`, survey, guess);
  if (survey.spawns) return;
  draft.notes.push(
    `  It has no spawn: the hero (${sizeName(draft.hero)}) fits nowhere. Check the palette and the body.`,
  );
}

async function updateMap(draft: Draft, mask: string, name: string): Promise<void> {
  const pixels = await loadPixels(mask);
  const known = { text: draft.text, world: draft.old, name, mask, pixels, hero: draft.hero };
  const revised = hasPoints(draft.owner) ? await reviseGuess(known, draft.owner) : undefined;
  if (revised) {
    draft.text = revised.text;
    draft.old = parseJson(revised.text, draft.file) as WorldDefinition<string>;
  }
  const { old } = draft;
  const entry = old.maps[name];
  const current = entry.palette ?? old.palette ?? defaultPalette;
  const surfaces = newSurfaces(pixels, current);
  const isExtended = Object.keys(surfaces).length > 0;
  const palette = { ...current, ...surfaces };
  const survey = surveyMap(mask, pixels, { ...entry, palette, scale: entry.scale ?? old.scale }, draft.hero, name);
  const path = ['maps', name];
  const missing: Addition['properties'] = {};
  const add = (key: 'palette' | 'spawns' | 'regions', properties: Addition['properties'] = {}): void => {
    if (entry[key]) draft.additions.push({ path: [...path, key], properties });
    else if (Object.keys(properties).length > 0) missing[key] = properties;
  };
  if (isExtended && !entry.palette && old.palette) {
    draft.additions.push({ path: ['palette'], properties: surfaces });
    old.palette = palette;
  } else if (isExtended) add('palette', entry.palette ? surfaces : palette);
  add('spawns', survey.spawns);
  add('regions', survey.regions);
  draft.additions.push({ path, properties: missing });
  note(draft, `Map ${quote(name)}`, survey, revised ?? (isExtended ? { palette: surfaces, doubts: [] } : undefined));
}

function note(draft: Draft, subject: string, { regions, teleports, stale }: Survey, guess?: Guess): void {
  draft.teleports += teleports;
  draft.notes.push(`${subject}: ${counted(Object.keys(regions).length, 'new patch', 'new patches')}.`);
  draft.stale += stale.length;
  for (const message of stale) draft.notes.push(`  ${message}`);
  if (guess?.palette) {
    const lines = Object.entries(guess.palette).map(([name, value]) => `    ${name}: ${toJsonText(value)}`);
    draft.notes.push('  What these colours mean is a guess. Correct it in the palette:', ...lines);
  }
  for (const doubt of guess?.doubts ?? []) draft.notes.push(`  ${doubt}`);
}

function newWorld({ file, old, newMaps }: Draft): WorldDefinition<string> {
  const maps = [...newMaps];
  const isShared = new Set(maps.map(([, { palette }]) => JSON.stringify(palette))).size === 1;
  const schema = pathFrom(file, SCHEMA);
  return {
    $schema: schema.startsWith('.') ? schema : `./${schema}`,
    palette: isShared ? maps[0][1].palette : undefined,
    bodies: old.bodies,
    start: maps.filter(([, { spawns }]) => spawns).map(([name]) => `${name}/start`)[0],
    maps: Object.fromEntries(maps.map(([name, map]) => [name, isShared ? { ...map, palette: undefined } : map])),
  };
}

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freeName, remember } from '../../core/collections.js';
import { MaskmapError, quote } from '../../core/errors.js';
import { sizeName } from '../../geometry/measure.js';
import { type LoadedImage, loadPixels } from '../../load/image.js';
import { resolveSource } from '../../load/source.js';
import { defaultPalette, type Palette } from '../../palette/palette.js';
import { DEFAULT_RADIUS, heroFor, isWorldFile, mapNameOf, readPalette, SIDE_VIEW } from '../../validate/bare-mask.js';
import { findArt } from '../../validate/find-inputs.js';
import { heroNameOf } from '../../validate/level.js';
import { counted } from '../../validate/words.js';
import { finalPath, writeFiles } from '../../validate/write-files.js';
import type { WorldDefinition } from '../../world/level/definition.js';
import { toJsonText } from '../json-text.js';
import { print, usageError, withProgress } from '../terminal.js';
import { blankWorld, openWorldFile, worldToWrite } from '../world-file.js';
import { type Guess, guessPalette, hasPoints, type Owner, type Points } from './guess.js';
import { describeFiles, type PaintedMap, type Survey, surveyMap } from './map.js';
import { newSurfaces } from './palette.js';
import { type Revisable, reviseGuess } from './revise.js';

export interface InitFlags extends Points {
  out?: string;
  palette?: string;
  radius?: number;
  sideView?: boolean;
}

const WORLD_FILE = 'world.json';
const SIDE_VIEW_ADVICE = [
  'For platforms to jump up through, and for ladders, paint each in a colour of its own and name it in the palette:',
  '  "planks": { "color": "#0000ff", "kind": "platform" }, "ladder": { "color": "#00ffff", "kind": "ladder" }',
];

/** One run's work on one world file. */
interface Draft extends Revisable {
  file: string;
  /** For new maps, instead of a guess. */
  palette?: Palette;
  notes: string[];
  surveys: Survey[];
}

export async function runInit(paths: readonly string[], flags: InitFlags, ask?: Owner['ask']): Promise<void> {
  const beside = join(dirname(paths[0]), WORLD_FILE);
  const file = flags.out ?? (!existsSync(WORLD_FILE) && existsSync(beside) ? beside : WORLD_FILE);
  if (!isWorldFile(file)) throw usageError(`--out is ${quote(file)}. Give the world file a name that ends in .json.`);
  const old = await openWorldFile(file);
  const newHero = heroFor(flags) ?? { radius: DEFAULT_RADIUS };
  const world = old?.definition ?? blankWorld(file, newHero);
  const notes: string[] = [];
  const heroName = heroNameOf(Object.keys(world.bodies ?? {}));
  let hero = world.bodies?.[heroName as string];
  if (flags.sideView && !hero?.platformer) {
    hero = { ...(hero ?? newHero), ...SIDE_VIEW };
    world.bodies = { ...world.bodies, [heroName ?? 'hero']: hero };
    notes.push('The hero now runs and jumps.');
  }
  const owner = { floor: flags.floor, wall: flags.wall, said: new Map(), ask, isSideView: Boolean(hero?.platformer) };
  const palette = await readPalette(flags.palette);
  const draft: Draft = { file, text: old?.text ?? '', world, owner, hero: hero ?? {}, palette, notes, surveys: [] };

  const known = new Map<string, string[]>();
  for (const [name, { mask }] of Object.entries(world.maps)) {
    remember(known, await finalPath(resolveSource(mask, file)), (): string[] => []).push(name);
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
      const pixels = await loadPixels(mask);
      for (const name of known.get(path) ?? []) await updateMap(draft, { name, mask, pixels });
      if (!known.has(path)) await addMap(draft, mask, pixels);
    }
  });
  if (!old) sharePalette(world);

  const stale = draft.surveys.flatMap((survey) => survey.stale).length;
  if (stale > 0)
    notes.push(`${counted(stale, 'entry names', 'entries name')} nothing. Init removes none: mend ${file} by hand.`);
  const files = worldToWrite(file, world, old);
  if (files.length === 0) return print(...notes, stale > 0 ? 'There is nothing to add.' : `${file} is up to date.`);
  // A question may have waited for a long time.
  if (!old && existsSync(file)) {
    throw new MaskmapError('file-edited', `${file} was made meanwhile, so nothing was written. Run this again.`);
  }
  await writeFiles(files);
  if (flags.sideView) notes.push(...SIDE_VIEW_ADVICE);
  const hasTeleports = draft.surveys.some((survey) => survey.hasTeleports);
  const link = hasTeleports ? 'Give each new teleport a "to", such as "cave/start", then check' : 'Check';
  print(...notes, `${old ? 'Updated' : 'Wrote'} ${file}. ${link} it with: maskmap validate ${file}`);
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

async function addMap(draft: Draft, mask: string, pixels: LoadedImage): Promise<void> {
  const { world, owner, hero } = draft;
  const entry = await describeFiles(mask, pixels, draft.file, world.scale);
  const suitsWorld = world.palette && !hasPoints(owner) && Object.keys(newSurfaces(pixels, world.palette)).length === 0;
  const guess = draft.palette || suitsWorld ? undefined : await guessPalette(mask, pixels, owner);
  if (guess && world.palette) guess.palette ??= defaultPalette;
  entry.palette = draft.palette ?? guess?.palette;
  const name = freeName(mapNameOf(mask), (name) => Object.hasOwn(world.maps, name));
  world.maps = { ...world.maps, [name]: entry };
  const survey = surveyMap(world, { name, mask, pixels }, hero);
  Object.assign(entry, { spawns: survey.spawns, regions: survey.regions });
  note(draft, `New map ${quote(name)}${entry.image ? `, with the art ${entry.image}` : ''}`, survey, guess);
  if (!survey.spawns) {
    draft.notes.push(`  It has no spawn: the hero (${sizeName(hero)}) fits nowhere. Check the palette and the body.`);
  } else if (draft.text === '') world.start ??= `${name}/start`;
}

async function updateMap(draft: Draft, map: PaintedMap): Promise<void> {
  const { world } = draft;
  const revised = hasPoints(draft.owner) ? await reviseGuess(draft, map) : undefined;
  const entry = world.maps[map.name];
  const holder = !entry.palette && world.palette ? world : entry;
  const surfaces = newSurfaces(map.pixels, holder.palette);
  const isExtended = Object.keys(surfaces).length > 0;
  if (isExtended) holder.palette = { ...(holder.palette ?? defaultPalette), ...surfaces };
  // Naming the default palette waives `no-walls`, which is the validator's to report.
  const survey = surveyMap({ ...world, palette: world.palette ?? defaultPalette }, map, draft.hero);
  if (survey.spawns) entry.spawns = survey.spawns;
  if (Object.keys(survey.regions).length > 0) entry.regions = { ...entry.regions, ...survey.regions };
  const guess = revised ?? (isExtended ? { palette: surfaces, doubts: [] } : undefined);
  note(draft, `Map ${quote(map.name)}`, survey, guess);
}

function note({ notes, surveys }: Draft, subject: string, survey: Survey, guess?: Guess): void {
  surveys.push(survey);
  notes.push(`${subject}: ${counted(Object.keys(survey.regions).length, 'new patch', 'new patches')}.`);
  for (const message of survey.stale) notes.push(`  ${message}`);
  if (guess?.palette) {
    const lines = Object.entries(guess.palette).map(([name, value]) => `    ${name}: ${toJsonText(value)}`);
    notes.push('  What these colours mean is a guess. Correct it in the palette:', ...lines);
  }
  for (const doubt of guess?.doubts ?? []) notes.push(`  ${doubt}`);
}

/** A palette that every map has becomes the world's. */
function sharePalette(world: WorldDefinition<string>): void {
  const maps = Object.values(world.maps);
  if (new Set(maps.map(({ palette }) => JSON.stringify(palette))).size !== 1) return;
  world.palette = maps[0].palette;
  for (const map of maps) map.palette = undefined;
}

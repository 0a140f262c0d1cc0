import { isDeepStrictEqual } from 'node:util';
import { classifyMask } from '../../classify/create-mask.js';
import { quote } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import { defaultPalette } from '../../palette/palette.js';
import type { ActorBody, WorldDefinition } from '../../world/level/definition.js';
import { hasComment } from '../json-text.js';
import { usageError } from '../terminal.js';
import { checkPoints, type Guess, guessPalette, listPoints, type Owner } from './guess.js';
import { type PaintedMap, surveyMap } from './map.js';
import { findPaints } from './paints.js';
import { toPalette } from './palette.js';
import { chooseReading } from './reading.js';

export interface Revisable {
  /** The world file's text, which is empty when it is new. */
  text: string;
  world: WorldDefinition<string>;
  owner: Owner;
  hero: ActorBody;
}

/**
 * Guesses a map's palette again, to agree with `--floor` and `--wall`. It replaces only what init would itself write,
 * and empties such spawns and regions, to be found afresh. Undefined when the palette agrees already.
 */
export async function reviseGuess(
  { text, world, owner, hero }: Revisable,
  map: PaintedMap,
): Promise<Guess | undefined> {
  const { name, mask, pixels } = map;
  checkPoints(mask, pixels, owner);
  const entry = world.maps[name];
  const current = entry.palette ?? world.palette ?? defaultPalette;
  const read = classifyMask(pixels, { palette: current });
  const isWallAt = ({ x, y }: Point): boolean => read.mask.pickColor(x, y).blocks.includes('ground');
  const unmet = listPoints(owner).find(({ point, isWall }) => isWallAt(point) !== isWall);
  if (!unmet) return undefined;

  const painting = findPaints(pixels, { isSideView: owner.isSideView });
  const walls = new Set(painting.paints.filter(({ at }) => isWallAt(at)));
  const isWorldsOwn = !entry.palette && world.palette && Object.keys(world.maps).length === 1;
  const path = isWorldsOwn ? ['palette'] : ['maps', name, 'palette'];
  const isGuess = isDeepStrictEqual(current, toPalette(pixels, painting, walls) ?? defaultPalette);
  // A palette that other maps share may hold their colours too, and stays for them.
  const isShared = !entry.palette && !isWorldsOwn;
  const isPlain = Object.values(current).every((value) => typeof value === 'string' || Array.isArray(value));
  if (!(isGuess || (isShared && isPlain)) || hasComment(text, path)) {
    const { name: surface } = read.mask.pickColor(unmet.point.x, unmet.point.y);
    throw usageError(
      `${unmet.flag} is on the surface ${quote(surface)} of the map ${quote(name)}, whose palette is no longer as init ` +
        `wrote it. Init changes none of your work: give that colour the kind "${unmet.isWall ? 'obstacle' : 'walkable'}" by hand.`,
    );
  }

  // Where the palette differs from a fresh guess, the owner has settled that colour before.
  const fresh = chooseReading(painting).walls;
  for (const paint of painting.paints) {
    if (isGuess && walls.has(paint) !== fresh.has(paint)) owner.said.set(paint.color, walls.has(paint));
  }
  const guess = await guessPalette(mask, pixels, owner);
  const palette = guess.palette ?? defaultPalette;
  (isWorldsOwn ? world : entry).palette = palette;
  const bare = { scale: world.scale, maps: { [name]: { mask, palette: current, scale: entry.scale } } };
  const survey = read.unknownColors.length === 0 && surveyMap(bare, map, hero);
  for (const key of ['spawns', 'regions'] as const) {
    const isAsWritten = survey && entry[key] && isDeepStrictEqual(entry[key], survey[key]);
    if (isAsWritten && !hasComment(text, ['maps', name, key])) entry[key] = {};
  }
  return { ...guess, palette };
}

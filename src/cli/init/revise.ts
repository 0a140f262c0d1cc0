import { isDeepStrictEqual } from 'node:util';
import { classifyMask } from '../../classify/create-mask.js';
import { quote } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import type { LoadedImage } from '../../load/image.js';
import { defaultPalette } from '../../palette/palette.js';
import type { ActorBody, WorldDefinition } from '../../world/level/definition.js';
import { addProperties, hasComment, replaceValue } from '../json-text.js';
import { usageError } from '../terminal.js';
import { checkPoints, type Guess, guessPalette, listPoints, type Owner } from './guess.js';
import { surveyMap } from './map.js';
import { findPaints } from './paints.js';
import { toPalette } from './palette.js';
import { chooseReading } from './reading.js';

/** A map that a world file already has. */
export interface KnownMap {
  /** The world file's text. */
  text: string;
  world: WorldDefinition<string>;
  name: string;
  mask: string;
  pixels: LoadedImage;
  hero: ActorBody;
}

/**
 * Guesses a map's palette again, to agree with `--floor` and `--wall`. It replaces only what init would itself write,
 * and empties such spawns and regions, to be found afresh. Undefined when the palette agrees already.
 */
export async function reviseGuess(map: KnownMap, owner: Owner): Promise<(Guess & { text: string }) | undefined> {
  const { world, name, mask, pixels, hero } = map;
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
  if (!(isGuess || (isShared && isPlain)) || hasComment(map.text, path)) {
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
  let text = isShared
    ? addProperties(map.text, [{ path: ['maps', name], properties: { palette } }])
    : replaceValue(map.text, path, palette);
  if (read.unknownColors.length > 0) return { ...guess, palette, text };
  const bare = { mask: entry.mask, palette: current, scale: entry.scale ?? world.scale };
  const survey = surveyMap(mask, pixels, bare, hero, name);
  for (const key of ['spawns', 'regions'] as const) {
    const part = ['maps', name, key];
    if (entry[key] && isDeepStrictEqual(entry[key], survey[key]) && !hasComment(text, part)) {
      text = replaceValue(text, part, {});
    }
  }
  return { ...guess, palette, text };
}

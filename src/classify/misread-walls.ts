import { COMMON, coverageOf, isTrace, leastCover, TRACE } from '../mask/coverage.js';
import type { Mask } from '../mask/mask.js';
import { findPatches, type Patch } from '../mask/patches.js';
import { colorDistance, nearestInColor, type Rgba, TRANSPARENT } from '../palette/color.js';
import { type CompiledPalette, DEFAULT_TOLERANCE } from '../palette/compile.js';
import { colorAt, type Raster } from './raster.js';
import type { UnknownColor } from './unknown.js';

const WHITE: Rgba = -1;
/** Fewer pixels than this are marks, however small the map. */
const MIN_PIXELS = 16;
/** A colour that covers this much of a map is more than marks on its floor. */
const DOMINANT = 0.25;
/** "A few traps" are at most this many patches, each of at most this part of the map. */
const [FEW, MAX_TRAP] = [8, 0.03];
/** A single strip of red, such as a pit across a corridor, is a trap up to this part of the map. */
const MAX_STRIP = 0.075;
/** Less white than this on a transparent map is a slip of the brush. */
const MIN_WHITE = 0.002;

/** Colours that look like a map's walls, though the default palette lets a walker through them. */
export interface MisreadWalls {
  colors: Rgba[];
  /** The part of the map that they cover, from 0 to 1. */
  fraction: number;
  /** The name of the surface that they are read as. */
  readAs: string;
}

/** For a mask read with the default palette. Empty if it has real walls, or is open floor with a few things on it. */
export function findMisreadWalls(
  raster: Raster,
  mask: Mask,
  palette: CompiledPalette,
  unknownColors: readonly UnknownColor[],
): MisreadWalls[] {
  const { width, height } = mask.grid;
  const stops = palette.blockers('ground');
  if (leastCover(mask.grid, stops) >= TRACE) return [];
  const fractions = coverageOf(mask).map((entry) => ({ ...entry, index: palette.indexOf(entry.surface.name) }));
  const blocked = blockedFraction(fractions);
  if (blocked >= TRACE) return [];

  const everyPatch = findPatches(
    mask.grid,
    palette.surfaces.map(({ kind }) => +(kind !== 'walkable')),
  ).list();
  const isWide = ({ left, right }: Patch): boolean => right - left >= width / 2;
  const isTall = ({ top, bottom }: Patch): boolean => bottom - top >= height / 2;
  const isLong = (patch: Patch): boolean => isWide(patch) || isTall(patch);
  // Thin outlines cover little, but are real walls.
  if (everyPatch.some((patch) => stops[patch.surface] && isLong(patch))) return [];
  const outweighsWalls = (fraction: number): boolean =>
    fraction < 1 && fraction * width * height >= MIN_PIXELS && (blocked === 0 || isTrace(blocked, fraction));

  // Both are floor, so there is no reason to paint one on the other but to make walls.
  const [white, clear] = floorFractions(raster);
  const isWhiteLand = white >= COMMON && clear > white;
  const isTrapSized = (patch: Patch): boolean => !isLong(patch) && patch.pixels <= width * height * MAX_TRAP;

  const found: MisreadWalls[] = [];
  const suspects = fractions.filter(({ surface: { kind }, index, fraction }) => {
    if (kind === 'walkable' || stops[index] || !outweighsWalls(fraction)) return false;
    const patches = everyPatch.filter(({ surface }) => surface === index);
    const encloses = patches.some((patch) => isWide(patch) && isTall(patch));
    // Red is the usual colour for walls, while a long strip of yellow is the usual exit.
    if (kind !== 'trap') return fraction >= DOMINANT || (encloses && fraction >= COMMON);
    const isStrip = patches.length === 1 && isLong(patches[0]) && fraction <= MAX_STRIP;
    const areFew = !isWhiteLand && (isStrip || (patches.length <= FEW && patches.every(isTrapSized)));
    return encloses || (fraction >= COMMON && !areFew);
  });
  const suspect = suspects.find(({ surface }) => surface.kind === 'trap') ?? suspects.at(0);
  if (suspect) {
    const { index, fraction, surface } = suspect;
    const unknown = unknownColors.find(({ color }) => nearestInColor(color, palette.swatches).surface === index);
    const isMain = unknown && unknown.count >= (fraction * width * height) / 2;
    const paints = isMain ? [unknown] : palette.swatches.filter((swatch) => swatch.surface === index);
    found.push({ colors: paints.map(({ color }) => color), fraction, readAs: surface.name });
  }

  const isLand = suspect ? isWhiteLand : white >= MIN_WHITE && clear >= COMMON;
  if (isLand && outweighsWalls(white)) found.push({ colors: [WHITE], fraction: white, readAs: 'walkable' });
  return found;
}

/** The part of a map that stops a walker. */
export function blockedFraction(coverage: ReturnType<typeof coverageOf>): number {
  return coverage.reduce((sum, { surface, fraction }) => sum + fraction * +surface.blocks.includes('ground'), 0);
}

/** The parts of the image that are white, and that are transparent. Without transparency, neither matters. */
function floorFractions(raster: Raster): [white: number, clear: number] {
  const { width, height, isRgb } = raster;
  let [white, clear] = [0, 0];
  for (let y = 0, previous = TRANSPARENT, isWhite = false; y < height && !isRgb; y++) {
    for (let x = 0; x < width; x++) {
      const color = colorAt(raster, x, y);
      if (color !== previous) isWhite = colorDistance(color, WHITE) <= DEFAULT_TOLERANCE;
      previous = color;
      if (isWhite) white++;
      else if (color === TRANSPARENT) clear++;
    }
  }
  return [white / (width * height), clear / (width * height)];
}

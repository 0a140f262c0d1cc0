import type { Point } from '../core/shapes.js';
import { colorAt, type Raster } from '../mask/classify/raster.js';
import type { Classified } from '../mask/create-mask.js';
import { colorDistance } from '../palette/color.js';
import { DEFAULT_TOLERANCE } from '../palette/compile.js';
import type { Level } from './level.js';
import { journeysOf } from './play/journey.js';
import type { Problem } from './problem.js';

/** What an unknown colour can be the cause of: under the finding, anywhere on its map, and on the maps beyond. */
const PLACE_RULES = ['spawn-blocked', 'destination-blocked', 'teleport-unlinked'];
const PAINT_RULES = ['no-walls', 'wall-crack', 'soft-edge', 'stray-pixel'];
const REACH_RULES = ['narrow-gap', 'unreachable-map', 'unreachable-region', 'unreachable-area', 'dead-end'];

/** Tells whether a place is painted in an unknown colour. Undefined when the mask has none. */
export function unknownPaint(
  pixels: Raster,
  { mask, unknownColors }: Classified,
): ((place: Point) => boolean) | undefined {
  if (unknownColors.length === 0) return undefined;
  return (place) => {
    const [x, y] = [Math.floor(place.x / mask.scale), Math.floor(place.y / mask.scale)];
    if (x < 0 || y < 0 || x >= pixels.width || y >= pixels.height) return false;
    return unknownColors.some(({ color }) => colorDistance(color, colorAt(pixels, x, y)) < DEFAULT_TOLERANCE);
  };
}

/** Tells whether a finding may come only of reading an unknown colour as the nearest surface, which is a guess. */
export function followOnTest(level: Level): (finding: Pick<Problem, 'rule' | 'map' | 'x' | 'y'>) => boolean {
  const guessed = new Map(level.maps.filter((map) => map.isUnknownAt).map((map) => [map.name, map]));
  if (guessed.size === 0) return () => false;
  const spreads = journeysOf(level).some(
    ({ isGuess, terrains }) => !isGuess && [...terrains.keys()].some(({ name }) => guessed.has(name)),
  );
  return ({ rule, map: name, x, y }) => {
    const map = guessed.get(name as string);
    if (REACH_RULES.includes(rule)) return spreads || map !== undefined;
    if (!map) return false;
    if (!PLACE_RULES.includes(rule)) return PAINT_RULES.includes(rule);
    return x === undefined || y === undefined || Boolean(map.isUnknownAt?.({ x, y }));
  };
}

import { quote } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import type { Bounds, Point } from '../core/shapes.js';
import type { Extent } from '../mask/patches.js';
import type { Region } from '../world/regions/region.js';
import type { Flaw } from './flaws.js';
import type { LevelMap } from './level.js';
import type { Goal } from './play/journey.js';
import type { Traveller } from './play/traveller.js';
import type { Shortfall } from './side-view/shortfall.js';
import { placeName, rounded } from './words.js';

/** A finding with what pictures and ignores need besides. */
export interface Problem extends Finding {
  /** What it is about, in mask pixels. */
  bounds?: Bounds;
  /** Whether an ignore at this place means it. An ignore beside its `x`, `y` always does. */
  covers?: (place: Point) => boolean;
  /** The wrong paint that it is about, its own place first. */
  paint?: () => Flaw[];
  /** Who fails to get where. */
  missed?: { traveller: Traveller; goal?: Goal };
  /** All that is missed because of it, and that an ignore of it therefore means too. */
  cutsOff?: () => Iterable<Goal>;
  /** The jump that comes nearest. */
  shortfall?: Shortfall;
}

/** The rule of a finding that says that a check could not run. */
export const NOT_CHECKED = 'not-checked';

/** What a rule reports. Its name and the world file are filled in for it. */
export type Report = Omit<Problem, 'rule'> & { rule?: typeof NOT_CHECKED };

export type Spot = Pick<Problem, 'map' | 'bounds' | 'covers'> & Point;

/** The place of a mask pixel: whole numbers, as a paint program shows them, wherever the scale allows. */
export function pixelSpot({ name, mask: { scale } }: Pick<LevelMap, 'name' | 'mask'>, x: number, y: number): Spot {
  const toMap = (pixel: number): number => {
    const middle = (pixel + 0.5) * scale;
    return Math.floor(middle) >= pixel * scale ? Math.floor(middle) : Number(middle.toFixed(4));
  };
  return { map: name, x: toMap(x), y: toMap(y) };
}

export function regionSpot(map: LevelMap, region: Region): Spot {
  const { layout, mask } = map;
  const bounds = layout.extents.get(region) as Extent;
  const covers = ({ x, y }: Point): boolean =>
    layout.regionAt(Math.floor(x / mask.scale), Math.floor(y / mask.scale)) === region;
  const at = layout.entries.get(region)?.at;
  const spot = at ? { map: map.name, x: at[0], y: at[1] } : pixelSpot(map, bounds.x, bounds.y);
  return { ...spot, bounds, covers };
}

/** `teleport "cave-door"`, or `trap patch at 200, 410` for one with no entry. */
export function regionName(map: LevelMap, region: Region): string {
  if (map.layout.entries.has(region)) return `${region.kind} ${quote(region.name)}`;
  return `${region.kind} patch at ${placeName(regionSpot(map, region))}`;
}

export function spawnName({ map, spawn }: { map: string; spawn: string }): string {
  return quote(`${map}/${spawn}`);
}

/** A place as the world file spells it. */
export function coordinates({ x, y }: Point): string {
  return `[${rounded(x)}, ${rounded(y)}]`;
}

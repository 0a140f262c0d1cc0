import { groupBy } from '../../core/collections.js';
import { DisjointSets } from '../../core/disjoint-sets.js';
import { COMMON, isTrace } from '../../mask/coverage.js';
import { TRANSPARENT } from '../../palette/color.js';
import { defaultNear } from './colors.js';
import type { Area, Paint, Painting } from './paints.js';

/** Which paints are walls. */
export interface Reading {
  walls: ReadonlySet<Paint>;
  /** The paints that would give nearly as good a level the other way round, the largest first. */
  doubts: Paint[];
}

/** For some paints, whether the owner says that they are walls. */
export type Answers = ReadonlyMap<Paint, boolean>;

/** Every mix of this many paints, the largest, is tried. The rest go by their colour. */
const MAX_TRIED = 6;
/** A reading that scores within this of the best one is a real rival. */
const CLOSE = 1.5;
/** A paint that covers less of the map is a detail, which is worth no question unless it may be the only wall. */
const MAIN = 0.005;
/** Markers cover less of the map than this. */
const MARKER = 0.02;

/** What each trait of a level adds to its score, at most. A point is about as telling as a wall's being red. */
const POINTS = {
  /** The floor is in pieces. */
  split: -4,
  /** For each tenfold step by which the largest piece of floor is under a tenth of the map. */
  cramped: -2,
  /** The map's edge is wall. */
  enclosed: 1.5,
  /** Small patches lie deep in walls, where nobody would meet them. */
  stranded: -4,
  /** A wall colour touches neither floor nor the map's edge, so there was no reason to paint it. */
  buried: -2.5,
  /** For each wall colour after the first. */
  extraWall: -0.7,
  noWalls: -1.5,
};

/** Tries each way to part the paints into walls and floors, and takes the one that gives the likeliest level. */
export function chooseReading(painting: Painting, answers: Answers = new Map()): Reading {
  const { paints } = painting;
  const leanings = leaningsOf(painting);
  const open = paints.filter((paint) => !answers.has(paint));
  // One flat colour is no level to judge.
  const tried = paints.length > 1 ? open.slice(0, MAX_TRIED) : [];
  const readings = Array.from({ length: 2 ** tried.length }, (_, bits) => {
    const walls = new Set(paints.filter((paint) => answers.get(paint)));
    for (const paint of tried.filter((_, i) => (bits >> i) & 1)) walls.add(paint);
    const isDarkOpen = tried.some((paint) => isDark(paint) && !walls.has(paint));
    for (const paint of open.slice(tried.length)) if (isWallColor(paint) && !isDarkOpen) walls.add(paint);
    return { walls, score: sum(walls, (paint) => leanings.get(paint) as number) + scoreLevel(painting, walls) };
  }).sort((a, b) => b.score - a.score);
  const [{ walls, score }] = readings;
  const rivals = readings.filter((rival) => score - rival.score < CLOSE);
  const doubts = tried.filter((paint) =>
    rivals.some(
      (rival) =>
        rival.walls.has(paint) !== walls.has(paint) && (paint.fraction >= MAIN || !walls.size || !rival.walls.size),
    ),
  );
  return { walls, doubts };
}

/** Whether the mask follows the default palette's custom: dark walls that border white, transparent or art. */
export function isCustomary({ paints, areas, sky }: Painting): boolean {
  if (sky && !isBlank(sky)) return false;
  let [all, customary] = [0, 0];
  for (const { paint, borders } of areas) {
    for (const [other, length] of borders) {
      all += length / 2;
      if (isDark(paint) && isBlank(other.paint)) customary += length;
    }
  }
  const ink = paints.find((paint) => !isDark(paint) && !isBlank(paint));
  return customary > all / 10 && !isTrace(fractionOf(paints.filter(isDark)), ink?.fraction ?? 0);
}

export function fractionOf(parts: Iterable<{ fraction: number }>): number {
  return sum(parts, ({ fraction }) => fraction);
}

/** The points that each paint earns as a wall for its colour alone. */
function leaningsOf(painting: Painting): Map<Paint, number> {
  const { paints, sky } = painting;
  const customary = isCustomary(painting);
  // Whatever its colour, the sky is what a side view is painted on.
  const hasBlank = sky !== undefined || fractionOf(paints.filter(isBlank)) >= COMMON;
  const isOnNothing =
    sky !== undefined || paints.some(({ color, fraction }) => color === TRANSPARENT && fraction >= COMMON);
  const leaningOf = (paint: Paint): number => {
    const { color, suggests, fraction, span } = paint;
    if (color === undefined || color === TRANSPARENT || paint === sky) return -3;
    // White is the paper, unless it was itself painted on nothing.
    if (isBlank(paint)) return isOnNothing && !customary ? 1.5 : -2.5;
    // Among colours, with no paper in sight, black may as well be a road or a cave.
    if (isWallColor(paint)) return (defaultNear(color) ? 1.5 : 0.6) * (customary ? 2 : hasBlank ? 1 : 0.6);
    if (customary) return suggests ? -2.5 : -0.5;
    const isSpots = fraction < COMMON && span < 0.25;
    if (suggests && isSpots && hasBlank) return -2;
    // Red says "keep out", and many games take whatever is opaque for solid.
    const red = isSpots ? 0.5 : 1;
    return (suggests?.name === 'trap' ? red : 0) + (isOnNothing ? 1.5 : 0);
  };
  return new Map(paints.map((paint) => [paint, leaningOf(paint)]));
}

function scoreLevel({ paints, areas }: Painting, walls: ReadonlySet<Paint>): number {
  const floors = areas.filter(({ paint }) => !walls.has(paint));
  if (floors.length === 0) return -Infinity;
  // Transparency all round a painted floor is the margin, and no part of the level.
  const inner = floors.filter(({ paint }) => !(paint.color === TRANSPARENT && paint.edge > 0.99));
  const mainFloors = fractionOf(inner) >= COMMON ? inner : floors;
  const largest = largestComponent(mainFloors);
  const isMarker = (paint: Paint): boolean => paint.fraction < MARKER && paints.indexOf(paint) > 1;
  const neighbors = ({ borders }: Area): Paint[] => Array.from(borders.keys(), ({ paint }) => paint);

  const markers = areas.filter((area) => isMarker(area.paint) && !neighbors(area).every(isMarker));
  const stranded = markers.filter((area) => neighbors(area).every((paint) => isMarker(paint) || walls.has(paint)));
  const met = new Set(floors.filter(({ paint }) => !isMarker(paint)).flatMap(neighbors));
  const buried = fractionOf([...walls].filter((paint) => !met.has(paint) && paint.edge === 0));
  const ink = paints.find((paint) => !walls.has(paint) && !isBlank(paint));
  const lacksWalls = walls.size === 0 || (paints.some(isBlank) && isTrace(fractionOf(walls), ink?.fraction ?? 0));
  return (
    POINTS.split * (1 - largest / fractionOf(mainFloors)) +
    POINTS.cramped * Math.max(0, Math.log10(0.1 / largest)) +
    POINTS.enclosed * sum(walls, ({ edge }) => edge) +
    // One or two patches prove little.
    POINTS.stranded * (stranded.length / (markers.length + 2)) +
    POINTS.buried * Math.min(1, buried / COMMON) +
    POINTS.extraWall * Math.max(0, walls.size - 1) +
    POINTS.noWalls * +lacksWalls
  );
}

/** The fraction of the map that the largest connected set of these areas covers. */
function largestComponent(floors: readonly Area[]): number {
  const numbers = new Map(floors.map((area, number) => [area, number]));
  const sets = new DisjointSets(floors.length);
  for (const [{ borders }, number] of numbers) {
    for (const next of borders.keys()) sets.join(number, numbers.get(next) ?? number);
  }
  const components = groupBy(floors, (area) => sets.componentOf(numbers.get(area) as number));
  return Math.max(...Array.from(components.values(), fractionOf));
}

/** White, transparent or art: what a mask is painted on. */
function isBlank({ color, suggests }: Paint): boolean {
  return color === undefined || suggests?.name === 'walkable';
}

function isDark({ suggests }: Paint): boolean {
  return suggests?.name === 'obstacle';
}

function isWallColor({ suggests }: Paint): boolean {
  return suggests?.blocks.includes('ground') ?? false;
}

function sum<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  return Array.from(items, amountOf).reduce((total, amount) => total + amount, 0);
}

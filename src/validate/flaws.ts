import type { Reading } from '../classify/classify.js';
import { SOFT, STRAY, UNKNOWN } from '../classify/flaws.js';
import { colorAt, type Raster } from '../classify/raster.js';
import type { UnknownColor } from '../classify/unknown.js';
import { groupBy } from '../core/collections.js';
import { DisjointSets } from '../core/disjoint-sets.js';
import type { Point } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import { type Extent, findPatches, measureRuns, type Patches } from '../mask/patches.js';
import { nearestInColor, type Rgba } from '../palette/color.js';

/** Mask pixels that are off the palette. The one at `x`, `y` stands for them all. */
export interface Flaw extends Extent {
  color: Rgba;
}

/** The pixels of a mask that are not what they are read as. */
export interface Flaws {
  /** `CLEAN`, `SOFT`, `STRAY` or `UNKNOWN` for each pixel. */
  grid: Grid;
  softEdges?: Flaw;
  specks: Flaw[];
  /** The stray pixels of every speck past the limit. */
  otherStrays?: Flaw;
  /** For each unknown colour in turn, its patches, starting with the one that its finding names. */
  unknown: Flaw[][];
}

const MAX_SPECKS = 1000;
const [CELL_SHIFT, CELL_STRIDE] = [2, 1 << 14];
/** These stand in for the number of a patch. */
const [SOFT_EDGES, OTHER_STRAYS] = [-1, -2];

export function measureFlaws(raster: Raster, { findFlaws, unknownColors }: Reading): Flaws {
  const grid = findFlaws();
  const patches = findPatches(grid, [0, SOFT, STRAY, UNKNOWN]);
  const numbersOf = (kind: number): number[] => patches.surfaces.flatMap((own, patch) => (own === kind ? patch : []));
  const sets = joinSpecks(patches);
  const specks = new Set(
    numbersOf(STRAY)
      .filter((patch) => sets.componentOf(patch) === patch)
      .slice(0, MAX_SPECKS),
  );
  const firsts = new Map<number, Point>();
  const extents = measureRuns<number>((visit) =>
    patches.forEachRun((patch, y, left, right) => {
      const kind = patches.surfaces[patch];
      const own = sets.componentOf(patch);
      const owner = kind === SOFT ? SOFT_EDGES : kind === STRAY && !specks.has(own) ? OTHER_STRAYS : own;
      // An unknown patch has its true colour in the middle, and not on its rim.
      if (kind !== UNKNOWN && !firsts.has(owner)) firsts.set(owner, { x: left, y });
      visit(owner, y, left, right);
    }),
  );
  const flawOf = (owner: number): Flaw => {
    const extent = { ...(extents.get(owner) as Extent), ...firsts.get(owner) };
    return { ...extent, color: colorAt(raster, extent.x, extent.y) };
  };
  const byColor = groupBy(numbersOf(UNKNOWN), (patch) => nearestInColor(flawOf(patch).color, unknownColors));
  const patchesOf = (unknown: UnknownColor): Flaw[] => {
    const { x, y, color } = unknown;
    const [own, alike] = [patches.indexAt(x, y), byColor.get(unknown) ?? []];
    // Where two unknown colours touch they make one patch, which is listed under only one of them.
    const extent = alike.includes(own) ? flawOf(own) : { left: x, top: y, right: x + 1, bottom: y + 1, pixels: 1 };
    return [{ ...extent, x, y, color }, ...alike.filter((patch) => patch !== own).map(flawOf)];
  };
  const [softEdges, otherStrays] = [SOFT_EDGES, OTHER_STRAYS].map((owner) => firsts.get(owner) && flawOf(owner));
  return { grid, softEdges, specks: Array.from(specks, flawOf), otherStrays, unknown: unknownColors.map(patchesOf) };
}

/** Stray patches that lie in neighbouring cells count as one speck. */
function joinSpecks(patches: Patches): DisjointSets {
  const sets = new DisjointSets(patches.surfaces.length);
  const byCell = new Map<number, number>();
  patches.forEachRun((patch, y, left) => {
    if (patches.surfaces[patch] !== STRAY) return;
    const cell = (y >> CELL_SHIFT) * CELL_STRIDE + (left >> CELL_SHIFT);
    for (const row of [cell - CELL_STRIDE, cell]) {
      for (let near = row - 1; near <= row + 1; near++) sets.join(patch, byCell.get(near) ?? patch);
    }
    byCell.set(cell, patch);
  });
  return sets;
}

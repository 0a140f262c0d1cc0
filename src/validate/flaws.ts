import type { Classification } from '../classify/classify.js';
import { SOFT, STRAY, UNKNOWN } from '../classify/flaws.js';
import { colorAt, type Raster } from '../classify/raster.js';
import type { UnknownColor } from '../classify/unknown.js';
import { groupBy, remember } from '../core/collections.js';
import { DisjointSets } from '../core/disjoint-sets.js';
import type { Grid } from '../mask/grid.js';
import { type Extent, findPatches, type Patches } from '../mask/patches.js';
import { nearestInColor, type Rgba } from '../palette/color.js';

/** Mask pixels that are off the palette. The one at `x`, `y` stands for them all. */
export interface Flaw extends Extent {
  color: Rgba;
}

export interface Unknown extends UnknownColor {
  /** Its patches, starting with the one at `x`, `y`. Only pictures need them, so they are found on demand. */
  patches(): Flaw[];
}

/** The pixels of a mask that are not what they are read as. */
export interface Flaws {
  /** `CLEAN`, `SOFT`, `STRAY` or `UNKNOWN` for each pixel. */
  grid: Grid;
  softEdges?: Flaw;
  specks: Flaw[];
  /** The stray pixels of every speck past the limit. */
  otherStrays?: Flaw;
  unknown: Unknown[];
}

const MAX_SPECKS = 1000;
const [CELL_SHIFT, CELL_STRIDE] = [2, 1 << 14];
/** These stand in for the number of a patch. */
const [SOFT_EDGES, OTHER_STRAYS] = [-1, -2];

export function measureFlaws(raster: Raster, { findFlaws, unknownColors }: Classification): Flaws {
  const grid = findFlaws();
  const patches = findPatches(grid, [0, SOFT, STRAY, 0]);
  const sets = joinSpecks(patches);
  const flaws = new Map<number, Flaw>();
  const specks: Flaw[] = [];
  patches.forEachRun((patch, y, left, right) => {
    let owner = patches.surfaces[patch] === SOFT ? SOFT_EDGES : sets.componentOf(patch);
    if (owner >= 0 && !flaws.has(owner) && specks.length === MAX_SPECKS) owner = OTHER_STRAYS;
    const flaw = remember(flaws, owner, () => pixelFlaw(left, y, colorAt(raster, left, y), 0));
    if (owner >= 0 && flaw.pixels === 0) specks.push(flaw);
    flaw.left = Math.min(flaw.left, left);
    flaw.right = Math.max(flaw.right, right);
    flaw.bottom = y + 1;
    flaw.pixels += right - left;
  });
  const [softEdges, otherStrays] = [flaws.get(SOFT_EDGES), flaws.get(OTHER_STRAYS)];
  return { grid, softEdges, specks, otherStrays, unknown: withPatches(raster, grid, unknownColors) };
}

function pixelFlaw(x: number, y: number, color: Rgba, pixels = 1): Flaw {
  return { x, y, color, left: x, top: y, right: x + 1, bottom: y + 1, pixels };
}

function withPatches(raster: Raster, grid: Grid, colors: readonly UnknownColor[]): Unknown[] {
  const measure = () => {
    const patches = findPatches(grid, [0, 0, 0, UNKNOWN]);
    const all = patches.list().map((patch): Flaw => ({ ...patch, color: colorAt(raster, patch.x, patch.y) }));
    return { patches, all, byColor: groupBy(all, ({ color }) => nearestInColor(color, colors)) };
  };
  let measured: ReturnType<typeof measure> | undefined;
  const patchesOf = (unknown: UnknownColor): Flaw[] => {
    measured ??= measure();
    const { x, y, color } = unknown;
    const [own, alike] = [measured.all[measured.patches.indexAt(x, y)], measured.byColor.get(unknown) ?? []];
    // Where two unknown colours touch they make one patch, which is listed under only one of them.
    return [
      alike.includes(own) ? { ...own, x, y, color } : pixelFlaw(x, y, color),
      ...alike.filter((one) => one !== own),
    ];
  };
  return colors.map((unknown) => ({ ...unknown, patches: () => patchesOf(unknown) }));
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

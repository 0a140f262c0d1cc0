import { fits } from '../collision/fits.js';
import { barriersOf } from '../collision/walls.js';
import { clamp } from '../core/clamp.js';
import type { BodyShape } from '../core/shapes.js';
import { outerRadius } from '../geometry/sizes.js';
import type { Mask } from '../mask/mask.js';
import type { RunVisitor } from '../mask/patches.js';
import { type Areas, defaultsOf, layersAt, outlineOf } from './areas.js';
import { Band, layOutBands } from './mesh/band.js';
import { grow } from './mesh/grow.js';
import { toLists } from './mesh/lists.js';
import { Navmesh } from './mesh/navmesh.js';
import { type ComponentTest, spotOn, trapezoidsNear } from './mesh/nearest.js';
import { BLOCKED, marginRound, wallFor } from './mesh/obstacle.js';
import { cutPixelRuns } from './mesh/pixel-runs.js';
import { cutTrapezoids, type Line, TRAPEZOID } from './mesh/trapezoids.js';
import { CENTRE_MARGIN, NEAR, POINT_MARGIN } from './tolerances.js';

/** The connected components of a body's navmesh, with every area closed. Places with the same number are joined by a path. */
export interface Components {
  /** The component at a place in map pixels, or -1 where the body's centre cannot be. */
  componentAt(x: number, y: number): number;
  /** The wanted components from which a centre gets onto a mask pixel. A teleport's or a closed one's edge counts all round. */
  componentsIn(column: number, row: number, isWanted?: ComponentTest): number[];
  /** Visits, in reading order, the runs of every `step`th mask pixel from `first` whose middles lie in one component. */
  forEachRun(first: number, step: number, visit: RunVisitor<number>): void;
}

export function componentsOf(
  mask: Mask,
  shape: BodyShape,
  areas: Areas = defaultsOf(mask, shape.channel).areas,
): Components {
  const mesh = navmeshOf(mask, shape, areas);
  const { trapezoids, components } = mesh;
  const { scale, grid } = mask;
  return {
    componentAt(x, y) {
      const { holders } = mesh.located({ x: x / scale, y: y / scale });
      return holders.length > 0 ? components[holders[0]] : -1;
    },
    componentsIn(column, row, isWanted = () => true) {
      const isInArea = layersAt(grid, areas, { x: column, y: row }) !== 0;
      const isTeleport = mask.lookup[mask.grid.at(column, row)].kind === 'teleport';
      // Any other pixel holds its left and top edge alone.
      const open = isInArea || isTeleport ? 0 : POINT_MARGIN / 4;
      const half = 0.5 + (isInArea ? 1.001 * CENTRE_MARGIN : -open);
      const centre = { x: column + 0.5 - open, y: row + 0.5 - open };
      // The mesh keeps a margin from areas, in which a wall may yet stop the body.
      const crossesMargin = (trapezoid: number): boolean => {
        const near = spotOn(mesh, trapezoid, centre);
        const x = clamp(near.x, column, column + 1) * scale;
        const y = clamp(near.y, row, row + 1) * scale;
        return outerRadius(shape) === 0 || fits(mask, { ...shape, x, y });
      };
      const found: number[] = [];
      for (const trapezoid of trapezoidsNear(mesh, centre, half, isWanted)) {
        const i = trapezoid * TRAPEZOID;
        const top = Math.max(trapezoids[i], centre.y - half);
        const bottom = Math.min(trapezoids[i + 1], centre.y + half);
        if (top >= bottom || found.includes(components[trapezoid])) continue;
        if (Math.min(mesh.sideAt(trapezoid, 0, top), mesh.sideAt(trapezoid, 0, bottom)) > centre.x + half) continue;
        if (Math.max(mesh.sideAt(trapezoid, 1, top), mesh.sideAt(trapezoid, 1, bottom)) < centre.x - half) continue;
        if (!isInArea || crossesMargin(trapezoid)) found.push(components[trapezoid]);
      }
      return found;
    },
    forEachRun(first, step, visit) {
      const indexFrom = (position: number): number => Math.max(0, Math.ceil((position - 0.5 - first) / step));
      const [columns, rows] = [grid.width, grid.height].map((size) => Math.ceil((size - first) / step));
      const crossings: number[] = [];
      for (let trapezoid = 0; trapezoid < components.length; trapezoid++) {
        const endRow = Math.min(rows, indexFrom(trapezoids[trapezoid * TRAPEZOID + 1]));
        for (let row = indexFrom(trapezoids[trapezoid * TRAPEZOID]); row < endRow; row++)
          crossings.push(row, trapezoid);
      }
      const { starts, items } = toLists(crossings, rows);
      for (let row = 0; row < rows; row++) {
        const y = first + row * step;
        const leftOf = (trapezoid: number): number => mesh.sideAt(trapezoid, 0, y + 0.5);
        let [component, start, end] = [-1, 0, 0];
        const finish = (): void => {
          if (start < end) visit(component, y, first + start * step, first + (end - 1) * step + 1);
        };
        const crossed = Array.from(items.subarray(starts[row], starts[row + 1]));
        for (const trapezoid of crossed.sort((a, b) => leftOf(a) - leftOf(b))) {
          const from = indexFrom(leftOf(trapezoid) - NEAR);
          const to = Math.min(columns, indexFrom(mesh.sideAt(trapezoid, 1, y + 0.5) + NEAR));
          if (from >= to) continue;
          if (components[trapezoid] !== component || from > end) {
            finish();
            component = components[trapezoid];
            start = from;
          }
          end = to;
        }
        finish();
      }
    },
  };
}

/** A navmesh to which areas are walls. It serves no search, so it has no corners. */
function navmeshOf(mask: Mask, shape: BodyShape, { layers }: Areas): Navmesh {
  const obstacles = [
    wallFor(shape, mask.scale, barriersOf(mask, shape.channel ?? 'ground').outline),
    ...layers
      .filter(({ surfaces }) => surfaces.includes(1))
      .map((layer) => marginRound(outlineOf(mask.grid, layer), BLOCKED)),
  ];
  const outlines = obstacles.map(({ outline }) => outline);
  const bands = layOutBands(mask, shape).map((bounds) => {
    if (obstacles[0].isMargin) return new Band(bounds, cutPixelRuns(outlines, bounds));
    const lines: Line[] = [];
    for (const obstacle of obstacles) grow(obstacle, bounds, lines, []);
    return new Band(bounds, cutTrapezoids(lines, bounds, obstacles));
  });
  return new Navmesh(bands);
}

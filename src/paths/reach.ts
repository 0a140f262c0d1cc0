import type { BodyShape } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import { fits } from '../motion/fits.js';
import { chartOf, type PlanOptions } from './charts.js';
import { nearestOnCell, type Spot, visitCellsNear } from './nearest.js';
import { CELL } from './slabs.js';
import { CENTRE_MARGIN, POINT_MARGIN } from './tolerances.js';

/** Where a body can get to. Places with the same area number are joined by a path. */
export interface Reach {
  /** The area at a place in map pixels, or -1 where the body's centre cannot be. */
  areaAt(x: number, y: number): number;
  /** The areas from which a centre gets onto a mask pixel. The edge of a teleport or a closed pixel counts all round. */
  areasIn(column: number, row: number): number[];
}

export function reachOf(mask: Mask, shape: BodyShape, options: PlanOptions = {}): Reach {
  const { mesh, fences } = chartOf(mask, shape, options);
  const { cells } = mesh;
  const { scale } = mask;
  return {
    areaAt(x, y) {
      const found = mesh.locate(x / scale, y / scale);
      return found.length > 0 ? mesh.areas[found[0]] : -1;
    },
    areasIn(column, row) {
      const isFenced = fences.at(column, row) > 0;
      const isTeleport = mask.surfaces[mask.grid.at(column, row)].kind === 'teleport';
      // Any other pixel holds its left and top edge alone.
      const open = isFenced || isTeleport ? 0 : POINT_MARGIN / 4;
      const half = 0.5 + (isFenced ? 1.001 * CENTRE_MARGIN : -open);
      const centre = { x: column + 0.5 - open, y: row + 0.5 - open };
      // The mesh keeps a margin from fences, in which a wall may yet stop the body.
      const crossesMargin = (cell: number): boolean => {
        const near = nearestOnCell(mesh, cell, centre, Infinity) as Spot;
        const x = Math.max(column, Math.min(column + 1, near.x)) * scale;
        const y = Math.max(row, Math.min(row + 1, near.y)) * scale;
        return !(shape.radius || shape.width) || fits(mask, { ...shape, x, y });
      };
      const areas: number[] = [];
      const visit = (cell: number): void => {
        const i = cell * CELL;
        const top = Math.max(cells[i], centre.y - half);
        const bottom = Math.min(cells[i + 1], centre.y + half);
        if (top > bottom || areas.includes(mesh.areas[cell])) return;
        const xAt = (side: number, y: number): number =>
          cells[i + 2 + side] +
          ((cells[i + 4 + side] - cells[i + 2 + side]) * (y - cells[i])) / (cells[i + 1] - cells[i]);
        if (Math.min(xAt(0, top), xAt(0, bottom)) > centre.x + half) return;
        if (Math.max(xAt(1, top), xAt(1, bottom)) < centre.x - half) return;
        if (!isFenced || crossesMargin(cell)) areas.push(mesh.areas[cell]);
      };
      visitCellsNear(mesh, centre, () => 1, visit);
      return areas;
    },
  };
}

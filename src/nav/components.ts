import { fits } from '../collision/fits.js';
import type { BodyShape } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import type { RunVisitor } from '../mask/patches.js';
import { type Areas, layersAt, teleportAreas } from './areas.js';
import { CELL, sideAt } from './mesh/slabs.js';
import { nearestOnCell, type Spot, visitCellsNear } from './nearest.js';
import { spaceOf } from './space-cache.js';
import { CENTRE_MARGIN, NEAR, POINT_MARGIN } from './tolerances.js';

/** The connected components of a body's navmesh, with every area closed. Places with the same number are joined by a path. */
export interface Components {
  /** The component at a place in map pixels, or -1 where the body's centre cannot be. */
  componentAt(x: number, y: number): number;
  /** The components from which a centre gets onto a mask pixel. The edge of a teleport or a closed pixel counts all round. */
  componentsIn(column: number, row: number): number[];
  /** Visits, in reading order, the runs of every `step`th mask pixel from `first` whose middles lie in one component. */
  forEachRun(first: number, step: number, visit: RunVisitor<number>): void;
}

export function componentsOf(
  mask: Mask,
  shape: BodyShape,
  areas: Areas = teleportAreas(mask, shape.channel ?? 'ground'),
): Components {
  const { mesh } = spaceOf(mask, shape, 'components', [], areas);
  const { cells, layers } = mesh;
  const { scale, grid } = mask;
  return {
    componentAt(x, y) {
      const found = mesh.locate(x / scale, y / scale).filter((cell) => !layers[cell]);
      return found.length > 0 ? mesh.components[found[0]] : -1;
    },
    componentsIn(column, row) {
      const isInArea = layersAt(grid, areas, column, row) !== 0;
      const isTeleport = mask.lookup[mask.grid.at(column, row)].kind === 'teleport';
      // Any other pixel holds its left and top edge alone.
      const open = isInArea || isTeleport ? 0 : POINT_MARGIN / 4;
      const half = 0.5 + (isInArea ? 1.001 * CENTRE_MARGIN : -open);
      const centre = { x: column + 0.5 - open, y: row + 0.5 - open };
      // The mesh keeps a margin from areas, in which a wall may yet stop the body.
      const crossesMargin = (cell: number): boolean => {
        const near = nearestOnCell(mesh, cell, centre, Infinity) as Spot;
        const x = Math.max(column, Math.min(column + 1, near.x)) * scale;
        const y = Math.max(row, Math.min(row + 1, near.y)) * scale;
        return !(shape.radius || shape.width) || fits(mask, { ...shape, x, y });
      };
      const components: number[] = [];
      const visit = (cell: number): void => {
        const i = cell * CELL;
        const top = Math.max(cells[i], centre.y - half);
        const bottom = Math.min(cells[i + 1], centre.y + half);
        if (top > bottom || layers[cell] || components.includes(mesh.components[cell])) return;
        if (Math.min(sideAt(cells, cell, 0, top), sideAt(cells, cell, 0, bottom)) > centre.x + half) return;
        if (Math.max(sideAt(cells, cell, 1, top), sideAt(cells, cell, 1, bottom)) < centre.x - half) return;
        if (!isInArea || crossesMargin(cell)) components.push(mesh.components[cell]);
      };
      visitCellsNear(mesh, centre, () => 1, visit);
      return components;
    },
    forEachRun(first, step, visit) {
      const indexFrom = (position: number): number => Math.max(0, Math.ceil((position - 0.5 - first) / step));
      const [columns, rows] = [grid.width, grid.height].map((size) => Math.ceil((size - first) / step));
      const spans = Array.from({ length: rows }, (): { start: number; end: number; component: number }[] => []);
      for (const [cell, component] of mesh.components.entries()) {
        if (layers[cell]) continue;
        const i = cell * CELL;
        for (let row = indexFrom(cells[i]), endRow = Math.min(rows, indexFrom(cells[i + 1])); row < endRow; row++) {
          const y = first + row * step + 0.5;
          const start = indexFrom(sideAt(cells, cell, 0, y) - NEAR);
          const end = Math.min(columns, indexFrom(sideAt(cells, cell, 1, y) + NEAR));
          if (start < end) spans[row].push({ start, end, component });
        }
      }
      for (const [row, list] of spans.entries()) {
        list.sort((a, b) => a.start - b.start);
        for (const [index, { start, end, component }] of list.entries()) {
          const next = list[index + 1];
          if (next?.component === component && next.start <= end) next.start = start;
          else visit(component, first + row * step, first + start * step, first + (end - 1) * step + 1);
        }
      }
    },
  };
}

import { MAX_SIDE } from '../../core/limits.js';
import { whole } from '../../core/schema.js';
import type { Bounds, Point } from '../../core/shapes.js';
import { apply, chain, corners, coverOf, shift, shifted, type Transform } from '../transform.js';
import { COUNT, type Fields } from './fields.js';

/** `x` and `y` are the top left of the cell's box, where a tile of the cell's size is drawn. */
export type CellVisitor = (column: number, row: number, x: number, y: number) => void;

/** How a map's cells lie on the screen. */
export interface Layout {
  orientation: 'orthogonal' | 'oblique' | 'isometric' | 'staggered' | 'hexagonal';
  tileWidth: number;
  tileHeight: number;
  /** How far below the top of a cell's box its tile stands. */
  baseline: number;
  /** One cell, from the top left of its box. */
  outline: Point[];
  /** From an object's `x` and `y` to the screen. */
  projection: Transform;
  /** What a range of cells covers. */
  cover(cells: Bounds): Bounds;
  /** Visits, back to front, at least the cells of a range whose `x` and `y` lie in `view`. */
  forEachCell(cells: Bounds, view: Bounds, visit: CellVisitor): void;
}

export function readLayout(map: Fields): Layout {
  const orientation = map.choice('orientation', ['orthogonal', 'oblique', 'isometric', 'staggered', 'hexagonal']);
  const isRectangular = orientation === 'orthogonal' || orientation === 'oblique';
  const [width, height] = ['tilewidth', 'tileheight'].map((key) =>
    map.number(key, undefined, whole(isRectangular ? 1 : 2, MAX_SIDE)),
  );
  if (isRectangular) return oblique(map, orientation, width, height);
  if (orientation === 'isometric') return isometric(map.number('height', 0, COUNT), width, height);
  return staggered(map, orientation, width, height);
}

/** The whole steps, within `first` and `end`, that may lie between `from` and `to`. The second one is exclusive. */
function stepsIn(from: number, to: number, step: number, first: number, end: number): [number, number] {
  return [Math.max(first, Math.floor(from / step) - 1), Math.min(end, Math.floor(to / step) + 1)];
}

/** Each row lies `skewX` further right and each column `skewY` further down. An orthogonal map has no skew. */
function oblique(map: Fields, orientation: Layout['orientation'], tileWidth: number, tileHeight: number): Layout {
  const order = map.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']);
  const [isLeftward, isUpward] = [order.startsWith('left'), order.endsWith('up')];
  const [skewX, skewY] = ['skewx', 'skewy'].map((key) =>
    orientation === 'oblique' ? map.number(key, 0, whole(-MAX_SIDE, MAX_SIDE)) : 0,
  );
  const toScreen: Transform = [tileWidth, skewY, skewX, tileHeight, 0, 0];
  return {
    orientation: skewX === 0 && skewY === 0 ? 'orthogonal' : 'oblique',
    tileWidth,
    tileHeight,
    baseline: tileHeight,
    // Tiles are drawn unskewed, from their cell's bottom left corner.
    outline: corners(1, 1).map((corner) => apply(shifted(toScreen, -skewX, 0), corner)),
    projection: [1, skewY / tileWidth, skewX / tileHeight, 1, 0, 0],
    cover: ({ left, top, right, bottom }) =>
      coverOf(chain(shift(left, top), toScreen), { width: right - left, height: bottom - top }),
    forEachCell(cells, view, visit) {
      const drops = [cells.left * skewY, cells.right * skewY];
      const [from, to] = [view.top - Math.max(...drops), view.bottom - Math.min(...drops)];
      const [top, bottom] = stepsIn(from, to, tileHeight, cells.top, cells.bottom);
      for (let j = top; j < bottom; j++) {
        const row = isUpward ? top + bottom - 1 - j : j;
        const start = (row + 1) * skewX;
        const [left, right] = stepsIn(view.left - start, view.right - start, tileWidth, cells.left, cells.right);
        for (let i = left; i < right; i++) {
          const column = isLeftward ? left + right - 1 - i : i;
          visit(column, row, start + column * tileWidth, row * tileHeight + column * skewY);
        }
      }
    },
  };
}

export function isometric(rows: number, tileWidth: number, tileHeight: number): Layout {
  const [halfWidth, halfHeight] = [tileWidth / 2, tileHeight / 2];
  const originX = Math.floor(rows * halfWidth);
  return {
    orientation: 'isometric',
    tileWidth,
    tileHeight,
    baseline: tileHeight,
    outline: octagon(tileWidth, tileHeight, halfWidth, halfHeight),
    projection: [halfWidth / tileHeight, 0.5, -halfWidth / tileHeight, 0.5, originX, 0],
    cover(cells) {
      const left = Math.trunc((cells.left - cells.bottom) * halfWidth) + originX;
      const top = Math.trunc((cells.left + cells.top) * halfHeight);
      const side = cells.right - cells.left + cells.bottom - cells.top;
      return { left, top, right: left + Math.floor(side * halfWidth), bottom: top + Math.floor(side * halfHeight) };
    },
    forEachCell({ left, top, right, bottom }, view, visit) {
      const [near, far] = stepsIn(view.top, view.bottom, halfHeight, left + top, right + bottom - 1);
      // A horizontal line of cells has one sum of column and row.
      for (let sum = near; sum < far; sum++) {
        const start = originX - (sum + 1) * halfWidth;
        const [least, end] = [Math.max(left, sum - bottom + 1), Math.min(right, sum - top + 1)];
        const [from, to] = stepsIn(view.left - start, view.right - start, tileWidth, least, end);
        for (let column = from; column < to; column++) {
          visit(column, sum - column, start + column * tileWidth, sum * halfHeight);
        }
      }
    },
  };
}

/** A staggered map is a hexagonal one whose cells have no vertical or horizontal side. */
function staggered(map: Fields, orientation: Layout['orientation'], tileWidth: number, tileHeight: number): Layout {
  const byColumn = map.choice('staggeraxis', ['y', 'x']) === 'x';
  const shiftedParity = map.choice('staggerindex', ['odd', 'even']) === 'odd' ? 1 : 0;
  const side = orientation === 'hexagonal' ? map.number('hexsidelength', 0, whole(0, MAX_SIDE)) : 0;
  const [sideX, sideY] = byColumn ? [side, 0] : [0, side];
  const [insetX, insetY] = [Math.trunc((tileWidth - sideX) / 2), Math.trunc((tileHeight - sideY) / 2)];
  const [halfX, halfY] = [insetX + sideX, insetY + sideY];
  // Tiled keeps a cell symmetric, so it may be a pixel smaller than its tile.
  const [width, height] = [halfX + insetX, halfY + insetY];
  const [stepX, stepY] = byColumn ? [halfX, height] : [width, halfY];
  return {
    orientation,
    tileWidth,
    tileHeight,
    baseline: height,
    outline: octagon(width, height, insetX, insetY),
    projection: shift(0, 0),
    cover: ({ left, top, right, bottom }) => ({
      left: left * stepX,
      top: top * stepY,
      right: right * stepX + (byColumn ? insetX : bottom - top > 1 ? halfX : 0),
      bottom: bottom * stepY + (byColumn ? (right - left > 1 ? halfY : 0) : insetY),
    }),
    forEachCell(cells, view, visit) {
      const [left, right] = stepsIn(view.left, view.right, stepX, cells.left, cells.right);
      const [top, bottom] = stepsIn(view.top, view.bottom, stepY, cells.top, cells.bottom);
      const visitRow = (row: number, first: number, step: number, x: number, y: number): void => {
        for (let i = first; i < right; i += step) visit(i, row, i * stepX + x, row * stepY + y);
      };
      const firstShifted = left + ((left ^ shiftedParity) & 1);
      for (let row = top; row < bottom; row++) {
        if (byColumn) {
          visitRow(row, 2 * left + 1 - firstShifted, 2, 0, 0);
          visitRow(row, firstShifted, 2, 0, halfY);
        } else {
          visitRow(row, left, 1, (row & 1) === shiftedParity ? halfX : 0, 0);
        }
      }
    },
  };
}

/** A box with its corners cut off: a hexagon or a diamond where the cuts meet. */
function octagon(width: number, height: number, insetX: number, insetY: number): Point[] {
  const xs = [0, insetX, width - insetX, width, width, width - insetX, insetX, 0];
  const ys = [insetY, 0, 0, insetY, height - insetY, height, height, height - insetY];
  return xs.map((x, i) => ({ x, y: ys[i] }));
}

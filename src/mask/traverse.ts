import type { Point } from '../core/shapes.js';
import { BLOCK_SIZE, type Grid, MIXED } from './grid.js';
import { type Resistance, Traversal } from './traversal.js';

const resistAll: Resistance = () => 1;

/**
 * Visits the pixels along a segment in order, with the fraction of the segment that lies in each, until `visit` returns
 * false. Returns whether it got to the end. Each shares a side with the one before.
 */
export function traversePixels(
  { width, height }: Pick<Grid, 'width' | 'height'>,
  from: Point,
  to: Point,
  visit: (column: number, row: number, fraction: number) => boolean,
): boolean {
  const line = new Traversal();
  line.x = from.x;
  line.y = from.y;
  line.toX = to.x;
  line.toY = to.y;
  line.start(width, height, false);
  for (;;) {
    const { column, row, fraction } = line;
    if (!line.step(resistAll)) return visit(column, row, Math.max(0, 1 - fraction));
    if (!visit(column, row, Math.max(0, line.fraction - fraction))) return false;
  }
}

/** Visits the surfaces along a segment in order, with the fraction of it on each. A uniform block is one visit. */
export function traverseSurfaces(
  grid: Grid,
  from: Point,
  to: Point,
  visit: (surface: number, fraction: number) => void,
): void {
  const pointAt = (fraction: number, unit: number): Point => ({
    x: (from.x + (to.x - from.x) * fraction) / unit,
    y: (from.y + (to.y - from.y) * fraction) / unit,
  });
  let done = 0;
  const visitBlock = (column: number, row: number, span: number): boolean => {
    const uniform = grid.uniformFrom(column * BLOCK_SIZE, row * BLOCK_SIZE);
    if (uniform !== MIXED) visit(uniform, span);
    else {
      traversePixels(grid, pointAt(done, 1), pointAt(done + span, 1), (x, y, fraction) => {
        visit(grid.at(x, y), fraction * span);
        return true;
      });
    }
    done += span;
    return true;
  };
  traversePixels(
    { width: grid.columns, height: grid.rows },
    pointAt(0, BLOCK_SIZE),
    pointAt(1, BLOCK_SIZE),
    visitBlock,
  );
}

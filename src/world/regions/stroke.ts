import type { Bounds, Point } from '../../core/shapes.js';
import type { Surface } from '../../palette/surface.js';
import type { Box } from '../crowd/spatial-grid.js';

/** What one call of `paint` changed. */
export interface Stroke {
  map: string;
  scale: number;
  surface: Surface;
  changes: readonly Bounds[];
}

/** A wall's outline may move this far from the pixels that changed, in mask pixels. */
const WALL_MARGIN = 3;
/** A centre on a pixel's edge may be on either side of it. */
const CENTRE_MARGIN = 0.01;

/** Whether a stroke touches a line of waypoints: with the whole `box` round a body if one is given, else with its centre. */
export function touches({ changes, scale }: Stroke, line: readonly Point[], box?: Box): boolean {
  const marginX = box ? box.halfWidth / scale + WALL_MARGIN : CENTRE_MARGIN;
  const marginY = box ? box.halfHeight / scale + WALL_MARGIN : CENTRE_MARGIN;
  return line.some((to, i) => {
    const from = line[Math.max(0, i - 1)];
    const [halfX, halfY] = [(to.x - from.x) / 2 / scale, (to.y - from.y) / 2 / scale];
    return changes.some(({ left, top, right, bottom }) => {
      const [spanX, spanY] = [(right - left) / 2 + marginX, (bottom - top) / 2 + marginY];
      const x = from.x / scale + halfX - (left + right) / 2;
      const y = from.y / scale + halfY - (top + bottom) / 2;
      // Only three axes can separate a segment from a box.
      if (Math.abs(x) > spanX + Math.abs(halfX) || Math.abs(y) > spanY + Math.abs(halfY)) return false;
      return Math.abs(x * halfY - y * halfX) <= spanX * Math.abs(halfY) + spanY * Math.abs(halfX);
    });
  });
}

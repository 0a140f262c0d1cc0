import type { Bounds } from '../../core/shapes.js';
import { formatColor } from '../../palette/color.js';
import type { LevelMap } from '../level.js';
import type { Problem } from '../problem.js';
import type { Mark } from './pin-layout.js';
import type { WrongPaint } from './wrong-paint.js';

/** Where a picture points for a finding: its own place first, then any other patches of an unknown colour. */
export function marksOf({ rule, x, y, bounds }: Problem, { mask: { scale } }: LevelMap, paint?: WrongPaint): Mark[] {
  if (x === undefined || y === undefined) return [];
  const toMap = ({ left, top, right, bottom }: Bounds): Bounds => ({
    left: left * scale,
    top: top * scale,
    right: right * scale,
    bottom: bottom * scale,
  });
  const pixel = { x: Math.floor(x / scale + 1e-6), y: Math.floor(y / scale + 1e-6) };
  if (!paint || (rule !== 'unknown-color' && rule !== 'stray-pixel'))
    return [{ x, y, bounds: bounds && toMap(bounds) }];
  const patches = rule === 'unknown-color' ? paint.patchesLike(pixel) : [{ ...bounds, ...pixel }];
  return patches.map((patch) => {
    const color = paint.offPaletteAt(patch.x, patch.y);
    return {
      x: (patch.x + 0.5) * scale,
      y: (patch.y + 0.5) * scale,
      bounds: patch.left === undefined ? undefined : toMap(patch as Bounds),
      color: color === undefined ? undefined : formatColor(color),
    };
  });
}

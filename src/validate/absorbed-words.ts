import { quote } from '../core/errors.js';
import { percent } from '../core/percent.js';
import type { Point } from '../core/shapes.js';
import { formatColor } from '../palette/color.js';
import type { Absorbed } from './absorbed.js';
import type { LevelMap } from './level.js';
import { pixelSpot, type Spot } from './problem.js';
import { placeName } from './words.js';

export function absorbedSpot(map: LevelMap, group: Absorbed): Spot & { file: string } {
  const { scale } = map.mask;
  const covers = ({ x, y }: Point): boolean =>
    x >= group.left * scale && x <= group.right * scale && y >= group.top * scale && y <= group.bottom * scale;
  return { file: map.file, ...pixelSpot(map, group.x, group.y), bounds: group, covers };
}

/** `#808080 at 12, 40 is read as "obstacle"`. */
export function describeAbsorbed(map: LevelMap, { color, x, y, surface }: Absorbed): string {
  const alpha = color >>> 24;
  const opacity = alpha > 0 && alpha < 255 ? ` (${percent(alpha / 255)} opaque)` : '';
  const name = quote(map.mask.surfaces[surface].name);
  return `${formatColor(color)}${opacity} at ${placeName(pixelSpot(map, x, y))} is read as ${name}`;
}

import { quote } from '../../core/errors.js';
import { percent } from '../../core/percent.js';
import { contains, scaled } from '../../core/rects.js';
import type { Point } from '../../core/shapes.js';
import { formatColor } from '../../palette/color.js';
import type { Flaw } from '../flaws.js';
import type { Level, LevelMap } from '../level.js';
import { pixelSpot, type Report, type Spot } from '../problem.js';
import { counted, placeName } from '../words.js';

const FIX = 'or run `maskmap fix`.';

/** One finding a mask: a soft brush leaves the same mark on every outline, and one remedy serves them all. */
export function* softEdge({ maps }: Level): Iterable<Report> {
  for (const map of maps) {
    const { softEdges } = map.flaws;
    if (!softEdges) continue;
    const message =
      `Edges are soft: ${counted(softEdges.pixels, 'pixel')} of blended colour went to the surface on one side. ` +
      `For example, ${describeFlaw(map, softEdges)}. That is safe. To decide every pixel yourself, paint with ` +
      `a hard pencil, ${FIX}`;
    yield { severity: 'info', ...flawSpot(map, softEdges), bounds: undefined, message };
  }
}

export function* strayPixel({ maps }: Level): Iterable<Report> {
  for (const map of maps) {
    const { specks, otherStrays } = map.flaws;
    for (const speck of specks) {
      const message =
        `A speck of ${counted(speck.pixels, 'pixel')} is in no palette colour, so ${describeFlaw(map, speck)}, ` +
        `like the pixels around it. Paint over it, ${FIX}`;
      yield { severity: 'info', ...flawSpot(map, speck), paint: () => [speck], message };
    }
    if (!otherStrays) continue;
    const message =
      `Stray colours are scattered over ${counted(otherStrays.pixels, 'more pixel')}. ` +
      `For example, ${describeFlaw(map, otherStrays)}. Export the mask without dithering, ${FIX}`;
    yield { severity: 'info', ...flawSpot(map, otherStrays), bounds: undefined, message };
  }
}

function flawSpot(map: LevelMap, flaw: Flaw): Spot & { file: string } {
  const covers = (place: Point): boolean => contains(scaled(flaw, map.mask.scale), place);
  return { file: map.file, ...pixelSpot(map, flaw.x, flaw.y), bounds: flaw, covers };
}

/** `#808080 at 12, 40 is read as "obstacle"`. */
function describeFlaw(map: LevelMap, { color, x, y }: Flaw): string {
  const alpha = color >>> 24;
  const opacity = alpha > 0 && alpha < 255 ? ` (${percent(alpha / 255)} opaque)` : '';
  const name = quote(map.mask.surfaces[map.mask.grid.inside(x, y)].name);
  return `${formatColor(color)}${opacity} at ${placeName(pixelSpot(map, x, y))} is read as ${name}`;
}

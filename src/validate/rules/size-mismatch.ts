import type { Size } from '../../core/rects.js';
import type { Level } from '../level.js';
import type { Report } from '../problem.js';
import { rounded } from '../words.js';

/** Whether a mask at this scale covers the art to within one of its own pixels, which rounding may cost. */
function matchesArt(painted: Size, scale: number, art: Size): boolean {
  const slack = Math.max(1, scale);
  return Math.abs(painted.width * scale - art.width) < slack && Math.abs(painted.height * scale - art.height) < slack;
}

/** The scale at which a mask matches its art, if it is plainly a smaller or larger copy. */
export function scaleToMatch(painted: Size, art: Size): number | undefined {
  const ratio = art.width / painted.width;
  const scales = [Math.round(ratio), ratio].filter((scale) => scale > 0 && (scale === 1 || Math.abs(scale - 1) > 0.1));
  return scales.find((scale) => matchesArt(painted, scale, art));
}

export function* sizeMismatch({ maps, isBare }: Level): Iterable<Report> {
  for (const { name, file, mask, art } of maps) {
    const { grid, scale } = mask;
    if (!art || matchesArt(grid, scale, art)) continue;
    const scaled = scale === 1 ? '' : ` (${rounded(mask.width)}×${rounded(mask.height)} at scale ${scale})`;
    const better = scaleToMatch(grid, art);
    const setScale = better ? `, or ${isBare ? `pass --scale ${better}` : `set "scale": ${better}`}` : '';
    const message =
      `The mask is ${grid.width}×${grid.height} px${scaled} but its art, ${art.file}, is ${art.width}×${art.height}, ` +
      `so walls will not lie where they are drawn. Export both at one size${setScale}.`;
    yield { severity: 'error', file, map: name, message };
  }
}

import { levelsOf, parseColor, type Rgba, TRANSPARENT } from '../palette/color.js';
import type { Surface } from '../palette/surface.js';

const DARK: Rgba = 0xff383030;
const LIGHT: Rgba = 0xffffffff;
/** For a surface with no visible colour of its own. */
const STAND_IN: Rgba = 0xff808080;
/** A wall any brighter would pass for floor, and is drawn dark. */
const PALE = 200;

/** Whether a dot is drawn in full ink. It is told if the dot is on its patch's rim, and on the upper rim. */
type Pattern = (x: number, y: number, isRim: boolean, isTop: boolean) => boolean;

/** How the overlay, the play page and the validator's pictures all draw a surface. */
export interface Look {
  ink: Rgba;
  /** Stands out from `ink`: a line of it round a patch shows the patch on art of its own colour. */
  halo: Rgba;
  /** Where several surfaces share a dot, the highest shows. Plain floor is 0. */
  rank: number;
  isInked: Pattern;
  /** Whether the dots that are not inked are tinted. */
  isFilled: boolean;
}

const OUTLINED: Pattern = (_x, _y, isRim) => isRim;
const DASHED: Pattern = (x, y, isRim) => isRim && ((x + y) & 7) < 4;
const CROSSED: Pattern = (x, y, isRim) => isRim || ((x + y) & 7) === 0 || ((x - y) & 7) === 0;
const COMBED: Pattern = (x, _y, _isRim, isTop) => isTop || (x & 3) === 0;
const RUNGED: Pattern = (_x, y, isRim) => isRim || (y & 7) < 2;

export function lookOf({ kind, color, speed, blocks }: Surface): Look {
  const stops = blocks.length > 0;
  const rank = stops ? 3 : kind !== 'walkable' ? 2 : Number(speed !== 1);
  const own = (color && parseColor(color)) || TRANSPARENT;
  const [red, green, blue] = levelsOf(own);
  const isLost = own === TRANSPARENT || Math.min(red, green, blue) > PALE;
  const ink = stops && isLost ? DARK : own === TRANSPARENT ? (rank > 0 ? STAND_IN : LIGHT) : own | 0xff000000;
  const patterns: Partial<Record<Surface['kind'], Pattern>> = {
    door: stops ? CROSSED : DASHED,
    platform: COMBED,
    ladder: RUNGED,
  };
  return {
    ink,
    halo: isBright(ink) ? DARK : LIGHT,
    rank,
    isInked: patterns[kind] ?? OUTLINED,
    isFilled: !patterns[kind] || (kind === 'door' && stops),
  };
}

function isBright(color: Rgba): boolean {
  const [red, green, blue] = levelsOf(color);
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}

import { quote } from '../core/errors.js';
import { percent } from '../core/percent.js';
import { coverageOf } from '../mask/coverage.js';
import type { Mask } from '../mask/mask.js';
import { formatColor, type Rgba } from '../palette/color.js';
import { type CompiledPalette, nearestSwatch } from '../palette/compile.js';
import type { MisreadWalls } from './misread-walls.js';
import { paletteFlag } from './palette-flag.js';
import type { UnknownColor } from './unknown.js';

/** Where the user would give a palette: in a call's options, in a world file, or on the command line. */
export type PalettePlace = 'option' | 'world' | 'flag';

const MAX_UNKNOWN_COLORS = 8;

type Proposal = Map<string, Rgba[]>;

const asJson = (palette: Proposal): string =>
  JSON.stringify(Object.fromEntries(Array.from(palette, ([name, colors]) => [name, colors.map(formatColor)])));

const HOW_TO_GIVE: Record<PalettePlace, (palette: Proposal) => string> = {
  option: (palette) => `pass the option palette: ${asJson(palette)}`,
  world: (palette) => `give this map "palette": ${asJson(palette)}`,
  flag: (palette) => `pass ${paletteFlag(palette)}`,
};

const HOW_TO_KEEP: Record<PalettePlace, string> = {
  option: 'If that is meant, pass defaultPalette as the palette.',
  world: 'If that is meant, turn "no-walls" off under "rules".',
  flag: 'If that is meant, pass a palette that lists its colours as they are meant.',
};

/** Says what a mask's colours are read as by default, and gives the palette that makes walls of them. */
export function adviseWalls(
  walls: readonly MisreadWalls[],
  reading: { mask: Mask; palette: CompiledPalette; unknownColors: readonly UnknownColor[] },
  place: PalettePlace,
): string {
  const { mask, palette, unknownColors } = reading;
  const wallColors = walls.flatMap(({ colors }) => colors);
  const present = new Set(['obstacle', 'walkable', ...coverageOf(mask).map(({ surface }) => surface.name)]);
  const others = [
    ...palette.swatches,
    ...unknownColors.slice(0, MAX_UNKNOWN_COLORS).map(({ color }) => ({ ...nearestSwatch(palette, color), color })),
  ];
  // A given palette is the whole palette, so it must keep everything else on the mask.
  const proposed: Proposal = new Map([['obstacle', wallColors]]);
  for (const { color, surface } of others) {
    const { name } = palette.surfaces[surface];
    if (!present.has(name) || wallColors.includes(color)) continue;
    proposed.set(name, [...(proposed.get(name) ?? []), color]);
  }
  const readings = walls.map(
    ({ colors, fraction, readAs }) =>
      `${percent(fraction)} of it is ${colors.map(formatColor).join(' or ')}, which is read as ${quote(readAs)}.`,
  );
  return (
    `This map has no walls to speak of. ${readings.join(' ')} ${HOW_TO_KEEP[place]} ` +
    `To make walls of that paint, ${HOW_TO_GIVE[place](proposed)}`
  );
}

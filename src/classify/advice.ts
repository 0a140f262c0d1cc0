import { groupBy } from '../core/collections.js';
import { quote } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { percent } from '../core/percent.js';
import { coverageOf } from '../mask/coverage.js';
import type { Mask } from '../mask/mask.js';
import { formatColor, nearestInColor } from '../palette/color.js';
import type { CompiledPalette, Swatch } from '../palette/compile.js';
import { BUILT_IN } from '../palette/definition.js';
import type { MisreadWalls } from './misread-walls.js';
import { paletteFlag } from './palette-flag.js';
import type { UnknownColor } from './unknown.js';

/** Where the user would give a palette: in a call's options, in a world file, or on the command line. */
export type PalettePlace = 'option' | 'world' | 'flag';

const MAX_UNKNOWN_COLORS = 8;

/** The colours of each surface, by its name. */
type Proposal = Record<string, string[]>;

const HOW_TO_GIVE: Record<PalettePlace, (palette: Proposal) => string> = {
  option: (palette) => `pass the option palette: ${JSON.stringify(palette)}`,
  world: (palette) => `give this map "palette": ${JSON.stringify(palette)}`,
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
  const unknown = unknownColors.slice(0, MAX_UNKNOWN_COLORS);
  // A given palette is the whole palette, so it must keep everything else on the mask.
  const kept = [
    ...palette.swatches,
    ...unknown.map(({ color }) => ({ ...nearestInColor(color, palette.swatches), color })),
  ].filter(({ color, surface }) => present.has(palette.surfaces[surface].name) && !wallColors.includes(color));
  const surface = palette.indexOf('obstacle');
  const proposed = propose(palette, [...wallColors.map((color) => ({ color, surface })), ...kept]);
  const readings = walls.map(
    ({ colors, fraction, readAs }) =>
      `${percent(fraction)} of it is ${colors.map(formatColor).join(' or ')}, which is read as ${quote(readAs)}.`,
  );
  return (
    `This map has no walls to speak of. ${readings.join(' ')} ${HOW_TO_KEEP[place]} ` +
    `To make walls of that paint, ${HOW_TO_GIVE[place](proposed)}`
  );
}

/** With `asFlag`, its advice is a whole `--palette` option, which only a palette of names and colours fits in. */
export function describeUnknown(
  unknown: UnknownColor,
  palette: CompiledPalette,
  scale: number,
  asFlag: boolean,
): Finding {
  const { swatches, surfaces } = palette;
  const { color, count } = unknown;
  const [x, y] = [unknown.x * scale, unknown.y * scale];
  const { surface } = nearestInColor(color, palette.swatches);
  const { name, kind } = surfaces[surface];
  const accepted = propose(palette, [...swatches, { color, surface }]);
  const colors = JSON.stringify(accepted[name]);
  const entry = `${quote(name)}: ${BUILT_IN.has(name) ? colors : `{ "color": ${colors}, "kind": "${kind}" }`}`;
  const message =
    `${formatColor(color)} is not in the palette: ${count} px, as at (${x}, ${y}). ` +
    `The nearest surface is ${quote(name)}. Repaint it, give it a surface of its own, mark a surface "other", ` +
    `or accept it with ${asFlag ? paletteFlag(accepted) : entry}`;
  return { rule: 'unknown-color', severity: 'error', message, x, y };
}

function propose({ surfaces }: CompiledPalette, swatches: readonly Omit<Swatch, 'tolerance'>[]): Proposal {
  const groups = [...groupBy(swatches, ({ surface }) => surfaces[surface].name)];
  return Object.fromEntries(groups.map(([name, own]) => [name, own.map(({ color }) => formatColor(color))]));
}

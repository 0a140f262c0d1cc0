import { quote } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { colorDistance, formatColor, type Rgba } from '../palette/color.js';
import { type CompiledPalette, DEFAULT_TOLERANCE, nearestSwatch } from '../palette/compile.js';
import { BUILT_IN } from '../palette/definition.js';
import { paletteFlag } from './palette-flag.js';
import { colorAt, type Raster } from './raster.js';

const MAX_LISTED_COLORS = 100;

/** A colour that the palette lacks, with one of its pixels. */
export interface UnknownColor {
  color: Rgba;
  count: number;
  x: number;
  y: number;
}

/** The main colours of unknown patches, without the blends on their rims. */
export class UnknownColors {
  readonly colors: Map<Rgba, UnknownColor> = new Map();

  constructor(private readonly raster: Raster) {}

  list(x: number, y: number): void {
    const { colors, raster } = this;
    const color = colorAt(raster, x, y);
    if (colors.has(color) || colors.size >= MAX_LISTED_COLORS) return;
    if (raster.lossy && [...colors.keys()].some((listed) => colorDistance(listed, color) < DEFAULT_TOLERANCE)) return;
    colors.set(color, { color, count: 0, x, y });
  }

  count(x: number, y: number, pixels: number): void {
    const listed = this.colors.get(colorAt(this.raster, x, y));
    if (listed) listed.count += pixels;
  }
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
  const { surface } = nearestSwatch(palette, color);
  const { name, kind } = surfaces[surface];
  const accepted = new Map<string, Rgba[]>();
  for (const swatch of [...swatches, { color, surface }]) {
    const owner = surfaces[swatch.surface].name;
    accepted.set(owner, [...(accepted.get(owner) ?? []), swatch.color]);
  }
  const colors = JSON.stringify(accepted.get(name)?.map(formatColor));
  const entry = `${quote(name)}: ${BUILT_IN.has(name) ? colors : `{ "color": ${colors}, "kind": "${kind}" }`}`;
  const message =
    `${formatColor(color)} is not in the palette: ${count} px, as at (${x}, ${y}). ` +
    `The nearest surface is ${quote(name)}. Repaint it, give it a surface of its own, mark a surface "other", ` +
    `or accept it with ${asFlag ? paletteFlag(accepted) : entry}`;
  return { rule: 'unknown-color', severity: 'error', message, x, y };
}

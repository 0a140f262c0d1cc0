import { quote } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { colorDistance, formatColor, type Rgba } from '../palette/color.js';
import { type CompiledPalette, DEFAULT_TOLERANCE, nearestSwatch } from '../palette/compile.js';
import { BUILT_IN } from '../palette/definition.js';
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

export function describeUnknown(unknown: UnknownColor, palette: CompiledPalette, scale: number): Finding {
  const { swatches, surfaces } = palette;
  const { color, count } = unknown;
  const [x, y] = [unknown.x * scale, unknown.y * scale];
  const { surface } = nearestSwatch(palette, color);
  const name = quote(surfaces[surface].name);
  const accepted = [...swatches.filter((swatch) => swatch.surface === surface), unknown];
  const colors = JSON.stringify(accepted.map((one) => formatColor(one.color)));
  const line = BUILT_IN.has(surfaces[surface].name)
    ? colors
    : `{ "color": ${colors}, "kind": "${surfaces[surface].kind}" }`;
  const message =
    `${formatColor(color)} is not in the palette: ${count} px, as at (${x}, ${y}). The nearest surface is ${name}. ` +
    `Repaint it, give it a surface of its own, mark a surface "other", or accept it with ${name}: ${line}`;
  return { rule: 'unknown-color', severity: 'error', message, x, y };
}

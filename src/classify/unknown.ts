import { colorDistance, type Rgba } from '../palette/color.js';
import { DEFAULT_TOLERANCE } from '../palette/compile.js';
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

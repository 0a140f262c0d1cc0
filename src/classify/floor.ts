import { colorDistance, liesBetween, type Rgba } from '../palette/color.js';
import { type CompiledPalette, DEFAULT_TOLERANCE, TIGHT_TOLERANCE } from '../palette/compile.js';
import { colorAt, type Raster } from './raster.js';

const SAMPLES = 1000;
/** Steps of the golden ratio spread samples evenly. */
const GOLDEN = 0.618034;
const PLAIN_FRACTION = 0.9;

/**
 * Where `other` is one plain colour and not art, makes that colour a swatch, so that soft edges and thin walls on it
 * are understood. A tolerance of 0 asks for exact colours only, and gets them.
 */
export function withPlainFloor(raster: Raster, palette: CompiledPalette): CompiledPalette {
  const { swatches, other } = palette;
  if (!other || swatches.some(({ tolerance }) => tolerance === 0)) return palette;
  const isNear = (a: Rgba, b: Rgba): boolean => colorDistance(a, b) < DEFAULT_TOLERANCE;
  const tolerance = raster.lossy ? DEFAULT_TOLERANCE : TIGHT_TOLERANCE;
  const samples: Rgba[] = [];
  const flat: Rgba[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const x = Math.floor(((i * GOLDEN) % 1) * raster.width);
    const y = Math.floor((i / SAMPLES) * raster.height);
    const sample = colorAt(raster, x, y);
    if (swatches.some((swatch) => isNear(sample, swatch.color))) continue;
    samples.push(sample);
    const isSame = (color: Rgba): boolean => colorDistance(color, sample) <= tolerance / 2;
    if (x > 3 && y > 3 && isSame(colorAt(raster, x - 4, y)) && isSame(colorAt(raster, x, y - 4))) flat.push(sample);
  }
  if (flat.length < Math.max(SAMPLES / 20, samples.length / 3)) return palette;
  const color = flat.sort()[flat.length >> 1];
  const plain = samples.filter(
    (sample) => isNear(sample, color) || swatches.some((swatch) => liesBetween(color, sample, swatch.color)),
  );
  if (plain.length < samples.length * PLAIN_FRACTION) return palette;
  return { ...palette, swatches: [...swatches, { color, surface: other, tolerance }] };
}

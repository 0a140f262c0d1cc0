import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { loadMask } from '../../src/load/load-mask.js';
import { defaultPalette } from '../../src/palette/palette.js';
import {
  everyPair,
  inventedPixels,
  leaks,
  midwayPalette,
  opaqueColors,
  render,
  toPixels,
} from '../support/soft-masks.js';

const copies = {
  'anti-aliased': (_, smooth) => sharp(smooth).png(),
  blurred: (crisp) => sharp(crisp).blur(1).png(),
  indexed: (_, smooth) => sharp(smooth).png({ palette: true, effort: 1 }),
  '16-bit': (_, smooth) => sharp(smooth).toColourspace('rgb16').png(),
  JPEG: (crisp) => sharp(crisp).jpeg({ quality: 80 }),
  WebP: (crisp) => sharp(crisp).webp({ quality: 80, effort: 1 }),
};
const isLossy = (kind) => kind === 'JPEG' || kind === 'WebP';

describe.each([
  ['the default colours', defaultPalette],
  ['orange and grey too', midwayPalette],
])('every colour meeting every other, with %s', async (_, palette) => {
  const colors = opaqueColors(palette);
  const [shapes, size] = [everyPair(colors, 61, 1), colors.length * 61];
  const [crisp, smooth] = [await render(shapes, size, { crisp: true }), await render(shapes, size)];
  const truth = await loadMask(crisp, { palette });
  const allowed = (25 * size * size) / 1e6;

  test.each(Object.keys(copies))('a copy that is %s invents no surface', async (kind) => {
    const mask = await loadMask(await copies[kind](crisp, smooth).toBuffer(), { palette });
    expect(inventedPixels(mask, truth).length).toBeLessThanOrEqual(isLossy(kind) ? allowed : 0);
  });

  test('nor do a JPEG’s bare pixels', async () => {
    const mask = createMask(await toPixels(await copies.JPEG(crisp).toBuffer()), { palette });
    expect(inventedPixels(mask, truth).length).toBeLessThanOrEqual(allowed);
  });
});

describe.each([
  ['obstacle', '#000', '#fff', midwayPalette],
  ['obstacle', '#000', '#0f0', defaultPalette],
  ['obstacle', '#000', 'none', defaultPalette],
  ['air-barrier', '#00f', '#fff', defaultPalette],
  ['full-barrier', '#800080', '#fff', defaultPalette],
  ['obstacle', '#000', '#dca', { obstacle: '#000', walkable: 'other' }],
])('a thin %s in %s on %s', (wall, color, floor, palette) => {
  const kinds = ['anti-aliased', 'blurred', ...(floor === 'none' ? [] : ['JPEG', 'WebP'])];
  test.each(kinds)('stays watertight at any angle when %s', async (kind) => {
    const stroke = `fill="none" stroke="${color}" stroke-width="${kind === 'anti-aliased' ? 1 : 2}"`;
    const squares = [0, 1, 7, 18, 30, 45].map(
      (angle) => `<rect x="20.1" y="20.1" width="56" height="56" transform="rotate(${angle} 48 48)" ${stroke}/>`,
    );
    for (const shape of [...squares, `<circle cx="48.3" cy="48" r="40" ${stroke}/>`]) {
      const [crisp, smooth] = [await render(shape, 96, { crisp: true, floor }), await render(shape, 96, { floor })];
      const mask = await loadMask(await copies[kind](crisp, smooth).toBuffer(), { palette });
      expect(leaks(mask, wall), shape).toBe(false);
    }
  });
});

import { invalidArgument } from '../core/errors.js';
import type { TileMap } from '../tiles/tile-map.js';
import { type Context, toImageSource, visibleBounds } from './images.js';

/** Draws the tiles that the canvas shows under the context's transform. */
export function drawTileMap(context: Context, map: Pick<TileMap, 'forEachTile'>): void {
  if (typeof map?.forEachTile !== 'function') throw invalidArgument('map', map, 'a tile map that has loaded');
  const view = context.getTransform();
  const { left, top, right, bottom } = visibleBounds(context);
  if (!Number.isFinite(left + top + right + bottom)) return;
  const bounds = { left: Math.floor(left), top: Math.floor(top), right: Math.ceil(right), bottom: Math.ceil(bottom) };
  const { globalAlpha } = context;
  context.save();
  map.forEachTile(({ image, source }, [a, b, c, d, e, f], opacity) => {
    const { width, height } = source;
    const x = view.a * e + view.c * f + view.e;
    const y = view.b * e + view.d * f + view.f;
    const acrossX = (view.a * a + view.c * b) * width;
    const acrossY = (view.b * a + view.d * b) * width;
    const downX = (view.a * c + view.c * d) * height;
    const downY = (view.b * c + view.d * d) * height;
    // Unturned tiles get their corners on whole canvas pixels, or seams show at a fractional scroll or zoom.
    const snap = (acrossY === 0 && downX === 0) || (acrossX === 0 && downY === 0) ? toWhole : Number;
    const [originX, originY] = [snap(x), snap(y)];
    context.setTransform(
      (snap(x + acrossX) - originX) / width,
      (snap(y + acrossY) - originY) / width,
      (snap(x + downX) - originX) / height,
      (snap(y + downY) - originY) / height,
      originX,
      originY,
    );
    context.globalAlpha = globalAlpha * opacity;
    context.drawImage(toImageSource(image), source.left, source.top, width, height, 0, 0, width, height);
  }, bounds);
  context.restore();
}

/** Rounds, a little off the half, so that two sums for one edge never round apart. */
function toWhole(value: number): number {
  return Math.round(value + 1e-4);
}

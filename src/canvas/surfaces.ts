import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { type Rgba, TRANSPARENT } from '../palette/color.js';
import { OUTSIDE } from '../palette/surface.js';
import { Dots } from './dots.js';
import { type Context, upload, visibleBounds } from './images.js';
import { type Look, lookOf } from './look.js';

const CHUNK = 256;
/** Above this many, the chunks that are out of view are dropped. */
const KEPT_CHUNKS = 128;
const FILL_ALPHA = 110;
const FAINT_ALPHA = 24;

const caches = new WeakMap<Mask, { revision: number; chunks: Map<string, OffscreenCanvas> }>();

/** Tints what is not plain floor. Only the part in view is rendered, and no finer than the canvas shows it. */
export function drawSurfaces(context: Context, mask: Mask): void {
  const { grid, scale } = mask;
  const view = visibleBounds(context);
  const { a, b } = context.getTransform();
  const pixelsPerDot = 1 / Math.hypot(a, b) / scale;
  if (!Number.isFinite(pixelsPerDot)) return;
  // Rounded up, because shrinking a chunk would drop some of its rows, and thin walls with them.
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(pixelsPerDot) - 1e-6));
  const size = CHUNK * step * scale;
  const cache = caches.get(mask);
  const kept = cache?.revision === grid.revision ? cache.chunks : new Map<string, OffscreenCanvas>();
  const chunks = kept.size > KEPT_CHUNKS ? new Map<string, OffscreenCanvas>() : kept;
  for (let row = Math.max(0, Math.floor(view.top / size)); row * size < Math.min(view.bottom, mask.height); row++) {
    const end = Math.min(view.right, mask.width);
    for (let column = Math.max(0, Math.floor(view.left / size)); column * size < end; column++) {
      const key = `${step},${column},${row}`;
      const chunk =
        kept.get(key) ?? renderChunk(grid, mask.palette.surfaces.map(lookOf), column * CHUNK, row * CHUNK, step);
      chunks.set(key, chunk);
      context.drawImage(chunk, column * size, row * size, size, size);
    }
  }
  caches.set(mask, { revision: grid.revision, chunks });
}

function renderChunk(grid: Grid, looks: readonly Look[], left: number, top: number, size: number): OffscreenCanvas {
  const dots = new Dots(grid, looks, { left: left * size, top: top * size, size, width: CHUNK, height: CHUNK });
  const data = new Uint8Array(CHUNK * CHUNK * 4);
  const words = new DataView(data.buffer);
  const colorAt = (i: number, j: number): Rgba => {
    const surface = dots.at(i, j);
    if (surface === OUTSIDE) return TRANSPARENT;
    const { rank, ink, isFilled } = looks[surface];
    if (rank === 0) return dots.haloAt(i, j) ?? TRANSPARENT;
    return dots.isInked(i, j) ? ink : (ink & 0xffffff) | ((isFilled ? FILL_ALPHA : FAINT_ALPHA) << 24);
  };
  for (let j = 0; j < CHUNK; j++) {
    for (let i = 0; i < CHUNK; i++) words.setUint32((j * CHUNK + i) * 4, colorAt(i, j), true);
  }
  return upload({ width: CHUNK, height: CHUNK, data });
}

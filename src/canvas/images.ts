import { remember } from '../core/collections.js';
import { invalidArgument } from '../core/errors.js';
import { type Bounds, boundsAround, type Pixels } from '../core/shapes.js';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
export type Drawable = CanvasImageSource | Pixels;

const uploaded = new WeakMap<Pixels, OffscreenCanvas>();

/** Something that `drawImage` takes. RGBA pixels are copied to a canvas once. */
export function toImageSource(image: Drawable): CanvasImageSource {
  if (typeof image !== 'object' || image === null) throw invalidArgument('image', image, 'an image that has loaded');
  return 'data' in image ? remember(uploaded, image, () => upload(image)) : image;
}

export function upload({ width, height, data }: Pixels): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return canvas;
}

/** What the canvas shows of the map, under the context's transform. */
export function visibleBounds(context: Context): Bounds {
  const { width, height } = context.canvas;
  const inverse = context.getTransform().inverse();
  const corners = [0, width].flatMap((x) => [0, height].map((y) => inverse.transformPoint({ x, y })));
  return boundsAround(corners);
}

import {
  createAnimation,
  createSheet,
  createSilhouette,
  type Frame,
  type Sheet,
  type Silhouette,
} from 'maskmap/sprites';
import { maps } from './level.js';

/** Map pixels to a pixel of a sprite. */
export const POSE = { scale: 2 };

/** A sprite's feet stand on its body. */
const pivot = { x: 0.5, y: 0.85 };

async function loadImage(source: string | URL = ''): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: String(source) });
  await image.decode().catch(() => Promise.reject(new Error(`The picture ${source} did not load.`)));
  return image;
}

/** A silhouette needs only alpha, which a canvas keeps, so the page can do without `loadSheet` and its decoder. */
async function readSheet(source: URL, frameWidth: number, frameHeight: number): Promise<Sheet> {
  const image = await loadImage(source);
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return createSheet(context.getImageData(0, 0, image.width, image.height), { frameWidth, frameHeight, pivot });
}

const [things, bird, heroSheet, pictures] = await Promise.all([
  readSheet(new URL('./things.png', import.meta.url), 16, 16),
  readSheet(new URL('./mount.png', import.meta.url), 40, 32),
  readSheet(new URL('../../masks/hero.png', import.meta.url), 16, 18),
  Promise.all(Object.entries(maps).map(async ([name, { image }]) => [name, await loadImage(image)] as const)),
]);

export { heroSheet };

/** Each map's picture, by the map's name. */
export const art = Object.fromEntries(pictures);

export const props = { crate: things.frame(1, 3), bars: things.frame(2, 3) };

export const animations = {
  slime: createAnimation(things.frames.slice(0, 4), { frameDuration: 0.14 }),
  biter: createAnimation(things.frames.slice(4, 8), { frameDuration: 0.09 }),
  key: createAnimation(things.frames.slice(8, 12), { frameDuration: 0.2 }),
  crown: createAnimation([things.frame(0, 3)]),
  perched: createAnimation([bird.frame(0)]),
  flying: createAnimation(bird.frames.slice(1), { frameDuration: 0.11 }),
};

const frames = [...heroSheet.frames, ...things.frames];
const silhouettes = new Map(frames.map((frame) => [frame, createSilhouette(frame, POSE)]));

export function silhouetteOf(frame: Frame): Silhouette {
  return silhouettes.get(frame) as Silhouette;
}

import { invalidArgument } from '../core/errors.js';
import type { Rect, Size } from '../core/rects.js';
import type { Pixels } from '../core/shapes.js';

/** One picture of a sprite. `width` and `height` are its size before it was trimmed or rotated for packing. */
export interface Frame<Image = Pixels> extends Readonly<Size> {
  readonly name: string;
  readonly image: Image;
  /** Where its pixels lie in `image`, as they are stored. */
  readonly source: Readonly<Rect>;
  /** Whether they are stored a quarter turn clockwise. */
  readonly rotated: boolean;
  /** Where they go in the untrimmed frame. */
  readonly trim: Readonly<Rect>;
  /** The point that is put at the sprite's position, as fractions of `width` and `height`. */
  readonly pivot: { readonly x: number; readonly y: number };
  /** In seconds. */
  readonly duration: number;
}

/** How a frame is laid on the map. Both act about its pivot. */
export interface FramePose {
  scale?: number;
  flipX?: boolean;
}

export const DEFAULT_DURATION = 0.1;
export const CENTRE: Frame['pivot'] = Object.freeze({ x: 0.5, y: 0.5 });
/** The most frames in a sheet, an atlas, or all of an atlas's animations together. */
export const MAX_FRAMES = 262_144;

export function checkFrame(frame: Frame<unknown>): void {
  if (!frame?.source) throw invalidArgument('frame', frame, 'a frame of a sheet, an atlas or an animation');
}

export function requirePositive(field: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw invalidArgument(field, value, 'a number above 0');
}

export function requireWhole(field: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw invalidArgument(field, value, `a whole number from ${least} to ${most}`);
}

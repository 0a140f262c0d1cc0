import { invalidArgument, MaskmapError } from '../core/errors.js';
import { cutSheet, type Size } from '../core/rects.js';
import { checkPoint, type Pixels, type Point } from '../core/shapes.js';
import { loadPixels } from '../load/image.js';
import type { Source } from '../load/source.js';
import { CENTRE, DEFAULT_DURATION, type Frame, MAX_FRAMES, requireWhole } from './frame.js';

export interface SheetOptions {
  frameWidth: number;
  frameHeight: number;
  /** Pixels before the first column and row. */
  margin?: number;
  /** Pixels between frames. */
  spacing?: number;
  /** As fractions of a frame's size. The default is the centre. */
  pivot?: Point;
}

/** An image cut into equal frames. */
export interface Sheet<Image = Pixels> {
  readonly columns: number;
  readonly rows: number;
  /** Row by row. */
  readonly frames: readonly Frame<Image>[];
  frame(column: number, row?: number): Frame<Image>;
}

export async function loadSheet(source: Source, options: SheetOptions): Promise<Sheet> {
  return createSheet<Pixels>(await loadPixels(source), options);
}

/** Cuts up anything that has a size: RGBA pixels, a loaded `<img>`, a canvas or an engine's texture. */
export function createSheet<Image extends Size>(image: Image, options: SheetOptions): Sheet<Image> {
  if (!(image?.width > 0 && image.height > 0)) throw invalidArgument('image', image, 'an image that has loaded');
  const { frameWidth: width, frameHeight: height, margin = 0, spacing = 0, pivot = CENTRE } = { ...options };
  requireWhole('margin', margin, 0, Math.min(image.width, image.height) - 1);
  requireWhole('spacing', spacing, 0, Math.max(image.width, image.height));
  requireWhole('frameWidth', width, 1, image.width - margin);
  requireWhole('frameHeight', height, 1, image.height - margin);
  checkPoint('pivot', pivot);
  const { columns, rows, source: sourceOf } = cutSheet(image, { width, height, margin, spacing });
  if (columns * rows > MAX_FRAMES) {
    throw new MaskmapError('too-large', `The sheet has ${columns * rows} frames. The limit is ${MAX_FRAMES}.`);
  }
  const trim = { left: 0, top: 0, width, height };
  const frames = Array.from({ length: columns * rows }, (_, i): Frame<Image> => {
    const source = sourceOf(i);
    return { name: String(i), image, width, height, source, rotated: false, trim, pivot, duration: DEFAULT_DURATION };
  });
  return {
    columns,
    rows,
    frames,
    frame(column, row = 0) {
      requireWhole('column', column, 0, columns - 1);
      requireWhole('row', row, 0, rows - 1);
      return frames[row * columns + column];
    },
  };
}

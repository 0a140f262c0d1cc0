import type { Bounds, Point } from './shapes.js';

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  left: number;
  top: number;
}

/** How an image is cut into tiles or frames of one size. */
export interface Cutting extends Size {
  margin: number;
  spacing: number;
}

export interface CutSheet {
  columns: number;
  rows: number;
  /** They are numbered row by row. */
  source(index: number): Rect;
}

/** The whole tiles or frames of an image. */
export function cutSheet(image: Size, { width, height, margin, spacing }: Cutting): CutSheet {
  const fitting = (side: number, piece: number): number =>
    Math.max(0, Math.floor((side - margin + spacing) / (piece + spacing)));
  const [columns, rows] = [fitting(image.width, width), fitting(image.height, height)];
  const source = (index: number): Rect => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return { left: margin + column * (width + spacing), top: margin + row * (height + spacing), width, height };
  };
  return { columns, rows, source };
}

export function middleOf({ width, height }: Size): Point {
  return { x: width / 2, y: height / 2 };
}

export function scaled({ left, top, right, bottom }: Bounds, factor: number): Bounds {
  return { left: left * factor, top: top * factor, right: right * factor, bottom: bottom * factor };
}

/** With a margin on each side. */
export function grown({ left, top, right, bottom }: Bounds, x: number, y: number = x): Bounds {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export function clipped({ left, top, right, bottom }: Bounds, { width, height }: Size): Bounds {
  return {
    left: Math.max(0, left),
    top: Math.max(0, top),
    right: Math.min(width, right),
    bottom: Math.min(height, bottom),
  };
}

/** Its edges count. */
export function contains({ left, top, right, bottom }: Bounds, { x, y }: Point): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** Whether two share any area once the first is moved by `x`, `y`. */
export function meets({ left, top, right, bottom }: Bounds, other: Bounds, x = 0, y = 0): boolean {
  return left + x < other.right && right + x > other.left && top + y < other.bottom && bottom + y > other.top;
}

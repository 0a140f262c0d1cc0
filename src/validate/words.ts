import { type BodyShape, type Point, turningRadius } from '../core/shapes.js';

const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]|#(?=#\[)/gu;

/** One line that neither a terminal nor a CI runner (which obeys `##[…]` anywhere) can take for a command. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export function rounded(value: number): number {
  return Number(value.toFixed(1));
}

export function placeName({ x, y }: Point): string {
  return `${rounded(x)}, ${rounded(y)}`;
}

/** A body's width and height in map pixels. */
export function sizeOf(shape: BodyShape): [width: number, height: number] {
  const { width = 0, height = 0 } = shape;
  const radius = turningRadius(shape);
  return radius === undefined ? [width, height] : [2 * radius, 2 * radius];
}

export function sizeName(shape: BodyShape): string {
  const [width, height] = sizeOf(shape).map(rounded);
  if (shape.axis) return `${rounded(2 * (shape.radius ?? 0))}×${height} px`;
  if (width === 0) return 'a point';
  return shape.radius === undefined ? `${width}×${height} px` : `${width} px wide`;
}

import type { Point } from '../core/shapes.js';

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

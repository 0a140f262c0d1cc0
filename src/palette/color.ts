import cssColors from 'color-name';

/** A pixel's four bytes read as one little-endian integer: red lowest, alpha highest. */
export type Rgba = number;

export const TRANSPARENT: Rgba = 0;

/** Reads a colour as people type it. Undefined when it is none. */
export function parseColor(text: string): Rgba | undefined {
  const typed = text.trim().toLowerCase();
  if (typed === 'transparent') return TRANSPARENT;
  const [red, green, blue, alpha = 255] = channelsOf(typed);
  if (![red, green, blue, alpha].every((level) => level >= 0 && level <= 255)) return undefined;
  return alpha ? red | (green << 8) | (blue << 16) | (alpha << 24) : TRANSPARENT;
}

function channelsOf(typed: string): readonly number[] {
  if (Object.hasOwn(cssColors, typed)) return cssColors[typed as keyof typeof cssColors];
  // Paint programs copy a colour without its "#".
  const hex = /^(?:#|0x)?((?:[\da-f]{2}){3,4})$/.exec(
    /^#...$|^#....$/.test(typed) ? typed.replace(/\w/g, '$&$&') : typed,
  );
  if (hex) return (hex[1].match(/../g) as string[]).map((pair) => Number.parseInt(pair, 16));
  const parts = /^rgba?\((.*)\)$/.exec(typed)?.[1].match(/[^\s,/]+/g) ?? [];
  if (parts.length > 4) return [];
  return parts.map((part, i) =>
    Math.round(part.endsWith('%') ? (+part.slice(0, -1) * 255) / 100 : +part * (i > 2 ? 255 : 1)),
  );
}

/** `#rrggbb`, `#rrggbbaa` when partly transparent, or `transparent`. */
export function formatColor(color: Rgba): string {
  if (color >>> 24 === 0) return 'transparent';
  const shifts = color >> 24 === -1 ? [0, 8, 16] : [0, 8, 16, 24];
  return `#${shifts.map((shift) => ((color >> shift) & 255).toString(16).padStart(2, '0')).join('')}`;
}

/** What `tolerance` measures: the straight-line distance in red, green, blue and alpha, with colour scaled by alpha. */
export function colorDistance(a: Rgba, b: Rgba): number {
  const alphaA = a >>> 24;
  const alphaB = b >>> 24;
  let sum = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const difference = ((a >> shift) & 255) * alphaA - ((b >> shift) & 255) * alphaB;
    sum += difference * difference;
  }
  return Math.sqrt(sum / (255 * 255) + (alphaA - alphaB) * (alphaA - alphaB));
}

export function nearestInColor<Choice extends { color: Rgba }>(color: Rgba, choices: readonly Choice[]): Choice {
  return choices.reduce((a, b) => (colorDistance(color, b.color) < colorDistance(color, a.color) ? b : a));
}

/** Whether `color` could be a mix of `a` and `b`. */
export function liesBetween(a: Rgba, color: Rgba, b: Rgba): boolean {
  return colorDistance(a, color) + colorDistance(color, b) < colorDistance(a, b) + 1;
}

/** Whether the way from `a` to `b` through `color` turns by less than about 40°: `liesBetween`, for noisy colours. */
export function isOnTheWay(a: Rgba, color: Rgba, b: Rgba): boolean {
  const first = colorDistance(a, color);
  const second = colorDistance(color, b);
  const whole = colorDistance(a, b);
  return whole * whole > first * first + second * second + 1.5 * first * second;
}

/** Red, green and blue. */
export function levelsOf(color: Rgba): number[] {
  return [color & 255, (color >> 8) & 255, (color >> 16) & 255];
}

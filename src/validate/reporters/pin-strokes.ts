import type { Severity } from '../../core/findings.js';
import type { Point } from '../../core/shapes.js';
import { type Markup, markup } from './markup.js';
import { BADGE, DIGIT_PITCH, type Pin, RING, SWATCH } from './pin-layout.js';

export const SEVERITY_COLORS: Record<Severity, string> = { error: '#d81b3c', warning: '#c96a00', info: '#2563c9' };

const WHITE = '#fff';
/** Strokes in a box 5 wide and 10 high, so that numbers show on a machine with no fonts. */
const DIGITS = [
  'M2.5 0Q0 0 0 5T2.5 10T5 5T2.5 0',
  'M.8 2L3 0V10',
  'M0 2Q.5 0 2.5 0Q6.5 .5 4 4.5L0 10H5',
  'M0 1Q5-1.5 4.7 2.5Q4.5 4.6 2 4.7Q5 4.8 5 7.3Q5 11.5 0 9',
  'M4 10V0L-.2 7H5.5',
  'M4.7 0H.6L.3 4.3Q5 3 5 7Q5 11.5 0 9.2',
  'M4.4 .3Q0-1 0 6Q0 10 2.5 10T5 7T2.6 4T0 7',
  'M0 0H5L1.7 10',
  'M2.5 4.7C-.5 4-.5 0 2.5 0S5.5 4 2.5 4.7C-1 5.5-1 10 2.5 10S6 5.5 2.5 4.7',
  'M.6 9.7Q5 11 5 4Q5 0 2.5 0T0 3T2.4 6T5 3',
];

/** An SVG path with its origin at `x`, `y`. The report, the overlay and the play page all draw pins from these. */
export interface Stroke extends Point {
  path: Markup;
  color: string;
  width: number;
  fill?: string;
  dashes?: number[];
  isFrame?: boolean;
}

export function roundedBox(halfWidth: number, halfHeight: number, radius = 0): Markup {
  const [x, y] = [halfWidth - radius, halfHeight - radius];
  const arc = markup`A${radius} ${radius} 0 0 1`;
  return markup`M${-x} ${-halfHeight}H${x}${arc} ${halfWidth} ${-y}V${y}${arc} ${x} ${halfHeight}H${-x}${arc} ${-halfWidth} ${y}V${-y}${arc} ${-x} ${-halfHeight}z`;
}

/** The frame round what a pin is about, and the line to its number. */
export function guidesOf({ frame, label, owner }: Pin): Stroke[] {
  const color = SEVERITY_COLORS[owner.severity];
  const strokes: Stroke[] = [];
  if (frame) {
    const { left, top, right, bottom } = frame;
    const box = { x: left, y: top, path: markup`M0 0H${right - left}V${bottom - top}H0z`, width: 2, isFrame: true };
    strokes.push({ ...box, color: WHITE }, { ...box, color, dashes: [6, 4] });
  }
  if (label)
    strokes.push({
      ...label.from,
      path: markup`M0 0L${label.x - label.from.x} ${label.y - label.from.y}`,
      color,
      width: 2,
    });
  return strokes;
}

export function ringOf({ x, y, radius, swatch, owner }: Pin): Stroke[] {
  if (radius === 0) return [];
  const ring = { x, y, path: roundedBox(radius, radius, radius), color: SEVERITY_COLORS[owner.severity] };
  if (radius < RING) return [{ ...ring, width: 2, fill: swatch }];
  const paint = swatch
    ? [{ x, y, path: roundedBox(SWATCH / 2, SWATCH / 2), color: '#111', width: 1, fill: swatch }]
    : [];
  return [{ ...ring, color: WHITE, width: 5 }, { ...ring, width: 2.5 }, ...paint];
}

export function badgeOf({ label, owner }: Pin): Stroke[] {
  if (!label) return [];
  const { x, y, half } = label;
  const pen = { color: WHITE, width: 1.7 };
  const digits = [...String(owner.number)].map((digit, i, { length }) => {
    return {
      ...pen,
      x: x - 2.5 + (i - (length - 1) / 2) * DIGIT_PITCH,
      y: y - 5,
      path: markup`${DIGITS[Number(digit)]}`,
    };
  });
  return [{ ...pen, x, y, path: roundedBox(half, BADGE, BADGE), fill: SEVERITY_COLORS[owner.severity] }, ...digits];
}

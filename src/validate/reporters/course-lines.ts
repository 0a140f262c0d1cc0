import { clamp } from '../../core/clamp.js';
import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Trails } from '../side-view/trails.js';
import { fallsShort, footOf } from '../side-view/wording.js';
import { rounded } from '../words.js';
import type { Pinned } from './marks.js';
import { type Markup, markup } from './markup.js';
import { SEVERITY_COLORS } from './pin-strokes.js';

export const GROUND_COLOR = '#00beff';
export const JUMP_COLOR = '#0a9f4d';

/** SVG for the ground that a platformer gets to, the jumps between, and, dashed, those that fall short. */
export function drawCourse(trails: Trails | undefined, findings: readonly Pinned[], zoom: number): Markup {
  const draw = (lines: readonly Point[][], color: string, width: number, dashes = 'none'): Markup | undefined => {
    if (lines.length === 0) return undefined;
    const path = lines.map((line) => `M${thin(line, zoom).join('L')}`).join('');
    return markup`<path d="${path}" stroke="#fff" stroke-opacity=".8" stroke-width="${width + 1.5}"/>
      <path d="${path}" stroke="${color}" stroke-width="${width}" stroke-dasharray="${dashes}"/>`;
  };
  const misses = findings.map(({ shortfall, severity }) => {
    if (!fallsShort(shortfall)) return undefined;
    const ends = [shortfall.from, shortfall.to].map((end) => footOf(shortfall.from.ledge.ground, end));
    return draw([ends], SEVERITY_COLORS[severity], 2, '2 4');
  });
  const weight = clamp(2 * zoom, 0.5, 1);
  return markup`<g fill="none" stroke-linecap="round" stroke-linejoin="round">
    ${draw(trails?.jumps ?? [], JUMP_COLOR, 1.5 * weight)}${draw(trails?.ground ?? [], GROUND_COLOR, 3.5 * weight)}${misses}</g>`;
}

/** Coordinates in the picture, about two of its pixels apart. */
function thin(line: readonly Point[], zoom: number): string[] {
  const kept = [line[0]];
  for (const point of line) {
    const last = kept[kept.length - 1];
    if (distanceBetween(point, last) * zoom >= 2 || point === line.at(-1)) kept.push(point);
  }
  return kept.map(({ x, y }) => `${rounded(x * zoom)} ${rounded(y * zoom)}`);
}

import { clamp } from '../../core/clamp.js';
import type { Severity } from '../../core/findings.js';
import { type BodyShape, lengthOf } from '../../core/shapes.js';
import type { Level, LevelMap } from '../level.js';
import type { LevelProblem, Outcome } from '../outcome.js';
import { sizeOf } from '../words.js';
import { type Markup, markup } from './markup.js';
import { BADGE, DIGIT_PITCH, layOutPins, type Marked, type Pin, RING, SWATCH } from './pin-layout.js';

export const SEVERITY_COLORS: Record<Severity, string> = { error: '#d81b3c', warning: '#c96a00', info: '#2563c9' };

const MAX_SPAWNS = 500;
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

/** A finding and the number that every output gives it. */
export interface Numbered extends LevelProblem {
  number: number;
}

export type Pinned = Numbered & Marked;

/** The findings on each map, and under their level those that are on no map that could be read. */
export function numberFindings({ levels, findings }: Outcome): Map<LevelMap | Level, Numbered[]> {
  const groups = new Map<LevelMap | Level, Numbered[]>();
  const maps = new Map(levels.map((level) => [level, new Map(level.maps.map((map) => [map.name, map]))]));
  for (const [index, finding] of findings.entries()) {
    const level = finding.level as Level;
    const owner = maps.get(level)?.get(finding.map as string) ?? level;
    const group = groups.get(owner) ?? [];
    group.push({ ...finding, number: index + 1 });
    groups.set(owner, group);
  }
  return groups;
}

/** A picture of a map: its pixels to a map pixel, and the size of the part that numbers may stand on. */
export interface MarkedPicture {
  zoom: number;
  width: number;
  height: number;
  /** Whether markers lead to the findings' cards. */
  isLinked?: boolean;
}

/** SVG for a map's findings, and for its spawns with the hero's outline on them. Errors end up on top. */
export function drawMarkers(
  map: LevelMap,
  hero: BodyShape,
  findings: readonly Pinned[],
  picture: MarkedPicture,
): Markup {
  const { zoom, width, height, isLinked } = picture;
  const spawns = Object.values(map.spawns)
    .slice(0, MAX_SPAWNS)
    .map(({ x, y, spawn }) => {
      const at = { x: clamp(x * zoom, 0, width), y: clamp(y * zoom, 0, height) };
      return markup`<g transform="translate(${at.x} ${at.y})" fill="#fff" stroke="#111" stroke-width="1.5">
        <title>${spawn}</title>${drawBody(hero, zoom)}<path d="M0-5l5 5-5 5-5-5z"/></g>`;
    });
  const pins = layOutPins(findings, zoom, { left: 0, top: 0, right: width, bottom: height }).reverse();
  const link = ({ number, rule }: Pinned, content: Markup): Markup =>
    isLinked ? markup`<a href="#finding-${number}"><title>${number}. ${rule}</title>${content}</a>` : content;
  const rings = pins.map((pin) => pin.radius > 0 && link(pin.owner, drawRing(pin)));
  const badges = pins.map(
    ({ owner, label }) =>
      label && link(owner, drawBadge(owner.number, label.x, label.y, label.half, SEVERITY_COLORS[owner.severity])),
  );
  return markup`${spawns}${pins.map(drawFrame)}${pins.map(drawLeader)}${rings}${badges}`;
}

/** Every shape is a rectangle with more or less round corners. */
function drawBody(shape: BodyShape, zoom: number): Markup {
  const { radius = 0, axis = { x: 0, y: 0 } } = shape;
  const sides = shape.radius === undefined ? sizeOf(shape) : [2 * (radius + lengthOf(axis)), 2 * radius];
  const [width, height] = sides.map((side) => side * zoom);
  return markup`<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="${radius * zoom}"
    fill-opacity=".5" transform="rotate(${(Math.atan2(axis.y, axis.x) * 180) / Math.PI})"/>`;
}

function drawRing({ x, y, radius, swatch, owner }: Pin<Pinned>): Markup {
  const color = SEVERITY_COLORS[owner.severity];
  const circle = markup`cx="${x}" cy="${y}" r="${radius}"`;
  if (radius < RING)
    return markup`<circle ${circle} fill="${swatch ?? 'none'}" stroke="${color}" stroke-width="2" pointer-events="all"/>`;
  const paint =
    swatch &&
    markup`<rect x="${x - SWATCH / 2}" y="${y - SWATCH / 2}" width="${SWATCH}" height="${SWATCH}" fill="${swatch}" stroke="#111"/>`;
  return markup`<circle ${circle} fill="none" stroke="#fff" stroke-width="5" pointer-events="all"/>
    <circle ${circle} fill="none" stroke="${color}" stroke-width="2.5"/>${paint}`;
}

function drawLeader({ label, owner }: Pin<Pinned>): Markup | undefined {
  if (!label) return undefined;
  const color = SEVERITY_COLORS[owner.severity];
  return markup`<path d="M${label.from.x} ${label.from.y}L${label.x} ${label.y}" stroke="${color}" stroke-width="2"/>`;
}

function drawFrame({ frame, owner }: Pin<Pinned>): Markup | undefined {
  if (!frame) return undefined;
  const { left, top, right, bottom } = frame;
  const box = markup`x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" fill="none"`;
  return markup`<rect ${box} stroke="#fff" stroke-width="2"/>
    <rect ${box} stroke="${SEVERITY_COLORS[owner.severity]}" stroke-width="2" stroke-dasharray="6 4"/>`;
}

function drawBadge(number: number, x: number, y: number, half: number, color: string): Markup {
  const digits = [...String(number)].map(
    (digit, i, all) =>
      markup`<path transform="translate(${x - 2.5 + (i - (all.length - 1) / 2) * DIGIT_PITCH} ${y - 5})" d="${DIGITS[Number(digit)]}"/>`,
  );
  return markup`<g class="badge" stroke="#fff" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round" fill="none">
    <rect x="${x - half}" y="${y - BADGE}" width="${2 * half}" height="${2 * BADGE}" rx="${BADGE}" fill="${color}"/>
    ${digits}</g>`;
}

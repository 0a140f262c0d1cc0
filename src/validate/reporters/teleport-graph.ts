import { groupBy } from '../../core/collections.js';
import { boundsAround, distanceBetween, type Point, pointBetween } from '../../core/shapes.js';
import type { Level, LevelMap } from '../level.js';
import { travellersOf } from '../travellers.js';
import { type Markup, markup } from './markup.js';

const NODE = { width: 132, height: 36 };
const SPACING = 250;
const MARGIN = { x: 190, y: 100 };
/** Maps stand on an ellipse this much wider than high, as their names are. */
const STRETCH = 1.5;
const BEND = 30;
const MAX_LABEL = 18;

/** SVG of a world's maps in a ring, with an arrow for each way between two of them. Undefined when there is none. */
export function drawTeleportGraph(level: Level, anchorOf: (map: LevelMap) => string): Markup | undefined {
  const { maps } = level;
  const radius = maps.length < 2 ? 0 : SPACING / 2 / Math.sin(Math.PI / maps.length);
  const places = new Map(
    maps.map(({ name }, index) => {
      const angle = Math.PI + (2 * Math.PI * index) / maps.length;
      return [name, { x: Math.cos(angle) * radius * STRETCH, y: Math.sin(angle) * radius }];
    }),
  );
  const pads = maps.flatMap(({ layout }) => [...layout.extents.keys()]).filter(({ to }) => to && places.has(to.map));
  const ways = groupBy(pads, ({ map, to }) => JSON.stringify([map, to?.map]));
  if (ways.size === 0 && maps.length < 2) return undefined;

  const [hero] = travellersOf(level);
  const arrows = Array.from(ways.values(), (regions) => {
    const [from, to] = [regions[0].map, regions[0].to?.map].map((name) => places.get(name as string) as Point);
    const isMissed = !(
      hero.maps.has(level.mapsByName.get(regions[0].map) as LevelMap) &&
      regions.some((region) => hero.regions.has(region))
    );
    const kind = `way${isMissed ? ' missed' : ''}${regions.every(({ when }) => when) ? ' locked' : ''}`;
    const { path, middle } = from === to ? loopAt(from) : curveBetween(from, to);
    const names = regions.map(({ name }) => name);
    const label = `${shorten(names[0])}${names.length > 1 ? ` +${names.length - 1}` : ''}`;
    return markup`<g class="${kind}"><title>${names.join(', ')}</title>
      <path d="${path}" marker-end="url(#arrow)"/><text x="${middle.x}" y="${middle.y}">${label}</text></g>`;
  });
  const nodes = maps.map((map) => {
    const { x, y } = places.get(map.name) as Point;
    const kind = `node${level.start?.map === map.name ? ' start' : ''}${hero.maps.has(map) ? '' : ' missed'}`;
    return markup`<a class="${kind}" href="#${anchorOf(map)}"><title>${map.name}</title>
      <rect x="${x - NODE.width / 2}" y="${y - NODE.height / 2}"
        width="${NODE.width}" height="${NODE.height}" rx="8"/>
      <text x="${x}" y="${y}">${shorten(map.name)}</text></a>`;
  });
  const { left, top, right, bottom } = boundsAround([...places.values()]);
  const [width, height] = [right - left + 2 * MARGIN.x, bottom - top + 2 * MARGIN.y];
  return markup`<svg class="graph" role="img" aria-label="The teleports between maps"
    viewBox="${left - MARGIN.x} ${top - MARGIN.y} ${width} ${height}" width="${width}">
    <marker id="arrow" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="6" markerHeight="6" orient="auto">
      <path d="M0 0L10 5L0 10z" fill="context-stroke"/></marker>
    ${arrows}${nodes}</svg>`;
}

interface Curve {
  path: Markup;
  middle: Point;
}

/** It bends to its own left, so that the way back does not hide it. */
function curveBetween(from: Point, to: Point): Curve {
  const bend = (2 * BEND) / distanceBetween(to, from);
  const half = pointBetween(from, to, 0.5);
  const control = { x: half.x + (to.y - from.y) * bend, y: half.y - (to.x - from.x) * bend };
  const [start, end] = [from, to].map((node) => {
    const across = (NODE.width / 2 + 4) / Math.abs(control.x - node.x);
    const down = (NODE.height / 2 + 4) / Math.abs(control.y - node.y);
    return pointBetween(node, control, Math.min(across, down));
  });
  const middle = { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 };
  return { path: markup`M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`, middle };
}

function loopAt({ x, y }: Point): Curve {
  const side = y > 1 ? 1 : -1;
  const edge = y + side * (NODE.height / 2 + 3);
  return {
    path: markup`M${x - 14} ${edge}c-30 ${side * 55} 58 ${side * 55} 28 0`,
    middle: { x, y: edge + side * 54 },
  };
}

function shorten(name: string): string {
  const letters = [...name];
  return letters.length > MAX_LABEL ? `${letters.slice(0, MAX_LABEL - 1).join('')}…` : name;
}

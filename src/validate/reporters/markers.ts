import { clamp } from '../../core/clamp.js';
import type { Size } from '../../core/rects.js';
import { Collider } from '../../geometry/collider.js';
import type { Level, LevelMap } from '../level.js';
import { type Markup, markup } from './markup.js';
import { layOutPins, type Marked, type Pin } from './pin-layout.js';
import { badgeOf, guidesOf, ringOf, roundedBox, type Stroke } from './pin-strokes.js';

const MAX_SPAWNS = 500;

/** A picture of a map: its pixels to a map pixel, and the size of the part that numbers may stand on. */
export interface MarkedPicture extends Size {
  zoom: number;
  /** Whether markers lead to the findings' cards. */
  isLinked?: boolean;
}

/** SVG for a map's findings, and for its spawns with the hero's outline on them. Errors end up on top. */
export function drawMarkers(level: Level, map: LevelMap, findings: readonly Marked[], picture: MarkedPicture): Markup {
  const { zoom, width, height, isLinked } = picture;
  const { halfLength, halfBreadth, radius, unitX, unitY } = new Collider(0).setShape(level.bodies[0].shape, 1 / zoom);
  const body = markup`<path d="${roundedBox(halfLength + radius, halfBreadth + radius, radius)}" fill-opacity=".5"
    transform="rotate(${(Math.atan2(unitY, unitX) * 180) / Math.PI})"/>`;
  const spawns = Object.values(map.spawns)
    .slice(0, MAX_SPAWNS)
    .map(
      ({ x, y, spawn }) => markup`<g transform="translate(${clamp(x * zoom, 0, width)} ${clamp(y * zoom, 0, height)})"
        fill="#fff" stroke="#111" stroke-width="1.5"><title>${spawn}</title>${body}<path d="M0-5l5 5-5 5-5-5z"/></g>`,
    );
  const pins = layOutPins(findings, zoom, picture);
  const linked = (kind: string, strokesOf: (pin: Pin) => Stroke[]): (Markup | Markup[])[] =>
    pins.map((pin) => {
      const { number, rule } = pin.owner;
      const paths = strokesOf(pin).map(toPath);
      if (!isLinked || paths.length === 0) return paths;
      return markup`<a class="${kind}" href="#finding-${number}" pointer-events="all"><title>${number}. ${rule}</title>${paths}</a>`;
    });
  return markup`${spawns}${pins.flatMap(guidesOf).map(toPath)}
    <g stroke-linecap="round" stroke-linejoin="round">${linked('ring', ringOf)}${linked('badge', badgeOf)}</g>`;
}

function toPath({ x, y, path, color, width, fill = 'none', dashes }: Stroke): Markup {
  const dashed = dashes && markup` stroke-dasharray="${dashes.join()}"`;
  return markup`<path transform="translate(${x} ${y})" d="${path}" fill="${fill}" stroke="${color}" stroke-width="${width}"${dashed}/>`;
}

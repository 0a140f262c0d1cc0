import type { Body } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import type { Context } from './images.js';

export const INK = '#10131c';

/** Adds a body's outline to the path: a quarter circle round each corner of its core. A point is shown as a dot. */
export function traceBody(context: Context, body: Body, pointRadius: number): void {
  const { x, y, unitX, unitY, halfLength, halfBreadth, radius, isPoint } = new Collider(0).set(body, 1);
  const outline = isPoint ? pointRadius : radius;
  const angle = Math.atan2(unitY, unitX);
  context.moveTo(x + unitX * (halfLength + outline), y + unitY * (halfLength + outline));
  for (let quarter = 0; quarter < 4; quarter++) {
    const [along, across] = [quarter % 3 === 0 ? halfLength : -halfLength, quarter < 2 ? halfBreadth : -halfBreadth];
    const from = angle + (quarter * Math.PI) / 2;
    context.arc(
      x + unitX * along - unitY * across,
      y + unitY * along + unitX * across,
      outline,
      from,
      from + Math.PI / 2,
    );
  }
  context.closePath();
}

/** Strokes the path with a dark edge, which shows it on any art. `width` is in units of `unit` map pixels. */
export function strokeWithEdge(context: Context, color: string, width: number, unit: number): void {
  for (const [style, thickness] of [[INK, width + 2] as const, [color, width] as const]) {
    context.strokeStyle = style;
    context.lineWidth = thickness * unit;
    context.stroke();
  }
}

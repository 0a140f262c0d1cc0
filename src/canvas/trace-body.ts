import type { Body } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import type { Context } from './images.js';

export const INK = '#10131c';

/** Adds a body's outline to the path. A point is shown as a dot. */
export function traceBody(context: Context, body: Body, pointRadius: number): void {
  const { x, y, unitX, unitY, halfLength, halfBreadth, radius, isPoint } = new Collider(0).set(body, 1);
  const rim = isPoint ? pointRadius : radius;
  context.save();
  context.transform(unitX, unitY, -unitY, unitX, x, y);
  context.roundRect(-halfLength - rim, -halfBreadth - rim, 2 * (halfLength + rim), 2 * (halfBreadth + rim), rim);
  context.restore();
}

/** Strokes the path with a dark edge, which shows it on any art. `width` is in units of `unit` map pixels. */
export function strokeWithEdge(context: Context, color: string, width: number, unit: number): void {
  for (const [style, thickness] of [[INK, width + 2] as const, [color, width] as const]) {
    context.strokeStyle = style;
    context.lineWidth = thickness * unit;
    context.stroke();
  }
}

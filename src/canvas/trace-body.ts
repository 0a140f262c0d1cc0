import type { Body } from '../core/shapes.js';
import type { Context } from './images.js';

/** Adds a body's outline to the path. A point is shown as a circle of `pointRadius`. */
export function traceBody(context: Context, { x, y, radius, axis, width, height }: Body, pointRadius: number): void {
  if (radius === undefined && width && height) {
    context.rect(x - width / 2, y - height / 2, width, height);
    return;
  }
  const shown = radius || pointRadius;
  const { x: dx, y: dy } = (radius !== undefined && axis) || { x: 0, y: 0 };
  const side = Math.atan2(dy, dx) - Math.PI / 2;
  context.moveTo(x + dx + shown * Math.cos(side), y + dy + shown * Math.sin(side));
  context.arc(x + dx, y + dy, shown, side, side + Math.PI);
  context.arc(x - dx, y - dy, shown, side + Math.PI, side + 2 * Math.PI);
  context.closePath();
}

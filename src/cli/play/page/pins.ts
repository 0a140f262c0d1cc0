import { visibleBounds } from '../../../canvas/images.js';
import type { Point } from '../../../core/shapes.js';
import { BADGE, layOutPins, type Pin, RING, SWATCH } from '../../../validate/reporters/pin-layout.js';
import type { WorldMap } from '../../../world/world-map.js';
import type { ListedFinding } from '../update.js';
import { COLORS, INK } from './dom.js';

const HIGHLIGHT = '#ff2bd6';
/** A pin this far off the canvas has no part on it. */
const MARGIN = 120;

let laidOut:
  | { findings: readonly ListedFinding[]; map: WorldMap; zoom: number; pins: Pin<ListedFinding>[] }
  | undefined;

/** Rings and numbers a map's findings, at one size on screen whatever the zoom. */
export function drawPins(
  context: CanvasRenderingContext2D,
  findings: readonly ListedFinding[],
  map: WorldMap,
  zoom: number,
): void {
  if (laidOut?.findings !== findings || laidOut.map !== map || laidOut.zoom !== zoom) {
    const canvas = { left: 0, top: 0, right: map.mask.width * zoom, bottom: map.mask.height * zoom };
    const here = findings.filter((finding) => finding.map === map.name);
    laidOut = { findings, map, zoom, pins: layOutPins(here, zoom, canvas).reverse() };
  }
  context.save();
  context.scale(1 / zoom, 1 / zoom);
  const { left, top, right, bottom } = visibleBounds(context);
  const shown = laidOut.pins.filter(
    ({ x, y, frame }) => frame || (x > left - MARGIN && x < right + MARGIN && y > top - MARGIN && y < bottom + MARGIN),
  );
  for (const pin of shown) drawRing(context, pin);
  context.font = 'bold 13px system-ui, sans-serif';
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const pin of shown) drawLabel(context, pin);
  context.restore();
}

/** Sets off the place that is being looked at. */
export function drawHighlight(context: CanvasRenderingContext2D, { x, y }: Point, zoom: number): void {
  context.beginPath();
  context.arc(x, y, (3.5 * RING) / zoom, 0, 2 * Math.PI);
  outline(context, HIGHLIGHT, 4 / zoom);
}

export function outline(context: CanvasRenderingContext2D, color: string, width: number): void {
  for (const [style, thickness] of [[INK, 2 * width] as const, [color, width] as const]) {
    context.strokeStyle = style;
    context.lineWidth = thickness;
    context.stroke();
  }
}

function drawRing(
  context: CanvasRenderingContext2D,
  { x, y, owner, frame, swatch, radius, label }: Pin<ListedFinding>,
): void {
  const color = COLORS[owner.severity];
  if (frame) {
    context.beginPath();
    context.rect(frame.left - 3, frame.top - 3, frame.right - frame.left + 6, frame.bottom - frame.top + 6);
    outline(context, color, 1.5);
  }
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (label) {
    context.moveTo(label.from.x, label.from.y);
    context.lineTo(label.x, label.y);
  }
  outline(context, color, radius < RING ? 1.5 : 2.5);
  if (!swatch || radius === 0) return;
  if (radius === RING) {
    context.beginPath();
    context.rect(x - SWATCH / 2, y - SWATCH / 2, SWATCH, SWATCH);
    outline(context, '#ffffff', 2);
  }
  context.fillStyle = swatch;
  context.fill();
}

function drawLabel(context: CanvasRenderingContext2D, { owner, label }: Pin<ListedFinding>): void {
  if (!label) return;
  context.beginPath();
  context.roundRect(label.x - label.half, label.y - BADGE, 2 * label.half, 2 * BADGE, BADGE);
  context.fillStyle = COLORS[owner.severity];
  context.fill();
  outline(context, INK, 0.5);
  context.fillStyle = INK;
  context.fillText(String(owner.number), label.x, label.y + 1, 2 * label.half - 4);
}

import { visibleBounds } from '../../../canvas/images.js';
import { remember } from '../../../core/collections.js';
import { contains, grown } from '../../../core/rects.js';
import { layOutPins, type Marked } from '../../../validate/reporters/pin-layout.js';
import { badgeOf, guidesOf, ringOf, type Stroke } from '../../../validate/reporters/pin-strokes.js';
import type { WorldMap } from '../../../world/world-map.js';

/** Nothing but a frame reaches this far from its origin. */
const MARGIN = 120;

let laidOut: { findings: readonly Marked[]; map: WorldMap; zoom: number; strokes: Stroke[] } | undefined;
const paths = new WeakMap<Stroke, Path2D>();

/** Rings and numbers a map's findings, at one size on screen whatever the zoom. */
export function drawPins(
  context: CanvasRenderingContext2D,
  findings: readonly Marked[],
  map: WorldMap,
  zoom: number,
): void {
  if (laidOut?.findings !== findings || laidOut.map !== map || laidOut.zoom !== zoom) {
    const here = findings.filter((finding) => finding.map === map.name);
    const pins = layOutPins(here, zoom, { width: map.mask.width * zoom, height: map.mask.height * zoom });
    laidOut = { findings, map, zoom, strokes: [guidesOf, ringOf, badgeOf].flatMap((layer) => pins.flatMap(layer)) };
  }
  context.save();
  context.scale(1 / zoom, 1 / zoom);
  context.lineCap = context.lineJoin = 'round';
  const view = grown(visibleBounds(context), MARGIN);
  for (const stroke of laidOut.strokes) {
    const { x, y, color, width, fill = 'transparent', dashes = [], isFrame } = stroke;
    if (!isFrame && !contains(view, stroke)) continue;
    const path = remember(paths, stroke, () => new Path2D(stroke.path.text));
    Object.assign(context, { fillStyle: fill, strokeStyle: color, lineWidth: width }).setLineDash(dashes);
    context.translate(x, y);
    context.fill(path);
    context.stroke(path);
    context.translate(-x, -y);
  }
  context.restore();
}

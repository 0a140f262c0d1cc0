import { toImageSource } from '../../../canvas/images.js';
import { drawOverlay } from '../../../canvas/overlay.js';
import { strokeWithEdge, traceBody } from '../../../canvas/trace-body.js';
import type { Point } from '../../../core/shapes.js';
import type { WorldMap } from '../../../world/world-map.js';
import type { ListedFinding } from '../update.js';
import { element } from './dom.js';
import type { Hero } from './hero.js';
import { drawPins } from './pins.js';
import type { Session } from './session.js';

const BARE_FLOOR = '#e9ebf0';
/** The ring round the place that is being looked at, in CSS pixels. */
const HIGHLIGHT = { color: '#ff2bd6', radius: 45 };
const HERO_COLOR = '#ff8a2b';

/** `focus` is the place that is being looked at, and `zoom` the CSS pixels to a map pixel. */
export function draw(
  context: CanvasRenderingContext2D,
  session: Session & { hero: Hero },
  { map, findings, focus, zoom }: { map: WorldMap; findings: readonly ListedFinding[]; focus?: Point; zoom: number },
): void {
  const { hero } = session;
  const showsMask = element('show-overlay').checked;
  const { width, height } = map.mask;
  const [image, paint] = [session.art.get(map.name), session.wrongPaint.get(map.name)];
  context.fillStyle = BARE_FLOOR;
  context.fillRect(0, 0, width, height);
  if (image) context.drawImage(image, 0, 0);
  drawOverlay(context, session.overlaid.get(map.name) ?? map, { surfaces: showsMask, paths: [hero.route] });
  context.imageSmoothingEnabled = false;
  if (paint && (showsMask || focus)) context.drawImage(toImageSource(paint), 0, 0, width, height);
  if (element('show-findings').checked) drawPins(context, findings, map, zoom);
  if (hero.actor.map === map.name) {
    context.beginPath();
    traceBody(context, hero.actor, 3 / zoom);
    context.fillStyle = HERO_COLOR;
    // What is being looked at may lie under the hero.
    if (!focus) context.fill();
    strokeWithEdge(context, '#ffffff', 2, 1 / zoom);
  }
  if (!focus) return;
  context.beginPath();
  context.arc(focus.x, focus.y, HIGHLIGHT.radius / zoom, 0, 2 * Math.PI);
  strokeWithEdge(context, HIGHLIGHT.color, 4, 1 / zoom);
}

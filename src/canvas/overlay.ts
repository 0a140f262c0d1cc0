import { clamp } from '../core/clamp.js';
import { MaskmapError } from '../core/errors.js';
import type { Body, Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { type Context, visibleBounds } from './images.js';
import { drawSurfaces } from './surfaces.js';
import { INK, strokeWithEdge, traceBody } from './trace-body.js';

/** What the overlay needs of a world's map. */
export interface OverlaidMap {
  readonly name: string;
  readonly mask: Mask;
  readonly regions: Readonly<Record<string, Point>>;
}

/** Whatever names another map than the one drawn is left out. */
type OnMap<Thing> = Thing & { readonly map?: string };

export interface OverlayOptions {
  bodies?: Iterable<OnMap<Body>>;
  /** Lines through points. To draw a route from where it starts, pass `[body, ...route.points]`. */
  paths?: Iterable<readonly OnMap<Point>[]>;
  /** False leaves out the surfaces and region names. */
  surfaces?: boolean;
}

/** What every current browser allows a canvas. */
const MAX_CANVAS_SIDE = 16_384;
/** More names than this in view cannot be read, and would slow the game down. */
const MAX_NAMES = 300;
const POINT_RADIUS = 1.5;
const BODY_COLOR = '#5ff2ff';
const PATH_COLOR = '#ffffff';

/** Draws a mask's surfaces, a map's region names, and bodies and paths, in map pixels under the context's transform. */
export function drawOverlay(context: Context, target: Mask | OverlaidMap, options: OverlayOptions = {}): void {
  const { mask, name, regions } = partsOf(target);
  const { bodies = [], paths = [], surfaces = true } = options;
  const isHere = ({ map }: OnMap<Point>): boolean => map === undefined || name === undefined || map === name;
  const { a, b } = context.getTransform();
  // Lines and text keep a readable size when the view is zoomed out.
  const unit = Math.max(1, 1 / Math.hypot(a, b));
  context.save();
  try {
    context.imageSmoothingEnabled = false;
    context.lineJoin = 'round';
    context.lineCap = 'round';
    if (surfaces) {
      drawSurfaces(context, mask);
      drawNames(context, mask, regions ?? {}, unit);
    }
    context.beginPath();
    for (const path of paths) tracePath(context, path, isHere);
    strokeWithEdge(context, PATH_COLOR, 1.5, unit);
    context.beginPath();
    for (const body of bodies) if (isHere(body)) traceBody(context, body, POINT_RADIUS);
    strokeWithEdge(context, BODY_COLOR, 1.5, unit);
  } finally {
    context.restore();
  }
}

/** The overlay on a clear canvas of the map's size, which any engine takes as a texture. */
export function createOverlay(target: Mask | OverlaidMap, options?: OverlayOptions): HTMLCanvasElement {
  const { width, height } = partsOf(target).mask;
  if (Math.max(width, height) > MAX_CANVAS_SIDE) {
    const limit = `a canvas holds ${MAX_CANVAS_SIDE} px a side. Call drawOverlay on a scaled context instead.`;
    throw new MaskmapError('too-large', `The map is ${width}×${height} px, and ${limit}`);
  }
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  drawOverlay(canvas.getContext('2d') as Context, target, options);
  return canvas;
}

function partsOf(target: Mask | OverlaidMap): Partial<OverlaidMap> & { mask: Mask } {
  const parts = (target as OverlaidMap)?.mask ? (target as OverlaidMap) : { mask: target as Mask };
  checkMask(parts.mask);
  return parts;
}

function drawNames(context: Context, mask: Mask, regions: OverlaidMap['regions'], unit: number): void {
  const { left, top, right, bottom } = visibleBounds(context);
  const shown = Object.entries(regions).filter(([, { x, y }]) => x >= left && x <= right && y >= top && y <= bottom);
  if (shown.length > MAX_NAMES) return;
  context.font = `600 ${11 * unit}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.lineWidth = 3 * unit;
  context.strokeStyle = INK;
  context.fillStyle = '#ffffff';
  for (const [name, { x, y }] of shown) {
    const half = context.measureText(name).width / 2 + 2 * unit;
    const centre = clamp(x, half, mask.width - half);
    context.strokeText(name, centre, y);
    context.fillText(name, centre, y);
  }
}

function tracePath(context: Context, path: readonly OnMap<Point>[], isHere: (point: OnMap<Point>) => boolean): void {
  for (const [i, point] of path.entries()) {
    if (!isHere(point)) continue;
    if (i > 0 && isHere(path[i - 1])) context.lineTo(point.x, point.y);
    else context.moveTo(point.x, point.y);
  }
}

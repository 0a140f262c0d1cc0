import { colorAt } from '../../classify/raster.js';
import type { Point } from '../../core/shapes.js';
import type { LoadedImage } from '../../load/image.js';
import { COMMON, coverageOf } from '../../mask/coverage.js';
import { findPatches, type Patches } from '../../mask/patches.js';
import { colorDistance, nearestInColor, parseColor, type Rgba } from '../../palette/color.js';
import { DEFAULT_TOLERANCE } from '../../palette/compile.js';
import type { Surface } from '../../palette/surface.js';
import { defaultNear, defaults, suggestedBy } from './colors.js';
import { separateColors } from './separate.js';

/** On a mask painted over the art, a rarer colour is part of the art, even if it is near a default one. */
const RARE = 0.01;
/** So is a colour that lies mostly in patches of fewer pixels than this. */
const SPECK = 32;
/** Only this many patches, the largest, are weighed, so that a noisy mask takes no longer to judge. */
const MAX_AREAS = 5000;
/** The sky covers at least this much of the map, and this much more of its top edge than of its bottom one. */
const SKY = { fraction: 0.25, height: 0.4 };

/** One colour of a mask, with its soft edges. Fractions run from 0 to 1. */
export interface Paint {
  /** Undefined for the art under a mask. */
  color?: Rgba;
  /** What the default palette reads it as. Undefined if it does not know the colour. */
  byDefault?: Surface;
  /** The default surface that its colour suggests. */
  suggests?: Surface;
  fraction: number;
  /** Its fraction of the map's edge. The bottom counts for more than the top, which in a side view is sky. */
  edge: number;
  /** Its fraction of the map's top edge, less its fraction of the bottom one. */
  height: number;
  /** How far its longest patch reaches across the map. */
  span: number;
  patches: number;
  /** A mask pixel in its largest patch. */
  at: Point;
}

/** A patch of one paint. */
export interface Area {
  paint: Paint;
  fraction: number;
  /** The length of its border with each area that it touches. */
  borders: Map<Area, number>;
}

/** A mask as colours, before any of them has a meaning. Both lists have the largest first. */
export interface Painting {
  paints: Paint[];
  areas: Area[];
  /** Only in a side view, and not in a cave. */
  sky?: Paint;
  /** Undefined off the mask. */
  paintAt(point: Point): Paint | undefined;
}

/** The colours at `wall` are never taken for art. */
export function findPaints(
  pixels: LoadedImage,
  { wall = [], isSideView }: { wall?: Point[]; isSideView?: boolean } = {},
): Painting {
  const { width, height } = pixels;
  const pointed = wall.map(({ x, y }) => colorAt(pixels, x, y));
  const { mask, hasArt } = separateColors(pixels, pointed);

  const patches = findPatches(mask.grid, new Uint8Array(mask.surfaces.length).fill(1));
  const largest = patches
    .list()
    .map((patch, index) => ({ patch, index }))
    .sort((a, b) => b.patch.pixels - a.patch.pixels);
  const inSpecks = new Float64Array(mask.surfaces.length);
  for (const { patch } of largest) if (patch.pixels < SPECK) inSpecks[patch.surface] += patch.pixels / (width * height);
  const blank = { fraction: 0, edge: 0, height: 0, span: 0, patches: 0, at: { x: 0, y: 0 } };
  const art: Paint = { ...blank };
  const bySurface: Paint[] = [];
  for (const { surface, fraction } of coverageOf(mask)) {
    const color = parseColor(surface.name);
    const swatch = defaults.swatches.find((swatch) => swatch.color === color);
    const byDefault = swatch && defaults.surfaces[swatch.surface];
    const index = mask.surfaces.indexOf(surface);
    const isPainted =
      color !== undefined && (!hasArt || pointed.includes(color) || standsOut(color, fraction, inSpecks[index]));
    // JPEG noise on a shade near a default colour strays into that colour.
    const isNoise = pixels.lossy && byDefault && fraction < RARE;
    const source = isNoise && bySurface.find((larger) => larger?.suggests === byDefault && !larger.byDefault);
    const paint = isPainted ? source || { ...blank, color, byDefault, suggests: suggestedBy(color) } : art;
    paint.fraction += fraction;
    bySurface[index] = paint;
  }

  const areas = new Map<number, Area>();
  for (const { patch, index } of largest) {
    const paint = bySurface[patch.surface];
    if (paint.patches++ === 0) paint.at = { x: patch.x, y: patch.y };
    paint.span = Math.max(paint.span, (patch.right - patch.left) / width, (patch.bottom - patch.top) / height);
    if (areas.size < MAX_AREAS)
      areas.set(index, { paint, fraction: patch.pixels / (width * height), borders: new Map() });
  }
  patches.forEachRun((index, y, left, right) => {
    const length = (0.5 * +(y === 0) + 1.5 * +(y === height - 1)) * (right - left) + +(left === 0) + +(right === width);
    const paint = bySurface[patches.surfaces[index]];
    paint.edge += length / (2 * (width + height));
    paint.height += ((+(y === 0) - +(y === height - 1)) * (right - left)) / width;
  });
  measureBorders(patches, areas, width);

  const paints = [...new Set(bySurface.filter(Boolean))].sort((a, b) => b.fraction - a.fraction);
  if (!pixels.lossy) adoptPaintedShades(pixels, paints);
  const sky = isSideView
    ? paints.find(({ fraction, height }) => fraction >= SKY.fraction && height >= SKY.height)
    : undefined;
  return { paints, areas: [...areas.values()], sky, paintAt: (point) => bySurface[mask.grid.under(point)] };
}

/** Whether a colour on a mask painted over the art is paint. Dark greys are shadows there. */
function standsOut(color: Rgba, fraction: number, inSpecks: number): boolean {
  if (inSpecks > fraction / 2) return false;
  if (defaults.swatches.some((swatch) => swatch.color === color)) return true;
  return defaultNear(color) ? fraction >= RARE : fraction >= COMMON && !suggestedBy(color);
}

/** Every pixel is in a run, so `latest` holds this row's patches as far as the run in hand, and from there the row above. */
function measureBorders(patches: Patches, areas: ReadonlyMap<number, Area>, width: number): void {
  const latest = new Int32Array(width).fill(-1);
  patches.forEachRun((index, _y, left, right) => {
    const area = areas.get(index);
    for (let x = Math.max(0, left - 1); area && x < right; x++) {
      const other = latest[x] !== index && areas.get(latest[x]);
      if (!other) continue;
      const length = (area.borders.get(other) ?? 0) + 1;
      area.borders.set(other, length);
      other.borders.set(area, length);
    }
    latest.fill(index, left, right);
  });
}

/** A shade within tolerance of a default colour was found under that colour. A palette should name the real one. */
function adoptPaintedShades(pixels: LoadedImage, paints: readonly Paint[]): void {
  const colored = paints.filter((paint): paint is Paint & { color: Rgba } => paint.color !== undefined);
  if (colored.length < paints.length) return;
  for (const paint of colored.filter(({ byDefault }) => byDefault)) {
    const shade = colorAt(pixels, paint.at.x, paint.at.y);
    const isFlat = [-2, -1, 1, 2].every((step) => colorAt(pixels, paint.at.x + step, paint.at.y) === shade);
    const isNear = colorDistance(shade, paint.color) <= DEFAULT_TOLERANCE && nearestInColor(shade, colored) === paint;
    if (isFlat && isNear) paint.color = shade;
  }
}

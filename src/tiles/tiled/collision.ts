import { remember } from '../../core/collections.js';
import { type Bounds, boundsAround } from '../../core/shapes.js';
import type { Mask } from '../../mask/mask.js';
import type { SurfaceTable } from '../../palette/surface.js';
import { createMeter } from '../limits.js';
import { floorOf, type RunVisitor, Stamp, Stamper } from '../stamper.js';
import type { Tile } from '../tile-map.js';
import { corners, shift, shifted, type Transform } from '../transform.js';
import type { Assets } from './assets.js';
import type { Conventions, TileShapes } from './conventions.js';
import { drawnShapes } from './drawn-shapes.js';
import { forEachGid, type Layer, sizeOf, type TileGrid } from './layers.js';
import type { TiledObject } from './objects.js';
import { poseInCell } from './pose.js';
import type { Scene } from './scene.js';
import { brushesOf, moveShape, type Shape } from './shapes.js';
import type { TiledTile } from './tileset.js';

/** A shape to be filled with a surface. */
export interface Figure extends Shape {
  surface: number;
}

export interface Collision<Name extends string> {
  mask: Mask<Name>;
  /** Every object that counts, with what it put on the mask, in map pixels. */
  objects: { object: TiledObject; layer: Layer; surface?: number; figures: Figure[] }[];
}

/** A tile whose shapes reach further than this is drawn afresh each time, and only where the map is. */
const MAX_STAMP_EXTENT = 512;
const STAMP_CLIP: Bounds = { left: -1024, top: -1024, right: 1024, bottom: 1024 };

/** Paints the layers bottom first, hidden or not. */
export function buildCollision<Name extends string>(
  scene: Scene,
  palette: SurfaceTable,
  conventions: Conventions,
  assets: Assets,
): Collision<Name> {
  const stamper = new Stamper(scene.width, scene.height, palette, conventions.empty ?? floorOf(palette));
  const painter = new Painter(scene, stamper);
  const layers = scene.layers.filter((layer) => !conventions.ignoresLayer(layer));
  const { layout } = scene;
  const cell: Shape = { points: layout.outline, isLine: false };
  for (const layer of conventions.empty === undefined ? [] : layers) {
    if (layer.grid) painter.paintGrid(layer, layer.grid, () => [{ ...cell, surface: floorOf(palette) }]);
  }

  const traced = new Map<Tile, Shape[] | null>();
  const trace = ({ art }: TiledTile, mode: TileShapes): Shape[] | null =>
    mode === 'whole' ? null : remember(traced, art, () => drawnShapes(art, mode === 'drawn'));
  const figuresOf = (tile: TiledTile, pose: Transform, mode: TileShapes, surface?: number, whole?: Shape): Figure[] => {
    if (tile.shapes.length === 0) {
      if (surface === undefined) return [];
      const box = { points: corners(tile.art.source.width, tile.art.source.height), isLine: false };
      const shapes = trace(tile, mode)?.map((shape) => moveShape(shape, pose)) ?? [whole ?? moveShape(box, pose)];
      return shapes.map((shape) => ({ ...shape, surface }));
    }
    return tile.shapes
      .filter((shape) => !conventions.ignores(shape))
      .map((shape) => ({
        ...moveShape(shape, pose),
        surface: conventions.named(shape) ?? surface ?? conventions.wall,
      }));
  };
  const objects: Collision<Name>['objects'] = [];
  for (const layer of layers) {
    const { grid, offset } = layer;
    const surfaceOf = conventions.on(layer);
    // Where cells are not rectangles, a tile's picture is a box that overlaps its neighbours, so it fills just its cell.
    const whole = layout.orientation === 'orthogonal' ? undefined : cell;
    const mode = conventions.tileShapesOn(layer);
    if (grid) {
      const inCells = whole && mode === 'auto' ? 'whole' : mode;
      painter.paintGrid(layer, grid, (tile, gid) =>
        conventions.ignores(tile)
          ? []
          : figuresOf(tile, poseInCell(tile, gid, layout), inCells, surfaceOf(tile), whole),
      );
    }
    for (const object of layer.objects.filter((object) => !conventions.ignores(object))) {
      const { placed, shape } = object;
      const surface = surfaceOf(object);
      let figures: Figure[] = [];
      if (placed) figures = figuresOf(placed.tile, shifted(placed.pose, offset.x, offset.y), mode, surface);
      else if (surface && shape?.points.length) figures = [{ ...moveShape(shape, shift(offset.x, offset.y)), surface }];
      if (placed && traced.get(placed.tile.art)) assets.countPoints(object.fields, figures);
      painter.paint(figures);
      objects.push({ object, layer, surface, figures });
    }
  }
  return { mask: stamper.finish(), objects };
}

/** Visits the pixels within `clip` whose centres a figure holds. */
export function scan(figure: Figure, clip: Bounds, visit: RunVisitor): void {
  const firstFrom = (edge: number): number => Math.ceil(edge - 0.5);
  for (const brush of brushesOf(figure)) {
    const bottom = Math.min(clip.bottom, firstFrom(brush.bottom));
    for (let y = Math.max(clip.top, firstFrom(brush.top)); y < bottom; y++) {
      const spans = brush.spans(y + 0.5);
      for (let i = 0; i < spans.length; i += 2) {
        const left = Math.max(clip.left, firstFrom(spans[i]));
        const right = Math.min(clip.right, firstFrom(spans[i + 1]));
        if (left < right) visit(y, left, right, figure.surface);
      }
    }
  }
}

class Painter {
  private readonly spend = createMeter('cover');

  constructor(
    private readonly scene: Scene,
    private readonly stamper: Stamper,
  ) {}

  paint(figures: readonly Figure[]): void {
    const { stamper } = this;
    const clip = { left: 0, top: 0, right: stamper.width, bottom: stamper.height };
    for (const figure of figures) {
      this.spend(this.scene.file, this.costOf(figure, figure.points.length));
      scan(figure, clip, (y, left, right, surface) => stamper.fill(y, left, right, surface));
    }
  }

  /** `figuresOf` gives a tile's figures for a cell whose box is at 0, 0. */
  paintGrid({ offset }: Layer, grid: TileGrid, figuresOf: (tile: TiledTile, gid: number) => Figure[]): void {
    const kinds = new Map<number, { figures: Figure[]; stamps?: Map<number, Stamp> }>();
    for (const [gid, { tile, count }] of grid.used) {
      const figures = figuresOf(tile, gid);
      if (figures.length === 0) continue;
      for (const figure of figures) this.spend(this.scene.file, count * this.costOf(figure, 0));
      const isNear = figures.every(({ points }) =>
        points.every(({ x, y }) => Math.max(x, -x, y, -y) <= MAX_STAMP_EXTENT),
      );
      kinds.set(gid, { figures, stamps: isNear ? new Map() : undefined });
    }
    if (kinds.size === 0) return;
    forEachGid(grid, this.scene.layout, (gid, cellX, cellY) => {
      const kind = kinds.get(gid);
      if (!kind) return;
      const { figures, stamps } = kind;
      if (!stamps) {
        this.paint(moveFigures(figures, cellX + offset.x, cellY + offset.y));
        return;
      }
      // Cells lie on whole or half pixels, so a tile needs four stamps at most.
      const [left, top] = [Math.floor(cellX), Math.floor(cellY)];
      const [x, y] = [Math.floor(offset.x), Math.floor(offset.y)];
      const make = (): Stamp => stampOf(moveFigures(figures, cellX - left + offset.x - x, cellY - top + offset.y - y));
      this.stamper.stamp(remember(stamps, (cellX - left) * 2 + (cellY - top) * 4, make), left + x, top + y);
    });
  }

  /** Each row of a polygon looks at all its edges. */
  private costOf({ points }: Figure, edges: number): number {
    const [width, height] = sizeOf(boundsAround(points));
    return (Math.min(width, this.scene.width) + 4 * edges) * Math.min(height, this.scene.height);
  }
}

function moveFigures(figures: readonly Figure[], x: number, y: number): Figure[] {
  return figures.map((figure) => moveShape(figure, shift(x, y)));
}

function stampOf(figures: readonly Figure[]): Stamp {
  return new Stamp((visit) => {
    for (const figure of figures) scan(figure, STAMP_CLIP, visit);
  });
}

import { remember } from '../../core/collections.js';
import { clipped, meets } from '../../core/rects.js';
import { type Bounds, type Pixels, unite } from '../../core/shapes.js';
import { createMeter } from '../limits.js';
import type { Tile, TileMap, TileVisitor } from '../tile-map.js';
import { chain, coverOf, shift, shifted, stretch, type Transform } from '../transform.js';
import type { Assets } from './assets.js';
import { forEachGid, type Layer, opacityOf, sizeOf, type TileGrid } from './layers.js';
import { poseInCell } from './pose.js';
import type { Scene } from './scene.js';
import type { TiledTile } from './tileset.js';

type Drawing = (visit: TileVisitor, view: Bounds) => void;

/** A tile as it is seen, and what it covers. */
interface Look {
  tile: Tile;
  pose: Transform;
  cover: Bounds;
}

/** Gives the `forEachTile` of a map: its visible tile layers, tile objects and image layers. */
export function prepareArt(scene: Scene, assets: Assets): TileMap['forEachTile'] {
  const artist = new Artist(scene, assets);
  const drawings = scene.layers.filter(({ isVisible }) => isVisible).map((layer) => artist.prepare(layer));
  return (visit, view) => {
    const { left = 0, top = 0, right = Infinity, bottom = Infinity } = view ?? {};
    const shown = clipped({ left, top, right, bottom }, scene);
    for (const draw of drawings) draw(visit, shown);
  };
}

class Artist {
  private readonly tinted = new Map<string, Map<Tile, Tile>>();
  private readonly spend = createMeter('cover');

  constructor(
    private readonly scene: Scene,
    private readonly assets: Assets,
  ) {}

  prepare(layer: Layer): Drawing {
    if (layer.grid) return this.prepareGrid(layer, layer.grid);
    return layer.image ? this.prepareImage(layer, layer.image) : this.prepareObjects(layer);
  }

  private prepareGrid(layer: Layer, grid: TileGrid): Drawing {
    const { layout } = this.scene;
    const looks = new Map<number, Look>();
    for (const [gid, { tile, count }] of grid.used) {
      looks.set(gid, this.lookOf(layer, tile, poseInCell(tile, gid, layout), count));
    }
    if (looks.size === 0) return () => {};
    const overhang = [...looks.values()].map(({ cover }) => cover).reduce(unite);
    return (visit, view) => {
      const [left, top] = [view.left - overhang.right, view.top - overhang.bottom];
      const near = { left, top, right: view.right - overhang.left, bottom: view.bottom - overhang.top };
      const draw = (gid: number, x: number, y: number): void => {
        const { tile, pose, cover } = looks.get(gid) as Look;
        if (meets(cover, view, x, y)) visit(tile, shifted(pose, x, y), layer.opacity);
      };
      forEachGid(grid, layout, draw, near);
    };
  }

  private prepareObjects(layer: Layer): Drawing {
    const looks = layer.objects.flatMap(({ placed, fields }) => {
      if (!placed || !fields.flag('visible', true)) return [];
      const look = this.lookOf(layer, placed.tile, placed.pose, 1);
      return [{ ...look, depth: fields.number('y', 0), opacity: layer.opacity * opacityOf(fields) }];
    });
    if (layer.fields.choice('draworder', ['topdown', 'index']) === 'topdown') looks.sort((a, b) => a.depth - b.depth);
    return (visit, view) => {
      for (const { tile, pose, cover, opacity } of looks) if (meets(cover, view)) visit(tile, pose, opacity);
    };
  }

  private prepareImage(layer: Layer, image: Pixels): Drawing {
    const { width, height } = image;
    const tile = this.tint(layer, { image, source: { left: 0, top: 0, width, height } });
    const [repeatsX, repeatsY] = [layer.fields.flag('repeatx'), layer.fields.flag('repeaty')];
    const { x: left, y: top } = layer.offset;
    this.spend(layer.fields.where, (repeatsX ? this.scene.width : width) * (repeatsY ? this.scene.height : height));
    return (visit, view) => {
      const xs = copiesIn(view.left, view.right, left, width, repeatsX);
      for (const y of copiesIn(view.top, view.bottom, top, height, repeatsY)) {
        for (const x of xs) visit(tile, shift(x, y), layer.opacity);
      }
    };
  }

  /** An animated tile shows its first frame, stretched to its own size. */
  private lookOf(layer: Layer, { art, shown }: TiledTile, pose: Transform, count: number): Look {
    const fit = stretch(art.source.width / shown.source.width, art.source.height / shown.source.height);
    const placed = shifted(chain(fit, pose), layer.offset.x, layer.offset.y);
    const cover = coverOf(placed, shown.source);
    const [width, height] = sizeOf(cover);
    this.spend(layer.fields.where, count * Math.min(width, this.scene.width) * Math.min(height, this.scene.height));
    return { tile: this.tint(layer, shown), pose: placed, cover };
  }

  private tint({ tint, fields }: Layer, tile: Tile): Tile {
    if (tint.every((fraction) => fraction === 1)) return tile;
    const known = remember(this.tinted, String(tint), () => new Map<Tile, Tile>());
    return remember(known, tile, () => {
      this.assets.countPixels(fields.where, tile.source.width * tile.source.height);
      return multiply(tile, tint);
    });
  }
}

/** Where the copies of an image start that show between `from` and `to`. */
function copiesIn(from: number, to: number, start: number, size: number, repeats: boolean): number[] {
  if (!repeats) return start < to && start + size > from ? [start] : [];
  const first = start + Math.floor((from - start) / size) * size;
  return Array.from({ length: Math.ceil((to - first) / size) }, (_, i) => first + i * size);
}

/** As in Tiled, the more see-through a pixel is, the more it takes the tint's own colour. */
function multiply({ image, source }: Tile, tint: readonly number[]): Tile {
  const { left, top, width, height } = source;
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = ((top + y) * image.width + left) * 4; x < width; x++, from += 4) {
      const alpha = image.data[from + 3];
      for (let i = 0; i < 3; i++) data[to++] = ((image.data[from + i] * alpha) / 255 + 255 - alpha) * tint[i];
      data[to++] = alpha * tint[3];
    }
  }
  return { image: { width, height, data }, source: { left: 0, top: 0, width, height } };
}

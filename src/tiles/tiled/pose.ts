import type { Size } from '../../core/rects.js';
import { chain, shift, shifted, stretch, type Transform, turn } from '../transform.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120 } from './gids.js';
import type { Layout } from './layout.js';
import type { TiledTile } from './tileset.js';

/** Takes a tile's pixels, flipped as its gid says, into a box at 0, 0. */
export function poseInBox({ art, style }: TiledTile, gid: number, box: Size, layout: Layout): Transform {
  const { width, height } = art.source;
  let [scaleX, scaleY] = [box.width / width, box.height / height];
  if (style.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  const centred = chain(shift(-width / 2, -height / 2), stretch(scaleX, scaleY));
  const flip = stretch(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1);
  const back = shift(box.width / 2 + style.offset.x * scaleX, box.height / 2 + style.offset.y * scaleY);
  if (layout.orientation === 'hexagonal') {
    return chain(centred, flip, turn((gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_120 ? 120 : 0)), back);
  }
  if (!(gid & FLIP_DIAGONAL)) return chain(centred, flip, back);
  // With its sides swapped, the tile keeps its bottom left corner.
  const slack = (box.height - box.width) / 2;
  return chain(centred, [0, 1, 1, 0, 0, 0], flip, shifted(back, slack, slack));
}

/** Takes a tile's pixels to its cell, whose box is at 0, 0. A tile of another size shares the bottom left corner. */
export function poseInCell(tile: TiledTile, gid: number, layout: Layout): Transform {
  const box = tile.style.fitsGrid ? { width: layout.tileWidth, height: layout.tileHeight } : tile.art.source;
  return shifted(poseInBox(tile, gid, box, layout), 0, layout.baseline - box.height);
}

import { NOWHERE, type Sheet } from './sheet.js';

/** From this `scale` up, a mask pixel is a tile. */
const TILE_SCALE = 8;
/** Up to this size, a map whose walls are one pixel thick is a maze or a floor plan in tiles. */
const SMALL = 256;
/** Up to this size, so is a cave whose thick walls turn at every few pixels. */
const TINY = 64;
/** The part of such a map that its thin walls and corners cover. */
const FINE_DETAIL = 0.04;

/** Whether each pixel stands for a tile, so that a single one is a thing and no speck. */
export function isTileMap(sheet: Sheet, scale: number): boolean {
  const { width, height } = sheet.raster;
  const side = Math.max(width, height);
  if (scale >= TILE_SCALE) return true;
  if (side > SMALL) return false;

  const { surfaces } = sheet.palette;
  const isWall = (x: number, y: number): boolean => {
    const slot = sheet.slotAt(x, y);
    return slot !== NOWHERE && surfaces[sheet.verdicts[slot]].blocks.length > 0;
  };
  let detail = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isWall(x, y)) continue;
      const across = +isWall(x - 1, y) + +isWall(x + 1, y);
      const down = +isWall(x, y - 1) + +isWall(x, y + 1);
      const isInner = x > 0 && y > 0 && x < width - 1 && y < height - 1;
      if (across === 0 || down === 0 || (side <= TINY && isInner && across + down === 2)) detail++;
    }
  }
  return detail >= width * height * FINE_DETAIL;
}

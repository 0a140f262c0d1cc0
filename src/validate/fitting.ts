import { fits, touching } from '../collision/fits.js';
import { nearestFit } from '../collision/nearest-fit.js';
import { quote } from '../core/errors.js';
import type { Point } from '../core/shapes.js';
import type { LevelBody, LevelMap } from './level.js';
import { coordinates } from './problem.js';
import { placeName, rounded, sizeName } from './words.js';

export function fitsAt({ mask }: LevelMap, { shape }: LevelBody, { x, y }: Point): boolean {
  return fits(mask, { ...shape, x, y });
}

export function isBlockedPoint({ mask }: LevelMap, { channel }: LevelBody, { x, y }: Point): boolean {
  return mask.pickColor(x, y).blocks.includes(channel);
}

/** Why a body does not fit at a spawn, and where the spawn should go instead. */
export function explainMisfit(map: LevelMap, body: LevelBody, place: Point): string {
  const { mask } = map;
  const placed = { ...body.shape, x: place.x, y: place.y };
  const who = `${body.label} (${sizeName(body.shape)})`;
  const under = mask.pickColor(place.x, place.y);
  let cause = `${who} would stand in ${quote(under.name)} at ${placeName(place)}`;
  if (under.name === 'outside') {
    cause = `${placeName(place)} is off the ${rounded(mask.width)}×${rounded(mask.height)} map, so ${who} cannot stand there`;
  } else if (!isBlockedPoint(map, body, place)) {
    const wall = touching(mask, placed).find(({ blocks }) => blocks.includes(body.channel))?.name ?? 'outside';
    cause = `${who} would overlap ${wall === 'outside' ? "the map's edge" : quote(wall)} at ${placeName(place)}`;
  }
  const nearest = nearestFit(mask, placed);
  if (!nearest) return `${cause}, and fits nowhere on this map. Paint more floor, or check the palette.`;
  const whole = [Math.round, Math.floor, Math.ceil].flatMap((roundX, _, all) =>
    all.map((roundY) => ({ x: roundX(nearest.x), y: roundY(nearest.y) })),
  );
  return `${cause}. Move the spawn to ${coordinates(whole.find((at) => fitsAt(map, body, at)) ?? nearest)}, or clear the ground.`;
}

import type { Level, LevelMap } from '../level.js';
import { sizeOf } from '../words.js';
import { journeysOf } from './journey.js';

/** For pictures: 1 for each mask pixel that the hero's body can cover. Undefined when the map was not walked. */
export function findReachedFloor(level: Level, map: LevelMap): Uint8Array | undefined {
  const [journey] = journeysOf(level);
  const terrain = journey?.body.isHero && journey.terrains.get(map);
  if (!terrain) return undefined;
  const { grid, scale, palette } = map.mask;
  const { width, height } = grid;
  const blockers = palette.blockers(terrain.channel);
  const reached = new Uint8Array(width * height);
  const claim = (x: number, y: number, front: number[]): void => {
    if (x < 0 || y < 0 || x >= width || y >= height || reached[y * width + x] || blockers[grid.inside(x, y)]) return;
    reached[y * width + x] = 1;
    front.push(x, y);
  };

  let front: number[] = [];
  terrain.forEachRun((area, y, left, right) => {
    if (journey.areas.has(area)) reached.fill(1, y * width + left, y * width + right);
  });
  for (let i = 0; i < reached.length; i++) {
    const isInner = reached[i - 1] && reached[i + 1] && reached[i - width] && reached[i + width];
    if (reached[i] && !isInner) front.push(i % width, Math.floor(i / width));
  }
  // The centre's ground grows by half the body, a pixel at a time, so that it never leaks through a wall.
  const [stepsX, stepsY] = sizeOf(terrain.shape).map((side) => Math.ceil(side / 2 / scale) + 1);
  for (let step = 0; step < Math.max(stepsX, stepsY); step++) {
    const next: number[] = [];
    for (let i = 0; i < front.length && step < stepsX; i += 2) {
      for (const dx of [-1, 1]) claim(front[i] + dx, front[i + 1], next);
    }
    const widened = front.concat(next);
    for (let i = 0; i < widened.length && step < stepsY; i += 2) {
      for (const dy of [-1, 1]) claim(widened[i], widened[i + 1] + dy, next);
    }
    front = next;
  }
  return reached;
}

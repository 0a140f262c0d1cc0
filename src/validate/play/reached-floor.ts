import type { LevelMap } from '../level.js';
import type { Journey } from './journey.js';

/** For pictures: 1 for each mask pixel that the body can overlap. Undefined when the map was not walked. */
export function findReachedFloor({ terrains, components }: Journey, map: LevelMap): Uint8Array | undefined {
  const terrain = terrains.get(map);
  if (!terrain) return undefined;
  const { width, height } = map.mask.grid;
  const { size } = terrain;
  const rows = Math.round(size.halfHeight);
  const reached = new Uint8Array(width * height);
  terrain.forEachRun((component, y, left, right) => {
    if (!components.has(component)) return;
    for (let row = Math.max(0, y - rows); row <= Math.min(height - 1, y + rows); row++) {
      const across = Math.round(size.extentBetween(row - y - 0.5, row - y + 0.5));
      reached.fill(1, row * width + Math.max(0, left - across), row * width + Math.min(width, right + across));
    }
  });
  return reached;
}

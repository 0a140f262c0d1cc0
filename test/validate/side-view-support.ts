import { join } from 'node:path';
import { expect } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { createPlatformer } from '../../src/platformer/index.js';
import { validate } from '../../src/validate/index.js';
import { painted, scratch, worldFiles } from './scratch.js';

export const [PLATFORM, LADDER, TRAP, TELEPORT, GOAL, DOOR] = ['#00f', '#0ff', '#f00', '#ff0', '#0f0', '#f0f'];
export const palette = {
  walkable: '#fff',
  obstacle: '#000',
  trap: TRAP,
  teleport: TELEPORT,
  goal: { color: GOAL, kind: 'trigger' },
  ledge: { color: PLATFORM, kind: 'platform' },
  ladder: { color: LADDER, kind: 'ladder' },
  gate: { color: DOOR, kind: 'door' },
};
export const BOX = { width: 12, height: 20 };
export const SHAPES = [BOX, { radius: 6 }, { radius: 5, axis: { x: 0, y: 5 } }];

/** A map of SVG shapes, 600×400 unless told, which may be mirrored. */
export async function sideMap(shapes, { width = 600, height = 400, facing = 1, ...rest } = {}) {
  const mirror = facing < 0 ? `translate(${width}) scale(-1 1)` : '';
  const mask = await painted(
    width,
    height,
    `<g shape-rendering="crispEdges" transform="${mirror}">${shapes.join('')}</g>`,
  );
  return { mask, spawns: { start: [facing < 0 ? width - 40 : 40, 280] }, ...rest };
}

/** Validates a world, and replays every route of the result in a real one. */
export async function checkSideView(maps, hero = {}, extra = {}, options = {}) {
  const bodies = { hero: { ...(hero.radius ? {} : BOX), platformer: {}, ...hero } };
  const file = join(scratch(worldFiles(maps, { palette, bodies, ...extra })), 'world.json');
  const result = await validate(file, { routes: true, ...options });
  const world = await loadWorld(file, { conditions: { key: () => true } });
  for (const map of Object.values(world.maps)) {
    for (const { kind, name } of Object.values(map.regions)) if (kind === 'door') map.open(name);
  }
  expect(result.routes.length).toBeGreaterThan(0);
  for (const route of result.routes) replay(world.clone(), route);
  return { ...result, reached: result.routes.map(({ region }) => region).filter(Boolean) };
}

function replay(world, { body, from, to, region, inputs }) {
  let entered = [];
  let sprung = 0;
  world.on('enter', (event) => entered.push(event.region));
  const player = createPlatformer(world.spawn(body, { at: from }));
  for (const { ticks, ...keys } of inputs) {
    for (let tick = 0; tick < ticks; tick++) {
      sprung += entered.filter(({ kind, to }) => kind === 'trap' && !to).length;
      entered = [];
      player.update(keys, 1 / 60);
      world.update(1 / 60);
    }
  }
  const { map, x, y } = player.actor;
  expect({ map, x, y, sprung }).toEqual({ ...to, sprung: 0 });
  if (region === null) expect(player.isGrounded).toBe(true);
  else expect(entered.map(({ name }) => name)).toContain(region);
}

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadWorld } from '../../src/load/load-world.js';
import { seeded } from '../support/random.js';
import { drawWorld, errorOf, record, roundTrip } from './support.js';

/** These files were saved by version 1 of each format. They must open in every release: never write them again. */
const load = (hasKey = () => true) => loadWorld('test/world/fixtures/world-1.json', { conditions: { hasKey } });
const stored = () => JSON.parse(readFileSync('test/world/fixtures/snapshot-1.json', 'utf8'));

test('a stored version 1 snapshot opens and plays on', async () => {
  const world = await load();
  const log = record(world);
  expect(world.restore(stored())).toEqual([]);
  expect(world.actors).toMatchObject([
    { id: 'hero', map: 'yard', radius: 3 },
    { width: 4, height: 2, channel: 'air', region: { kind: 'trigger' } },
    { id: 'victim', region: { name: 'thorns' } },
  ]);
  expect([world.maps.yard.regionAt(66, 6).name, world.maps.cellar.mask.pickColor(35, 25).name]).toEqual([
    'trap@64,5',
    'obstacle',
  ]);
  world.update(0.11);
  expect(log).toEqual(['trap thorns']);
  world.update(9);
  expect(world.actors[0]).toMatchObject({ map: 'cellar', x: 45, y: 5 });
});

test('saving at any tick and restoring into a fresh world is the same as never stopping', async () => {
  let tick = 0;
  const template = await load(() => tick % 40 < 30);
  const play = (world) => {
    const random = seeded(tick);
    const map = random() < 0.5 ? 'yard' : 'cellar';
    const place = { map, x: random() * 50, y: random() * 30 };
    const actor = world.actors[Math.floor(random() * world.actors.length)];
    const roll = random();
    if (roll < 0.1) actor.walkTo(place, { speed: 90 });
    else if (roll < 0.2) actor.move(place.x - 25, place.y - 15, { silent: roll < 0.13 });
    else if (roll < 0.27) world.maps[map].mask.paint({ ...place, radius: 3 }, ['trap', 'walkable', 'mud'][tick % 3]);
    else if (roll < 0.29) world.spawn('hero');
    const saved = world.snapshot();
    world.update(1 / 20);
    return saved;
  };
  const straight = template.clone();
  straight.restore(stored());
  const expected = record(straight);
  let resumed = straight.clone();
  for (; tick < 200; tick++) {
    const saved = resumed.snapshot();
    expect(roundTrip(saved)).toStrictEqual(saved);
    resumed = tick % 2 ? resumed.clone() : template.clone();
    if (tick % 2 === 0) resumed.restore(roundTrip(saved));
    const log = record(resumed);
    expect(play(resumed)).toEqual(play(straight));
    expect(log).toEqual(expected.splice(0));
  }
});

test('a walk that paint has cut is still planned again after a restore', () => {
  const [world, fresh] = [0, 1].map(() => drawWorld('..... .....'));
  world.spawn({}, { at: { x: 5, y: 5 } }).walkTo({ x: 45, y: 5 });
  world.maps.main.mask.paint({ x: 25, y: 5, radius: 4 }, 'trap');
  fresh.restore(world.snapshot());
  const log = record(fresh);
  fresh.update(1);
  expect(log).toEqual(['arrive found']);
});

test('restoring keeps actors by id, drops the others and takes back later paint', async () => {
  const world = await load();
  const { mask } = world.maps.yard;
  const hero = world.spawn('hero', { id: 'hero' });
  const saved = world.snapshot();
  const bat = world.spawn('bat');
  hero.move(4, 0);
  mask.paint({ x: 5, y: 20, radius: 3 }, 'obstacle');
  world.restore(saved);
  bat.move(5, 0);
  hero.move(0, 20);
  expect(world.actors).toHaveLength(1);
  expect(world.actors[0]).toBe(hero);
  expect([hero.x, hero.y, bat.x, mask.pickColor(5, 20).name]).toEqual([5, 25, 5, 'walkable']);
});

test.each([
  [(saved) => JSON.stringify(saved), /JSON\.parse/],
  [(saved) => ({ ...saved, version: 3 }), /version 3/],
  [(saved) => ({ ...saved, actors: [...saved.actors, { ...saved.actors[0], x: null }] }), /actors\[3\]\.x is null/],
  [(saved) => ({ ...saved, actors: [...saved.actors, saved.actors[0]] }), /twice/],
  [(saved) => ({ ...saved, paint: [{ ...saved.paint[0], runs: [0, 0, 1e9, 2, -1] }] }), /paint does not fit/],
  [(saved) => ({ ...saved, regions: [] }), /refused/],
  [() => null, /is null/],
])('a damaged snapshot changes nothing, case %#', async (damage, message) => {
  const world = await load();
  world.spawn('hero', { id: 'hero' });
  const before = world.snapshot();
  const error = errorOf(() => world.restore(damage(stored())));
  expect(error).toMatchObject({ code: 'invalid-snapshot', message: expect.stringMatching(message) });
  expect(world.snapshot()).toEqual(before);
});

test.each([
  [(saved) => saved.maps.pop(), /not among its maps/],
  [(saved) => saved.maps.push(saved.maps[0]), /twice/],
  [
    (saved) =>
      Object.assign(saved.maps[0].paint, { tiles: `${saved.maps[0].paint.tiles} ${saved.maps[0].paint.tiles}` }),
    /paint does not fit/,
  ],
  [
    (saved) => Object.assign(saved.maps[0].paint, { tiles: saved.maps[0].paint.tiles.slice(0, -4) }),
    /paint does not fit/,
  ],
  [(saved) => saved.maps[0].paint.surfaces.splice(2), /paint does not fit/],
  [(saved) => Object.assign(saved.actors[0], { region: 7 }), /region that it lacks/],
])('a damaged version 2 snapshot is refused, case %#', (damage, message) => {
  const world = drawWorld('....');
  world.spawn({});
  world.maps.main.mask.paint({ x: 5, y: 5, radius: 2 }, 'trap');
  const saved = world.snapshot();
  damage(saved);
  expect(errorOf(() => world.restore(saved))).toMatchObject({
    code: 'invalid-snapshot',
    message: expect.stringMatching(message),
  });
});

test('a clone shares its masks, and has its own actors, handlers and conditions', async () => {
  const world = await load(() => false);
  const hero = world.spawn('hero', { at: 'yard/hatch' });
  const log = record(world);
  const room = world.clone({ conditions: { hasKey: () => true } });
  for (const actor of [room.actors[0], hero]) actor.move(20, 0);
  expect([room.actors[0].map, hero.map, ...log]).toEqual(['cellar', 'yard', 'blocked hatch']);
  expect(room.maps.yard.mask.grid).toBe(world.maps.yard.mask.grid);
});

const FIRE = { regions: { fire: { at: [15, 5], repeat: 1 }, bell: { at: [35, 5] } } };

test('enters and exits balance across a restore, for kept, removed and revived actors', () => {
  const world = drawWorld('.X.N......', FIRE);
  const log = record(world);
  const [hero, dead] = [15, 35].map((x) => world.spawn({}, { at: { x, y: 5 } }));
  world.update(0.75);
  const saved = world.snapshot();
  hero.place({ x: 35, y: 5 });
  dead.remove();
  world.spawn({}, { at: { x: 15, y: 5 } });
  log.length = 0;
  world.restore(saved);
  world.restore(saved);
  hero.move(0, 0, { silent: true });
  expect([world.snapshot(), log]).toEqual([saved, []]);
  world.update(0.1);
  expect(log.splice(0)).toEqual(['exit fire', 'exit bell', 'enter fire', 'enter bell']);
  world.update(0.2);
  expect(log).toEqual(['trap fire']);
});

test('a move far from any region catches up after a restore', () => {
  const world = drawWorld('.X.N......', FIRE);
  const log = record(world);
  const hero = world.spawn({}, { at: { x: 95, y: 5 } });
  for (let i = 0; i < 99; i++) hero.move(0, 0);
  const saved = world.snapshot();
  hero.place({ x: 35, y: 5 });
  world.restore(saved);
  hero.move(1, 0);
  expect(log).toEqual(['enter bell', 'exit bell']);
});

test('a fresh world that has spawned its hero carries on with the same events', () => {
  const worlds = [0, 1].map(() => drawWorld('.X.N', FIRE));
  const logs = worlds.map(record);
  const heroes = worlds.map((world) => world.spawn({}, { at: { x: 5, y: 5 } }));
  heroes[0].walkTo({ x: 35, y: 5 }, { speed: 4 });
  worlds[0].update(2);
  worlds[1].restore(worlds[0].snapshot());
  logs[0].length = 0;
  for (const world of worlds) world.update(9);
  expect(logs[1]).toEqual(logs[0]);
  expect(logs[1]).toContain('exit fire');
});

test('actors, maps and worlds spread and clone as small plain data', () => {
  const world = drawWorld('.X.N', FIRE);
  const hero = world.spawn({ radius: 2 }, { id: 'hero', at: { x: 15, y: 5 } });
  hero.walkTo({ x: 35, y: 5 });
  world.maps.main.mask.paint({ x: 5, y: 5, radius: 2 }, 'trap');
  const plain = {
    id: 'hero',
    map: 'main',
    x: 15,
    y: 5,
    radius: 2,
    channel: 'ground',
    solid: false,
    sense: 'centre',
    data: {},
    region: hero.region,
  };
  expect({ ...hero }).toEqual(plain);
  expect(structuredClone(hero)).toEqual(plain);
  const copy = structuredClone(world);
  expect([copy, copy.maps.main, copy.maps.main.mask].map(Object.keys)).toEqual([
    ['maps'],
    ['name', 'mask', 'image', 'spawns'],
    ['width', 'height', 'scale', 'surfaces'],
  ]);
});

test('a restore in a handler drops the waiting events, and enters and exits still balance', () => {
  const regions = { fire: { at: [15, 5] }, bell: { at: [25, 5] }, door: { at: [35, 5], to: 'far' } };
  const world = drawWorld('.XNT.N', { regions, spawns: { near: [5, 5], far: [55, 5] } });
  const log = record(world);
  const hero = world.spawn({});
  const checkpoint = world.snapshot();
  world.on('trap', () => {
    world.spawn({}, { at: 'far' }).remove();
    world.restore(checkpoint);
  });
  hero.move(40, 0);
  expect([hero.x, log.splice(0)]).toEqual([5, ['enter fire', 'trap fire']]);
  world.update(0);
  expect(log).toEqual(['exit fire']);
});

test('a restore in a handler ends the update', () => {
  const world = drawWorld('.X........ .X........');
  for (const y of [5, 15]) world.spawn({}, { at: { x: 5, y } }).walkTo({ x: 95, y }, { speed: 10 });
  const checkpoint = world.snapshot();
  world.on('trap', () => world.restore(checkpoint));
  world.update(0.75);
  expect(world.snapshot()).toEqual(checkpoint);
});

import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { turn } from '../../src/collision/turn.js';
import { createWorld } from '../../src/world/index.js';
import { blankMask, drawWorld, errorOf, record, roundTrip } from './support.js';

test('setBody merges, and refuses what walls or solid actors leave no room for', () => {
  const world = drawWorld(Array(6).fill('......'));
  const [hero] = [20, 35].map((x) => world.spawn({ x, y: 30, radius: 5, solid: true }));
  expect(hero.setBody({ radius: 11 })).toBe(false);
  expect(hero.setBody({ width: 8, height: 61 })).toBe(false);
  expect(hero).toMatchObject({ radius: 5, width: undefined });
  expect(hero.setBody({ width: 8, height: 40 })).toBe(true);
  expect(hero.setBody({ height: 20 })).toBe(true);
  expect(hero).toMatchObject({ radius: undefined, width: 8, height: 20, solid: true });
  expect(hero.setBody({ radius: 11, solid: false })).toBe(true);
  expect(hero.setBody({ solid: true })).toBe(false);
});

test('a change of channel changes walls, traps and speed, however it is made', () => {
  for (const fly of [(hero) => hero.setBody({ channel: 'air' }), (hero) => Object.assign(hero, { channel: 'air' })]) {
    const world = drawWorld('Xmm#...');
    const hero = world.spawn({ x: 5, y: 5, radius: 2 });
    const log = record(world);
    fly(hero);
    hero.move(30, 0);
    expect([hero.x, log.length]).toEqual([35, 1]);
    expect(errorOf(() => Object.assign(hero, { channel: 'ground' })).code).toBe('invalid-argument');
    expect(hero.channel).toBe('air');
  }
});

test('terrain: false is not slowed, and a contact’s fraction is of the whole move', () => {
  const world = drawWorld('.mm..#');
  const [knocked, wader] = [0, 1].map(() => world.spawn({ x: 5, y: 5, radius: 5 }));
  knocked.move(30, 0, { terrain: false });
  expect(knocked.x).toBeCloseTo(35);
  expect(wader.move(100, 0)).toMatchObject({ x: 50, y: 5, actor: null, fraction: expect.closeTo(0.6) });
});

test('a capsule from the world file turns, is eased off walls, minds solid actors and is saved', () => {
  const car = { radius: 4, axis: { x: 9, y: 0 }, solid: true };
  const world = createWorld({ bodies: { car }, maps: { main: { mask: blankMask(100, 100) } } });
  const { mask } = world.maps.main;
  const actor = world.spawn('car', { at: { x: 50, y: 6 } });
  const post = world.spawn({ x: 50, y: 22, radius: 3, solid: true });
  const saved = roundTrip(world.snapshot());
  expect(turn(mask, actor, { x: 0, y: 9 })).toBe(false);
  expect(world.snapshot()).toEqual(saved);
  post.remove();
  expect(turn(mask, actor, { x: 0, y: 9 })).toBe(true);
  expect([actor.axis, fits(mask, actor)]).toEqual([{ x: 0, y: 9 }, true]);
  expect(world.maps.main.actorsIn({ x: 50, y: 25 })).toEqual([actor]);
  world.restore(saved);
  expect(actor).toMatchObject({ ...car, y: 6 });
});

test('data, platformer options and a controller’s state are copied, saved and cloned', () => {
  const world = drawWorld('....');
  const data = { health: 3, bag: ['key'] };
  const hero = world.spawn({ x: 5, y: 5, radius: 2, platformer: { jump: 60 } }, { data });
  hero.controller = { speed: 1, lift: 'a' };
  const [saved, copy] = [world.snapshot(), world.clone()];
  hero.data.bag.push('gem');
  hero.controller.speed = 9;
  expect(data.bag).toEqual(['key']);
  world.restore(saved);
  for (const actor of [hero, copy.actors[0]]) {
    expect(actor).toMatchObject({ data, controller: { speed: 1, lift: 'a' }, sense: 'body', platformer: { jump: 60 } });
  }
  hero.data.health = 0;
  expect(saved.actors[0].data).toEqual(data);
});

test('a body that becomes a platformer senses with its whole shape, unless it has said otherwise', () => {
  const world = drawWorld('....');
  for (const sense of [undefined, 'centre']) world.spawn({ radius: 2, sense });
  const restored = drawWorld('....');
  restored.restore(roundTrip(world.snapshot()));
  expect(restored.actors.map((actor) => actor.setBody({ platformer: {} }) && actor.sense)).toEqual(['body', 'centre']);
});

test('isWalking is true from walkTo to arrive', () => {
  const world = drawWorld('....');
  const hero = world.spawn({ x: 5, y: 5 });
  hero.walkTo({ x: 35, y: 5 });
  expect(hero.isWalking).toBe(true);
  world.update(1);
  expect(hero.isWalking).toBe(false);
});

const loop = {};
Object.assign(loop, { loop });

test.each([
  [(world) => world.spawn({}, { data: { born: new Date() } }), /^data\.born is an object\. Pass plain JSON/],
  [(world) => world.spawn({}, { data: { bag: [Number.NaN] } }), /^data\.bag\[0\] is NaN/],
  [(world) => world.spawn({}, { data: loop }), /does not hold itself/],
  [(world) => world.spawn({}, { data: 3 }), /^data is 3/],
  [(world) => world.spawn({ solid: 1 }), /^body\.solid is 1/],
  [(world) => world.spawn({ sense: 'center' }), /"centre" or "body"/],
  [(world) => world.spawn({ platformer: { gravty: 9 } }), /gravity/],
  [(world) => world.spawn({ solid: true, channel: 'sea' }), /"sea"/],
  [(world) => world.actors[0].setBody({ chanel: 'air' }), /channel/],
  [(world) => world.actors[0].setBody({ channel: 'sea' }), /"sea"/],
  [(world) => world.actors[0].setBody({ width: 4 }), /^body\.height is undefined/],
  [(world) => world.clone().actors.map((actor) => actor.remove() ?? actor.setBody({})), /has been removed/],
])('bad input is named and changes nothing: %s', (act, message) => {
  const world = drawWorld('....');
  world.spawn({ x: 5, y: 5, radius: 2 });
  const before = world.snapshot();
  expect(errorOf(() => act(world)).message).toMatch(message);
  expect(world.snapshot()).toEqual(before);
});

test('a snapshot names the actor whose data has stopped being JSON', () => {
  const world = drawWorld('....');
  world.spawn({}, { id: 'hero' }).data.onHit = () => {};
  expect(errorOf(() => world.snapshot()).message).toMatch(/^actors\.hero\.data\.onHit is a function/);
});

import { describe, expect, it, vi } from 'vitest';
import { distanceBetween } from '../../../src/core/shapes.js';
import { Search } from '../../../src/nav/search/search.js';
import { Sight } from '../../../src/nav/search/sight.js';
import { createWorld } from '../../../src/world/index.js';
import { errorOf, record } from '../support.js';
import { arrivals, maskWith, run, SPEED, scatter, worldWith } from './support.js';

const forever = () => false;
const WALLS = [
  [200, 0, 210, 300],
  [400, 100, 410, 400],
  [260, 180, 340, 220, 'trap'],
];

function twoMaps() {
  const exit = (to) => ({ exit: { at: [380, 100], to } });
  const mask = () => maskWith(400, 200, [[370, 70, 400, 130, 'teleport']]);
  return createWorld({
    maps: {
      main: { mask: mask(), spawns: { door: [330, 100] }, regions: exit('cave/door') },
      cave: { mask: mask(), spawns: { door: [330, 100] }, regions: exit('main/door') },
    },
  });
}

describe.each([true, false])('a chaser with solid: %s', (solid) => {
  const spawn = (world, x, y) => world.spawn({ radius: 8, solid }, { at: { x, y } });

  it.each([30, 60, 144])('follows round walls and traps, and waits within its distance, at %i Hz', (hertz) => {
    const world = worldWith(600, 400, WALLS);
    const [monster, hero] = [spawn(world, 30, 30), spawn(world, 100, 100)];
    const log = record(world);
    hero.walkTo({ x: 550, y: 350 }, { speed: 150 });
    monster.chase(hero, { speed: 120, within: 40 });
    run(world, 12, { hertz, isDone: forever });
    expect(distanceBetween(monster, hero)).toBeCloseTo(40, 3);
    expect(log).toEqual(['arrive found']);
    expect(monster.isWalking).toBe(true);

    hero.place({ x: 30, y: 30 });
    run(world, 12, { hertz, isDone: forever });
    expect(distanceBetween(monster, hero)).toBeCloseTo(40, 3);
    monster.stop();
    expect(monster.isWalking).toBe(false);
  });

  it('does not count a target behind a wall as within its distance', () => {
    const world = worldWith(600, 400, WALLS);
    const [monster, hero] = [spawn(world, 190, 50), spawn(world, 220, 50)];
    monster.chase(hero, { ...SPEED, within: 50 });
    run(world, 8, { isDone: forever });
    expect(monster.x).toBeGreaterThan(210);
  });

  it('follows through teleports, there and back, though the target stands on the spawn', () => {
    const world = twoMaps();
    const hero = spawn(world, 300, 100);
    const monsters = [40, 70, 100, 130, 160].map((y) => spawn(world, 40, y));
    for (const monster of monsters) monster.chase(hero, SPEED);
    hero.walkTo('cave/door');
    run(world, 8, { isDone: forever });
    for (const monster of monsters) expect([monster.map, distanceBetween(monster, hero) < 50]).toEqual(['cave', true]);
    hero.place({ map: 'main', x: 50, y: 50 });
    run(world, 8, { isDone: forever });
    for (const monster of monsters) expect([monster.map, distanceBetween(monster, hero) < 50]).toEqual(['main', true]);
  });

  it('waits as near as it can to a target out of reach, and goes on when a way opens', () => {
    const world = worldWith(400, 200, [[200, 0, 210, 200]]);
    const [monster, hero] = [spawn(world, 30, 30), spawn(world, 300, 100)];
    monster.chase(hero, { ...SPEED, within: 20 });
    run(world, 3, { isDone: forever });
    expect([monster.x, monster.isWalking]).toEqual([192, true]);
    world.maps.main.mask.paint({ x: 205, y: 170, radius: 20 }, 'walkable');
    run(world, 3, { isDone: forever });
    expect(distanceBetween(monster, hero)).toBeCloseTo(20, 3);
  });

  it('arrives with none when its target is removed', () => {
    const world = worldWith(400, 200);
    const [monster, hero] = [spawn(world, 30, 30), spawn(world, 300, 100)];
    const log = arrivals(world);
    monster.chase(hero);
    world.update(0.1);
    hero.remove();
    world.update(0.1);
    expect(log).toEqual([{ actor: monster, status: 'none' }]);
    expect(monster.isWalking).toBe(false);
  });

  it('goes the same way if chase is called in every frame', () => {
    const [once, always] = [false, true].map((repeats) => {
      const world = worldWith(600, 400, WALLS);
      const [monster, hero] = [spawn(world, 30, 30), spawn(world, 550, 350)];
      monster.chase(hero, SPEED);
      run(world, 4, { each: () => repeats && monster.chase(hero, SPEED) });
      return [monster.x, monster.y];
    });
    expect(always).toEqual(once);
  });
});

describe('chase', () => {
  it('refuses what is not another actor of its world, and a bad distance', () => {
    const world = worldWith(400, 200);
    const [monster, hero] = scatter(world, 2, [0, 0, 400, 200], 1);
    for (const target of [monster, undefined, null, { x: 1, y: 1 }, 'actor-2', world.clone().actors[1]]) {
      expect(errorOf(() => monster.chase(target)).code).toBe('invalid-argument');
    }
    expect(errorOf(() => monster.chase(hero, { within: -1 })).code).toBe('invalid-argument');
    expect(monster.isWalking).toBe(false);
  });

  it('surrounds a target that stands, comes to rest, and keeps bumping it', () => {
    const world = worldWith(600, 400);
    const hero = world.spawn({ radius: 8, solid: true }, { at: { x: 400, y: 200 } });
    const monsters = scatter(world, 40, [0, 0, 150, 400], 2);
    for (const monster of monsters) monster.chase(hero, SPEED);
    run(world, 12, { isDone: forever });
    const places = monsters.map(({ x, y }) => [x, y]);
    const bumped = new Set();
    world.on('bump', ({ other }) => bumped.add(other));
    run(world, 2, { isDone: forever });
    expect(monsters.map(({ x, y }) => [x, y])).toEqual(places);
    expect([...bumped]).toEqual([hero]);
    expect(Math.max(...monsters.map((monster) => distanceBetween(monster, hero)))).toBeLessThan(100);
  });

  it('lets a horde change targets on any tick', () => {
    const world = worldWith(300, 200);
    const [one, other, ...monsters] = scatter(world, 30, [0, 0, 300, 200], 6);
    const each = (seconds) => {
      const turn = Math.round(seconds * 60);
      monsters[(turn * 11) % monsters.length].chase(turn % 3 ? one : other, SPEED);
    };
    run(world, 10, { isDone: forever, each });
    for (const monster of monsters) monster.chase(one, SPEED);
    run(world, 5, { isDone: forever });
    expect(Math.max(...monsters.map((monster) => distanceBetween(monster, one)))).toBeLessThan(120);
  });

  it('shares one search among all who chase one target', () => {
    const world = worldWith(600, 400, WALLS);
    const hero = world.spawn({ radius: 8 }, { at: { x: 550, y: 350 } });
    for (const monster of scatter(world, 50, [0, 0, 190, 400], 3)) monster.chase(hero, SPEED);
    const [searches, looks] = [vi.spyOn(Search.prototype, 'run'), vi.spyOn(Sight.prototype, 'lookRound')];
    world.update(1 / 60);
    expect(searches).not.toHaveBeenCalled();
    expect(looks.mock.calls.filter(([{ x }]) => x === hero.x)).toHaveLength(1);
    vi.restoreAllMocks();
  });

  it('shares the search for a teleport too', () => {
    const world = twoMaps();
    const hero = world.spawn({ radius: 8 }, { at: { map: 'cave', x: 50, y: 50 } });
    const monsters = scatter(world, 50, [0, 0, 300, 200], 3);
    for (const monster of monsters) monster.chase(hero, SPEED);
    const [searches, looks] = [vi.spyOn(Search.prototype, 'run'), vi.spyOn(Sight.prototype, 'lookRound')];
    run(world, 0.1, { isDone: forever });
    expect(monsters.map(({ walk }) => walk.state.maps)).toEqual(Array(50).fill(['main', 'cave']));
    expect(searches.mock.calls.length).toBeLessThan(3);
    expect(looks.mock.calls.filter(([{ x }]) => x > 360).length).toBeLessThan(9);
    vi.restoreAllMocks();
  });

  it('sets a horde off over several updates, and all of it within a second', () => {
    const world = worldWith(1200, 800);
    const hero = world.spawn({ radius: 8 }, { at: { x: 1150, y: 400 } });
    const monsters = scatter(world, 300, [0, 0, 800, 800], 3);
    const starts = monsters.map(({ x }) => x);
    const moved = () => monsters.filter(({ x }, i) => x !== starts[i]).length;
    for (const monster of monsters) monster.chase(hero, SPEED);
    world.update(1 / 60);
    expect(moved()).toBeLessThan(30);
    run(world, 1, { isDone: forever });
    expect(moved()).toBe(300);
  });
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MaskmapError } from '../../src/core/errors.js';
import { parseJson } from '../../src/load/json.js';
import { loadWorld } from '../../src/load/load-world.js';
import { seeded } from '../support/random.js';
import { roundTrip } from './support.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const folder = 'test/world/fixtures';
const [worldText, snapshotText] = ['world-1.json', 'snapshot-1.json'].map((name) =>
  readFileSync(`${folder}/${name}`, 'utf8'),
);
const conditions = { hasKey: () => true };
const masks = new Map(['yard.png', 'cellar.png'].map((name) => [name, readFileSync(`${folder}/${name}`)]));
const resolve = (path) => masks.get(path);

const NAMES = ['__proto__', 'constructor', 'toString', 'length', '', 'yard', 'cellar', 'trap', 'outside', 'air', 'at'];
const VALUES = [null, true, 0, -1, 1, 2, 0.5, 17, 1e-300, 1e15, 1e308, -1e308, [], {}, [1, 2], [[]], ...NAMES];

function mutator(seed) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const slotsOf = (parent) =>
    Object.entries(parent).flatMap(([key, value]) => [
      [parent, key],
      ...(typeof value === 'object' && value !== null ? slotsOf(value) : []),
    ]);
  const put = (parent, key, value) =>
    Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  return (text) => {
    if (random() < 0.2) {
      const at = Math.floor(random() * text.length);
      return text.slice(0, at) + pick([...'{}[]",:\\/*-e9\0', '']) + text.slice(at + pick([0, 1, 1, 9, 1e9]));
    }
    const root = parseJson(text, 'seed');
    for (let count = pick([1, 1, 1, 2, 4]); count > 0; count--) {
      const slots = slotsOf(root);
      const [parent, key] = pick(slots);
      const [otherParent, otherKey] = pick(slots);
      const way = pick(['replace', 'replace', 'copy', 'shift', 'shift', 'delete', 'rename']);
      if (way === 'replace') put(parent, key, roundTrip(pick(VALUES)));
      else if (way === 'copy') put(parent, key, roundTrip(otherParent[otherKey]));
      else if (way === 'shift' && typeof parent[key] === 'number') parent[key] += pick([-40, -1, 0.5, 1, 40]);
      else if (Array.isArray(parent)) parent.splice(Number(key), 1);
      else if (way === 'rename') put(parent, pick(NAMES), parent[key]);
      if (!Array.isArray(parent) && (way === 'delete' || way === 'rename')) delete parent[key];
    }
    return JSON.stringify(root);
  };
}

function expectOurs(error, input) {
  if (!(error instanceof MaskmapError)) throw new Error(`Not a MaskmapError, for ${input}`, { cause: error });
}

test('a mutated world file plays, or gives a MaskmapError', { timeout: 0 }, async () => {
  const mutate = mutator(1);
  let played = 0;
  for (let run = 0; run < RUNS; run++) {
    const text = mutate(worldText);
    try {
      const world = await loadWorld(Buffer.from(text), { conditions, resolve });
      const hero = world.spawn('hero');
      hero.move(50, 20);
      hero.walkTo({ map: 'cellar', x: 30, y: 20 });
      world.update(1);
      played++;
    } catch (error) {
      expectOurs(error, text);
    }
  }
  expect(played / RUNS).toBeGreaterThan(0.05);
  expect(played / RUNS).toBeLessThan(0.95);
});

test.each([1, 2])(
  'a mutated version %d snapshot plays, or is refused with nothing changed',
  { timeout: 0 },
  async (version) => {
    const mutate = mutator(2);
    const template = await loadWorld(`${folder}/world-1.json`, { conditions });
    const migrated = template.clone();
    migrated.restore(JSON.parse(snapshotText));
    const seed = version === 1 ? snapshotText : JSON.stringify(migrated.snapshot());
    template.spawn('hero', { id: 'hero' });
    template.maps.yard.mask.paint({ x: 30, y: 30, radius: 4 }, 'trap');
    const before = JSON.stringify(template.snapshot());
    let played = 0;
    for (let run = 0; run < RUNS; run++) {
      const text = mutate(seed);
      const world = template.clone();
      try {
        world.restore(parseJson(text, 'snapshot'));
      } catch (error) {
        expectOurs(error, text);
        expect(JSON.stringify(world.snapshot())).toBe(before);
        continue;
      }
      try {
        world.update(0.5);
        for (const actor of world.actors) actor.move(30, 5);
        template.clone().restore(roundTrip(world.snapshot()));
      } catch (cause) {
        throw new Error(`Accepted, but does not play: ${text}`, { cause });
      }
      played++;
    }
    expect(played / RUNS).toBeGreaterThan(0.05);
    expect(played / RUNS).toBeLessThan(0.95);
  },
);

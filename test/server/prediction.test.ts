import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Prediction } from '../../examples/server/client/prediction.js';
import { addMonsters, checksumOf, isPlayer, playTurn } from '../../examples/server/shared/rules.js';
import { level, STILL } from './support.js';

const overWire = (message) => JSON.parse(JSON.stringify(message));

/** A server's world with no network. */
function createRoom(monsters, ids) {
  const world = level.clone();
  addMonsters(world, monsters);
  let tick = 0;
  const play = (inputs, joins = []) => {
    const turn = { tick: ++tick, joins, leaves: [], inputs };
    playTurn(world, turn);
    return overWire({ ...turn, checksum: checksumOf(world) });
  };
  play(
    {},
    ids.map((id) => ({ id, name: id })),
  );
  const watch = (id) => {
    const client = new Prediction(level, id);
    client.startFrom(overWire({ tick, snapshot: world.snapshot() }));
    return client;
  };
  return { world, play, watch };
}

function listen(world) {
  const heard = [];
  for (const name of ['enter', 'exit', 'trap']) world.on(name, ({ region }) => heard.push(`${name} ${region.name}`));
  return heard;
}

test.each([0, 1, 6])('with a lag of %i ticks, a client moves at once and hears what the server hears', (lag) => {
  const room = createRoom(0, ['ann']);
  const client = room.watch('ann');
  const [onServer, onClient] = [listen(room.world), listen(client.world)];
  const legs = [
    [24, { y: 1 }],
    [24, { y: -1 }],
    [40, { x: -1 }],
    [30, { y: -1 }],
    [30, { x: -1, y: -1, blast: true }],
  ];
  const onTheirWay = [];
  for (const controls of legs.flatMap(([ticks, keys]) => Array(ticks).fill({ ...STILL, ...keys }))) {
    onTheirWay.push(room.play({ ann: client.advance(controls) }));
    expect({ ...client.player }).toEqual({ ...room.world.actors[0] });
    if (onTheirWay.length > lag) client.confirm(onTheirWay.shift());
  }
  expect(onClient).toEqual(onServer);
  expect(onClient.filter((event) => !event.startsWith('exit'))).toEqual([
    'enter spikes',
    'trap spikes',
    'enter outer-plate',
    'enter gate',
    'enter inner-plate',
  ]);
  expect(client.world.snapshot().maps[0].paint).toBeDefined();
});

test('a wrong guess at another player, and its crater, are taken back', () => {
  const room = createRoom(0, ['ann', 'bob']);
  const client = room.watch('ann');
  const step = (bob) => client.confirm(room.play({ ann: client.advance(STILL), bob: { ...STILL, ...bob } }));
  const rock = () => client.world.maps.arena.mask.pickColor(462, 280).name;
  for (let tick = 0; tick < 12; tick++) step({ x: 1, blast: true });

  const inputs = Array.from({ length: 12 }, () => client.advance(STILL));
  expect(rock()).toBe('walkable');
  for (const ann of inputs) client.confirm(room.play({ ann }));
  step({});
  expect(rock()).toBe('rock');
  expect(client.world.snapshot()).toEqual(room.world.snapshot());
});

test('a client stops guessing when the server is silent', () => {
  const client = createRoom(0, ['ann']).watch('ann');
  expect(Array.from({ length: 100 }, () => client.advance(STILL)).filter(Boolean)).toHaveLength(30);
});

test('whoever joins a full, cratered room at any tick stays in step to the last bit', () => {
  const ids = [...'abcdefgh'];
  const axis = fc.integer({ min: -1, max: 1 });
  const controls = fc.record({ x: axis, y: axis, blast: fc.boolean() });
  const [seconds] = fc.sample(fc.array(fc.tuple(...ids.map(() => controls)), { minLength: 60, maxLength: 60 }), {
    numRuns: 1,
    seed: 1,
  });
  const room = createRoom(50, ids);
  let clients = [];
  for (const [second, held] of seconds.entries()) {
    clients = [...clients.slice(-1), room.watch('a')];
    for (let tick = 0; tick < 30; tick++) {
      const turn = room.play(Object.fromEntries(ids.map((id, i) => [id, held[i]])));
      for (const client of clients) client.confirm(turn);
    }
    for (const { confirmed } of clients)
      expect(confirmed.snapshot(), `second ${second}`).toEqual(room.world.snapshot());
  }
  expect(room.world.snapshot().maps[0].paint).toBeDefined();
  expect(room.world.actors.filter(isPlayer).every(({ data }) => data.score > 0)).toBe(true);
});

import { createWorld, defaultPalette, loadMask, loadWorld, type World } from '../../src/index.js';

const dab = { x: 1, y: 1, radius: 1 };
const plain = await loadMask('a.png');
const muddy = await loadMask('b.png', { palette: { walkable: '#fff', mud: { color: '#840', kind: 'walkable' } } });

const single = createWorld(muddy);
single.maps.main.mask.paint(dab, 'mud');
// @ts-expect-error
single.clone().maps.main.mask.paint(dab, 'mudd');

const several = createWorld({ maps: { a: { mask: plain }, b: { mask: muddy } } });
several.maps.a.mask.paint(dab, 'obstacle');
several.maps.b.mask.paint(dab, 'mud');
// @ts-expect-error
several.maps.a.mask.paint(dab, 'obstacel');

const loaded = await loadWorld({
  palette: { ...defaultPalette, mud: { color: '#840', kind: 'walkable' } },
  maps: {
    a: { mask: 'a.png' },
    b: { mask: 'b.png', palette: { ice: '#0ff' } },
    c: { mask: 'c.png', palette: { lava: '#f80' } },
  },
});
for (const name of ['mud', 'ice', 'lava', 'trap'] as const) loaded.maps.a.mask.paint(dab, name);
// @ts-expect-error
loaded.maps.a.mask.paint(dab, 'icy');
// @ts-expect-error
await loadWorld({ maps: { a: { mask: 'a.png', spwans: {} } } });

// The names in a file are not known until it is read.
(await loadWorld('world.json')).maps.a.mask.paint(dab, String('any'));
export const anyWorld: World = single;

interface Stats {
  health: number;
}
const stats: Stats = { health: 3 };
single.spawn('hero', { data: stats }).data.health.toFixed();
// @ts-expect-error
single.spawn('hero', { data: { health: 3 } }).data.helth;

const typed = await loadWorld<{ damage: number }, Stats>('world.json', {
  conditions: { fit: ({ actor }) => actor.data.health > 0 },
});
typed.on('bump', ({ actor, other }) => actor.data.health - other.data.health);
typed.maps.a.cast(dab, 1, 1, { filter: ({ data }) => data.health > 0 })?.actor?.data.health.toFixed();
typed.spawn('hero', { data: stats }).move(1, 1)?.actor?.data.health.toFixed();
// @ts-expect-error
typed.spawn('hero', { data: { health: 'full' } });

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { objectLayer, tiledJson, tileLayer, tileset } from '../tiles/maps.js';
import { scratch, toPng } from '../validate/scratch.js';
import { compareWithTiled } from './tiled-rasterizer.js';

const random = seeded(4);
const below = (count) => Math.floor(random() * count);

/** Every pixel has its own colour, so that one out of place shows. */
const noise = toPng({
  width: 64,
  height: 48,
  data: new Uint8Array(64 * 48 * 4).map((_, i) => (i % 4 < 3 ? below(256) : [0, 255, 255, 120][below(4)])),
});
const tilesets = [
  tileset({
    image: 'noise.png',
    tilewidth: 16,
    tileheight: 12,
    tiles: [{ id: 1, animation: [{ tileid: 3, duration: 9 }] }],
  }),
  tileset({
    firstgid: 17,
    image: 'noise.png',
    tilewidth: 20,
    tileheight: 17,
    margin: 1,
    spacing: 1,
    tileoffset: { x: -3, y: 2 },
  }),
];
const ALL_FLIPS = [0, 2, 4, 6, 8, 10, 12, 14];
const gid = (flips) => 1 + below(22) + flips[below(flips.length)] * 2 ** 28;
const cells = (flips = ALL_FLIPS) =>
  Array.from({ length: 5 }, () => Array.from({ length: 6 }, () => (below(5) ? gid(flips) : 0)));
const map = (layers, extra = {}) =>
  tiledJson(layers, { tilewidth: 16, tileheight: 12, width: 6, height: 5, tilesets, ...extra });
const chunked = (flips) => ({
  type: 'tilelayer',
  chunks: [
    { x: -19, y: -3, width: 6, height: 5, data: cells(flips).flat() },
    { x: 1, y: 14, width: 6, height: 5, data: cells(flips).flat() },
  ],
});
const objects = (extra = () => ({})) =>
  Array.from({ length: 8 }, () => ({
    gid: 1 + below(16) + below(4) * 2 ** 30,
    x: 2 * below(30),
    y: 12 * below(5),
    width: 16,
    height: 12,
    ...extra(),
  }));

const staggers = ['x', 'y'].flatMap((staggeraxis) =>
  ['odd', 'even'].map((staggerindex) => ({ staggeraxis, staggerindex })),
);
const layouts = [
  ...['right-down', 'right-up', 'left-down', 'left-up'].map((renderorder) => ({ renderorder })),
  { orientation: 'isometric' },
  ...staggers.map((stagger) => ({ orientation: 'staggered', ...stagger })),
  ...staggers.map((stagger) => ({ orientation: 'hexagonal', hexsidelength: 6, ...stagger })),
  // Tiled 1.10.1 changed hexagons with an odd side along the stagger, so those are tested by their sizes.
  { orientation: 'hexagonal', hexsidelength: 6, tilewidth: 15, tileheight: 13, staggeraxis: 'y' },
  { orientation: 'staggered', tilewidth: 15, tileheight: 13 },
];
const flipsFor = ({ orientation }) => (orientation === 'hexagonal' ? [0, 4, 8, 12, 3, 7] : ALL_FLIPS);
const alignments = 'unspecified topleft top topright left center right bottomleft bottom bottomright'.split(' ');
const faded = { opacity: 0.7, tintcolor: '#c0ff8040', offsetx: 5, offsety: -3 };

const cases = [
  ...layouts.map((layout) => [JSON.stringify(layout), map([tileLayer(cells(flipsFor(layout)))], layout)]),
  // tmxrasterizer 1.8 cuts tiles off an infinite isometric map.
  ...layouts
    .filter(({ orientation }) => orientation !== 'isometric')
    .slice(3, 12)
    .map((layout) => [
      `infinite ${JSON.stringify(layout)}`,
      map([chunked(flipsFor(layout))], { ...layout, infinite: true }),
    ]),
  ...alignments.map((objectalignment) => [
    objectalignment,
    map([objectLayer(objects())], { tilesets: [{ ...tilesets[0], objectalignment }] }),
  ]),
  ['isometric objects', map([objectLayer(objects(() => ({ x: 6 * below(9) })))], { orientation: 'isometric' })],
  ['objects in file order', map([objectLayer(objects(), { draworder: 'index' })])],
  [
    'scaled and turned objects',
    map([objectLayer(objects(() => ({ width: 48, height: 36, rotation: 90 * below(4) })))]),
  ],
  ['objects between pixels', map([objectLayer(objects(() => ({ gid: 1, x: below(600) / 10, y: below(240) / 4 })))])],
  [
    'layers between pixels',
    map([0.5, -0.5, 1.3].map((offsetx) => tileLayer(cells([0]), { offsetx, offsety: -offsetx }))),
  ],
  [
    'faded groups',
    map([tileLayer(cells()), { type: 'group', ...faded, layers: [tileLayer(cells(), { opacity: 0.6, offsetx: -7 })] }]),
  ],
  // tmxrasterizer 1.8 sizes a map by its image layers' offsets, so a tile layer sets the same size here.
  [
    'an image layer',
    map([
      { type: 'imagelayer', image: 'noise.png', ...faded, offsetx: 20, offsety: 3 },
      tileLayer([[0]], { offsetx: 20, offsety: 3 }),
    ]),
  ],
];

/** Tiled's JSON reader takes a missing `visible` or `opacity` for 0. */
function spelledOut(json) {
  const isShown = (value) => value?.gid || /layer|group/.test(value?.type);
  return JSON.stringify(json, (_, value) => (isShown(value) ? { visible: true, opacity: 1, ...value } : value));
}

function compare(json) {
  return compareWithTiled(join(scratch({ 'noise.png': noise, 'map.json': spelledOut(json) }), 'map.json'));
}

test.each(cases)('%s is drawn as Tiled draws it', async (_, json) => {
  const { size, theirSize, wrong } = await compare(json);
  expect([size, wrong]).toEqual([theirSize, 0]);
});

test('tiles at a slant differ from Tiled only where a pixel is on the line between two', async () => {
  const turned = map([tileLayer(cells([...new Array(16).keys()]))], { orientation: 'hexagonal', hexsidelength: 6 });
  for (const json of [turned, map([objectLayer(objects(() => ({ rotation: below(360) })))])]) {
    const { size, wrong } = await compare(json);
    expect(wrong / size[0] / size[1]).toBeLessThan(0.005);
  }
});

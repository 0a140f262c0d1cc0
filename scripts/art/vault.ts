import { hash, noise, tone } from './noise.js';
import { INK, mix, Picture } from './picture.js';
import { FULL_BARRIER, OBSTACLE, Scene, TELEPORT, TRAP, WALKABLE, ZOOM } from './scene.js';
import { box, oval, polygon } from './shapes.js';
import { STONE, stampSpike, WATER } from './terrain.js';

const SIZE = 16;
const SLAB = [0x8b8378, 0x9d9484, 0xaaa08d, 0xb8ae98];
const BRICK = [0x2c3350, 0x434f72, 0x566590, 0x7081a8];
const [RED, GOLD] = [0xa82f3c, 0xf2b443];
/** Colours of the mask that only the game's palette has. */
const [GATE, PLATE] = [0x884400, 0x00ffff];

type Tile = (art: Picture, mask: Picture) => void;

const floor: Tile = (art, mask) => {
  art.rect(0, 0, SIZE, SIZE, (x, y) => {
    if (x === 15 || y === 15) return 0x756e6c;
    return x === 0 || y === 0 ? SLAB[3] : tone(SLAB, 0.35 + noise(x, y, 5) * 0.3 + hash(x, y) * 0.08);
  });
  mask.rect(0, 0, SIZE, SIZE, WALKABLE);
};

const mossyFloor: Tile = (art, mask) => {
  floor(art, mask);
  art.stamp(3, 4, '....k..... ...k...... ...kk..... ..k..k.... .k....kk.. ......mmg. .....mggmm ....mmm.m.', {
    k: 0x756e6c,
    m: 0x6f8f5a,
    g: 0x8fb062,
  });
};

const wallTop: Tile = (art, mask) => {
  art.rect(0, 0, SIZE, SIZE, (x, y) => (y % 8 === 0 || (x + (y & 8)) % 16 === 0 ? 0x191b2e : 0x242942));
  mask.rect(0, 0, SIZE, SIZE, FULL_BARRIER);
};

const wallFace: Tile = (art, mask) => {
  wallTop(art, mask);
  art.rect(0, 0, SIZE, SIZE, (x, y) => {
    const along = (x + (y & 4)) % 16;
    if (y < 2) return y ? BRICK[3] : 0x9aa9c8;
    return y % 4 === 3 || along % 8 === 0 ? BRICK[0] : tone(BRICK, 0.75 - y / 40 + hash(along >> 3, y >> 2) * 0.2);
  });
};

const banner: Tile = (art, mask) => {
  wallFace(art, mask);
  art.inked(polygon([3, 1, 13, 1, 13, 12, 8, 16, 3, 12]), RED);
  art.stamp(5, 5, 'g.gg.g gggggg .gggg.', { g: GOLD });
};

const pillar: Tile = (art, mask) => {
  floor(art, mask);
  art.shade(oval(9, 12, 7, 4));
  art.inked(oval(8, 11, 7, 4.5), STONE[2]);
  art.inked(box(3, 3, 10, 10), (x) => STONE[[3, 4, 3, 4, 3, 2, 2, 1][x - 4]]);
  art.inked(oval(8, 3.5, 6.5, 3.5), STONE[4]);
  mask.fill(oval(8, 8, 6.5), OBSTACLE);
};

const spikes: Tile = (art, mask) => {
  art.inked(box(0, 0, SIZE, SIZE), 0x4d4459);
  for (let i = 0; i < 4; i++) stampSpike(art, 2 + (i % 2) * 7, 1 + (i >> 1) * 7);
  mask.rect(0, 0, SIZE, SIZE, TRAP);
};

const pool: Tile = (art, mask) => {
  art.rect(0, 0, SIZE, SIZE, (x, y) => (hash((x + y * 3) >> 2, y, 6) < 0.07 ? WATER[3] : WATER[1]));
  mask.rect(0, 0, SIZE, SIZE, OBSTACLE);
};

const poolEdge: Tile = (art, mask) => {
  pool(art, mask);
  art.rect(0, 0, SIZE, 6, (x, y) => (y === 5 ? 0xbfe9f5 : y === 4 || x % 8 === 0 ? BRICK[0] : mix(SLAB[0], INK, 0.3)));
};

const carpet: Tile = (art, mask) => {
  floor(art, mask);
  art.rect(0, 0, SIZE, SIZE, (x, y) => (Math.abs(x - 7.5) + Math.abs(y - 7.5) === 5 ? 0xd0603f : RED));
};

const pad: Tile = (art, mask) => {
  floor(art, mask);
  art.inked(oval(8, 8, 8), (_x, _y, depth) => tone([0x3b3fa8, 0x3f7fdc, 0x4fc4ee, 0x9df6f2, 0xffffff], depth / 8));
  mask.fill(oval(8, 8, 7), TELEPORT);
};

/** The groove that the gate's bars stand in. The game draws the bars while it is shut. */
const gate: Tile = (art, mask) => {
  floor(art, mask);
  art.rect(0, 12, SIZE, 4, (x, y) => (x % 4 === 1 && y > 12 ? INK : BRICK[1]));
  mask.rect(0, 0, SIZE, SIZE, GATE);
};

const plate: Tile = (art, mask) => {
  art.inked(box(0, 0, SIZE, SIZE), (_x, _y, depth) => (depth < 2 || (depth > 4 && depth < 5) ? 0xb9772b : GOLD));
  mask.rect(0, 0, SIZE, SIZE, PLATE);
};

const LEGEND: Record<string, Tile> = {
  '.': floor,
  ',': mossyFloor,
  '#': wallTop,
  '=': wallFace,
  B: banner,
  O: pillar,
  '^': spikes,
  '~': pool,
  '-': poolEdge,
  ':': carpet,
  '@': pad,
  G: gate,
  P: plate,
};

const PLAN = `
  #########################
  ########=========########
  #======B....:....B======#
  #...,....O.:::.O.....,..#
  #.O........:::........O.#
  #....-------:-------....#
  #.,..~~~~~~~^~~~~~~~....#
  #....~~~~~~~^~~~~~~~..,.#
  #^^.....,...^.........^^#
  #...O...O...:...O...O...#
  #..,........:......,....#
  #=====B===BGGGB===B=====#
  #.......,...:...........#
  #.---.......:.......---.#
  #.~~~.......:....P..~~~.#
  #...,.......:......,....#
  #########...:...#########
  #########.,.@...#########
  #########################`;

/** The game's last map, laid out in tiles. */
export function vault(): Scene {
  const scene = new Scene();
  for (const [row, keys] of PLAN.trim().split(/\s+/).entries()) {
    for (const [column, key] of [...keys].entries()) {
      const [art, mask] = [new Picture(SIZE, SIZE), new Picture(SIZE * ZOOM, SIZE * ZOOM, ZOOM)];
      LEGEND[key](art, mask);
      const cell = box(column * SIZE, row * SIZE, SIZE, SIZE);
      scene.art.fill(cell, (x, y) => art.at(x % art.width, y % art.height));
      scene.mask.fill(cell, (x, y) => mask.at(x % mask.width, y % mask.height));
    }
  }
  return scene;
}

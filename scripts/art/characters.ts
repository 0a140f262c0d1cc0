import { hash, tone } from './noise.js';
import { INK, Picture } from './picture.js';
import { box, oval, polygon } from './shapes.js';
import { STONE, WOOD } from './terrain.js';

const HERO_COLORS = {
  k: INK,
  r: 0xe0483f,
  R: 0xa82f3c,
  p: 0xf98662,
  h: 0x8a4f2d,
  s: 0xf9cfa2,
  S: 0xe5a27c,
  b: 0x3f7fdc,
  B: 0x2d55a5,
  y: 0xffd95a,
  w: 0xffffff,
  d: 0x734631,
};

const CAP = '.....kkkkkk..... ....kpprrrrk.... ...kpprrrrrRk... ...krrrrrrrRk...';
const FRONT = `${CAP}
  ..kRRRRyyRRRRk.. ..khhsshhsshhk.. ..khsksssskshk.. ...ksksssSksk... ...kSssssssSk... ....kkyyyykk....
  ...kbbbyybbBk... ..ksBbbbbbbBsk.. ..kskddyyddksk.. ...kkbbbbbBkk...`;
const BACK = `${CAP}
  ..kRrrrrrrrRRk.. ..khRRRRRRRRhk.. ..khhhhhhhhhhk.. ...khhhhhhhhk... ...kShhhhhhSk... ....kkyyyykk....
  ...kbbbbyybBk... ..ksBbbbbybBsk.. ..kskddddddksk.. ...kkbbbbbBkk...`;
const SIDE = `${CAP}
  .kRRRRRRrrrRk... ..kksshhhhhhk... ...ksksshhhhk... ..kssksSshhhk... ...kssssShhk.... ....kkyyyyyyk...
  .....kbbbBkyyk.. .....kbBsBkkk... .....kddsdk..... .....kbbbBk.....`;

/** Standing, left foot forward, right foot forward. */
const LEGS = [
  '....kBBkkBBk.... ....kddkkddk.... ....kkkkkkkk....',
  '....kBBkkddk.... ....kBBkkkkk.... ....kddk........ ....kkkk........',
  '....kddkkBBk.... ....kkkkkBBk.... ........kddk.... ........kkkk....',
];
const SIDE_LEGS = [
  '......kBBk...... .....kdddk...... .....kkkkk......',
  '....kBBkkBBk.... ...kBBk..kBdk... ..kdddk..kddk... ..kkkkk...kk....',
  '.....kBBBBk..... .....kBkkBdk.... ....kddkkddk.... ....kkkk.kk.....',
];

/** 16×18 frames: a row each for down, up, left and right; columns for standing and the two steps. */
export function heroSheet(): Picture {
  const sheet = new Picture(48, 72);
  for (const [row, body] of [FRONT, BACK, SIDE, SIDE].entries()) {
    for (const [column, legs] of (row < 2 ? LEGS : SIDE_LEGS).entries()) {
      sheet.stamp(column * 16, row * 18 + (column ? 0 : 1), `${body} ${legs}`, HERO_COLORS, row === 3);
    }
  }
  return sheet;
}

/** 16×16 frames: a row each of a teal slime, a purple slime and a bobbing key, then a crown, a crate and a gate's bars. */
export function thingsSheet(): Picture {
  const sheet = new Picture(64, 64);
  const slimes = [
    [0x1f7f8c, 0x2fb5b0, 0x62e3c8, 0xb8fbe0],
    [0x6d3a94, 0x9a52c2, 0xc47be0, 0xefbcf7],
  ];
  for (let column = 0; column < 4; column++) {
    const x = column * 16 + 8;
    const [width, height, lift] = [
      [7, 5.5, 0],
      [8, 4.5, 0],
      [6, 6.5, 1],
      [6.5, 5.5, 4],
    ][column];
    for (const [row, ramp] of slimes.entries()) {
      const y = row * 16 + 16 - height - lift;
      sheet.inked(oval(x, y, width, height), (px, py) => tone(ramp, 0.5 + (x - px) / 26 + (y - py) / 13));
      sheet.stamp(x - 3, y - 1, 'w....w k....k k.kk.k', { k: INK, w: 0xffffff });
    }
    const key = '..kkkk.. .kwyyok. kwykkyok kyykkyok .kyyyok. ..kyok.. ..kyokk. ..kyyyok ..kyokk. ..kyyyok ...kkkk.';
    sheet.stamp(x - 4, 34 + [0, 1, 2, 1][column], key, { k: INK, w: 0xfffaea, y: 0xffd95a, o: 0xe09a2b });
  }
  const crown = `
    .k....kk....k. kyk..kyyk..kyk kyyk.kyyk.kyok kwyykywyykyyok kwyyyyrryyyyok kyybyyrryybyok kyyyyyyyyyyyok
    kooooooooooook .kkkkkkkkkkkk.`;
  sheet.stamp(1, 53, crown, { k: INK, w: 0xfffaea, y: 0xffd95a, o: 0xe09a2b, r: 0xe0483f, b: 0x3f7fdc });
  sheet.inked(box(17, 48, 14, 16), (x, y, depth) => {
    if (y < 52) return WOOD[4];
    const isBrace = depth < 2 || y === 53 || Math.abs(Math.abs(x - 23.5) - Math.abs(y - 57.5)) < 1;
    return y === 52 ? WOOD[0] : WOOD[isBrace ? 3 : 1];
  });
  sheet.rect(32, 48, 16, 16, (x, y) => [INK, STONE[4], STONE[1], y % 7 === 3 ? INK : undefined][x % 4]);
  return sheet;
}

/** 40×32 frames of a great bird that faces right: perched, then four wing beats. */
export function mountSheet(): Picture {
  const sheet = new Picture(200, 32);
  const plumage = [0xb4652c, 0xdd9038, 0xf5bd4f, 0xffe394];
  for (const [column, tip] of [null, 1, 9, 30, 14].entries()) {
    const x = column * 40;
    const shape = (coordinates: number[]): ReturnType<typeof polygon> =>
      polygon(coordinates.map((value, i) => (i % 2 ? value : value + x)));
    const feathers = (px: number, py: number): number =>
      (px + py) % 4 === 0 ? 0x2d55a5 : py % 8 < 4 ? 0x5f9cf0 : 0x3f7fdc;
    if (tip === null)
      sheet.stamp(x + 15, 26, '.kok.kok.. .kok.kok.. .kok.kok.. kooookoook .kkkkkkkk.', { k: INK, o: 0xf47b2a });
    else if (tip < 20) sheet.inked(shape([19, 19, 17, tip + 2, 24, tip, 28, 17]), 0x2d55a5);
    sheet.inked(shape([12, 17, 0, 12, 3, 18, 0, 23, 12, 25]), feathers);
    sheet.inked(oval(x + 19, 21, 11, 7), (px, py) => tone(plumage, (27 - py) / 12 + hash(px >> 1, py) * 0.15));
    sheet.inked(shape([27, 11, 23, 3, 29, 6, 31, 3, 33, 11]), 0xe0483f);
    sheet.inked(oval(x + 30, 14, 6), (_, py) => (py > 16 ? 0xdcc9a8 : 0xfffaea));
    sheet.stamp(x + 31, 11, 'kw....... kk.kkkk.. ..kooook. ..koooook ...kkkkok .......k.', {
      k: INK,
      w: 0xffffff,
      o: 0xf9922e,
    });
    sheet.inked(
      tip === null
        ? oval(x + 17, 21, 8, 4.5)
        : shape([25, 21, 20, (tip + 20) / 2 + Math.sign(tip - 20) * 6, 3, tip, 10, 21]),
      feathers,
    );
  }
  return sheet;
}

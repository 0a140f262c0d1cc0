import { hash, noise, tone } from './noise.js';
import { mix, type Picture } from './picture.js';
import { everywhere, oval, polygon, union } from './shapes.js';

const SKY = [0x5aa2e0, 0x69b0e6, 0x7bbeea, 0x91cbec, 0xaad8ec, 0xc6e4e8, 0xe2eedf];
/** The x, y and size of each. */
const CLOUDS = [
  [52, 52, 13],
  [196, 28, 9],
  [268, 62, 7],
  [430, 34, 14],
  [566, 22, 8],
];

/** Sky, mountains and far woods, all pale, so that nothing in them looks like ground to stand on. */
export function drawSky(art: Picture): void {
  art.fill(everywhere, (x, y) => tone(SKY, (y + ((x + y) % 2) * 3) / 130));
  art.fill(oval(132, 36, 17), (x, y, depth) => (depth > 5 ? 0xfffbe0 : mix(art.at(x, y), 0xfffbe0, 0.3)));
  for (const [x, y, size] of CLOUDS) {
    const puffs = [0.5, 0.85, 1, 0.7, 0.45].map((share, i) => oval(x + (i - 2) * size, y - share * 3, size * share));
    art.fill(union(...puffs), (px, py) =>
      py > y ? undefined : py > y - 2 - 3 * noise(px, 0, 5) ? 0xd9e9f7 : 0xffffff,
    );
  }
  for (const [i, top] of [84, 66, 92, 58, 78, 62, 88, 70].entries()) {
    const x = i * 90 + hash(i, 0) * 30;
    art.fill(polygon([x, top, x + 130, top + 130, x - 130, top + 130]), (px, py) => {
      const isLit = px < x + (noise(i * 40, py, 7) - 0.5) * (py - top) * 0.6;
      const isSnow = py < 78 + 10 * noise(px, 0, 4);
      return isSnow ? (isLit ? 0xf4f8fd : 0xcddcf0) : isLit ? 0xa5bfde : 0x92add3;
    });
  }
  for (const [row, color] of [0x86b6bd, 0x6ba5a3].entries()) {
    const ridgeAt = (x: number): number => 116 + row * 22 + 24 * noise(x, 0, 70, row);
    art.fill(everywhere, (x, y) => (y > ridgeAt(x) ? color : undefined));
    for (let x = 0; x < art.width; x += 4 + row * 2) {
      if (noise(x, 0, 30, row + 5) < 0.4) continue;
      const [foot, height] = [ridgeAt(x) + 3, (8 + row * 5) * (1 + hash(x, row) * 0.7)];
      art.fill(polygon([x + 0.5, foot - height, x + height / 3, foot, x + 1 - height / 3, foot]), color);
    }
  }
}

import { painted, rect, worldFiles } from './scratch.js';

/** The files of a world with one of most kinds of mistake. */
export async function flawedWorld() {
  const yard = [
    rect(200, 0, 10, 60) + rect(200, 72, 10, 128),
    rect(0, 130, 100, 6) + rect(101, 130, 99, 6),
    rect(240, 140, 30, 30, '#0f0'),
    rect(20, 20, 30, 30, '#ff0') + rect(140, 20, 30, 30, '#ff0') + rect(140, 80, 30, 30, '#ff0'),
    rect(80, 100, 2, 1, '#8b4513'),
  ];
  const regions = {
    smith: { at: [250, 150] },
    stairs: { at: [30, 30], to: 'cellar/foot', when: 'hasKey' },
    mirror: { at: [150, 90], to: 'mirror' },
    ghost: { at: [60, 100], to: 'celar/foot' },
  };
  return worldFiles({
    yard: {
      mask: await painted(300, 200, yard.join('')),
      spawns: { well: [90, 70], mirror: [155, 95], shed: [205, 20] },
      regions,
      ignore: [{ rule: 'dead-end', at: [10, 10] }],
    },
    cellar: { mask: await painted(120, 100, rect(0, 0, 20, 100)), spawns: { foot: [24, 50] } },
    attic: { mask: await painted(120, 100, rect(0, 0, 20, 15, '#f00')) },
  });
}

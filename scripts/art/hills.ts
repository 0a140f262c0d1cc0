import { hash, noise, stoneAt, tone } from './noise.js';
import { INK, mix, Picture } from './picture.js';
import { OAK } from './plants.js';
import { NPC, OBSTACLE, TRAP, WALKABLE, ZOOM } from './scene.js';
import { box, everywhere, oval, spots } from './shapes.js';
import { drawSky } from './sky.js';
import { CLIFF, STONE, WOOD } from './terrain.js';

const [WIDTH, HEIGHT] = [640, 200];
const EARTH = 0x8b4513;
const PLATFORM = 0x0000ff;
const LADDER = 0x00ffff;

/** The ground's height, eased from each x and y to the next. Two at one x make a cliff. */
const PROFILE = spots([
  0, 160, 44, 160, 112, 132, 180, 158, 200, 158, 200, 174, 226, 174, 226, 158, 310, 158, 310, 88, 324, 88, 356, 80, 388,
  88, 392, 88, 392, 178, 504, 178, 504, 124, 565, 124, 565, 130, 590, 130, 590, 60, 640, 60,
]);
/** The left, right and foot of each row of spikes. */
const SPIKES = [
  [200, 226, 174],
  [392, 504, 178],
];
/** The left, right, top and sag of each platform. */
const PLATFORMS = [
  [244, 274, 130, 0],
  [392, 446, 88, 5],
  [466, 488, 104, 0],
  [510, 534, 98, 0],
  [534, 560, 72, 0],
];
const RUNGS = { left: 298, top: 88, width: 12, height: 70 };
const FLAG = { x: 620, y: 60 };

function groundAt(x: number): number {
  const next = PROFILE.findIndex(([at]) => at > x);
  if (next < 1) return PROFILE[next < 0 ? PROFILE.length - 1 : 0][1];
  const [[fromX, fromY], [toX, toY]] = [PROFILE[next - 1], PROFILE[next]];
  return fromY + ((toY - fromY) * (1 - Math.cos(((x - fromX) / (toX - fromX)) * Math.PI))) / 2;
}

/** Rock lies under everything, and under whatever would look odd in mid-air once the earth has gone. */
function isRock(x: number, y: number): boolean {
  const wobble = (noise(x, y, 9, 4) - 0.5) * 8;
  const isBed = SPIKES.some(([left, right, foot]) => x > left - 8 + wobble && x < right + 8 + wobble && y > foot - 9);
  return isBed || y > 186 + wobble || x > 606 + wobble - (y - 60) / 12 || Math.abs(x - 392) < 9 + wobble + (y - 88) / 9;
}

/** Spikes and the lift stand on bare ground. */
function isPit(x: number): boolean {
  return groundAt(x) > 170 || (x > 565 && x < 590);
}

function landAt(x: number, y: number): number | undefined {
  const [column, row] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
  return y < groundAt(x) ? undefined : isRock(column, row) ? OBSTACLE : EARTH;
}

/** A side-view level. `backdrop` is what shows where its earth is blasted away. */
export function hills(): Record<'art' | 'mask' | 'backdrop', Picture> {
  const [art, backdrop] = [new Picture(WIDTH, HEIGHT), new Picture(WIDTH, HEIGHT)];
  const mask = new Picture(WIDTH * ZOOM, HEIGHT * ZOOM, ZOOM);
  mask.fill(everywhere, (x, y) => landAt((x + 0.5) / ZOOM, (y + 0.5) / ZOOM) ?? WALKABLE);
  drawSky(backdrop);
  art.colors.set(backdrop.colors);
  art.fill(everywhere, landColor);
  backdrop.fill(everywhere, (x, y) => (y > groundAt(x) + 4 ? mix(earthColor(x, y), INK, 0.62) : undefined));
  for (const spikes of SPIKES) addSpikes(art, mask, spikes);
  for (const platform of PLATFORMS) addPlatform(art, mask, platform);
  addLadder(art, mask);
  addFlag(art, mask);
  return { art, mask, backdrop };
}

function landColor(x: number, y: number): number | undefined {
  const land = landAt(x + 0.5, y + 0.5);
  if (land === undefined) return undefined;
  const depth = y + 0.5 - groundAt(x + 0.5);
  const turf = isPit(x + 0.5) ? 0 : 4 + 3 * noise(x, 0, 2, 9);
  if (depth < turf) return tone(OAK.slice(2), 1 - depth / turf + (hash(x, y) - 0.5) * 0.2);
  if (depth < turf + 1) return turf ? OAK[1] : STONE[3];
  const [left, right, up] = [landAt(x - 0.5, y + 0.5), landAt(x + 1.5, y + 0.5), landAt(x + 0.5, y - 0.5)];
  if (left === undefined || right === undefined) return INK;
  if (land === EARTH) return depth < turf + 3 ? CLIFF[1] : earthColor(x, y);
  const { seam, tint, light } = stoneAt(x, y, 11, 8);
  const isSeam = seam < 0.11 || [left, right, up].includes(EARTH);
  return isSeam ? 0x3b3852 : tone(STONE, 0.18 + tint * 0.25 + light * 0.35);
}

function earthColor(x: number, y: number): number {
  const { seam, tint, light } = stoneAt(x, y, 7, 6);
  if (tint > 0.88 && seam > 0.3) return tone(CLIFF, 0.75 + light);
  const strata = noise(x / 5, y + 14 * noise(x, 0, 60, 2), 6, 5);
  return tone([0x734a3c, 0x855741, 0x966548], strata + (hash(x, y) - 0.5) * 0.22);
}

function addSpikes(art: Picture, mask: Picture, [left, right, foot]: number[]): void {
  mask.rect(left, foot - 6, right - left, 6, TRAP);
  const spike = '..k.. ..k.. .kwk. .kwk. .kwk. kwwsk kwssk kwssk';
  const count = Math.floor((right - left) / 5);
  for (let i = 0; i < count; i++) {
    const x = left + Math.round((i * (right - left - 5)) / (count - 1));
    art.stamp(x, foot - 8, spike, { k: INK, w: 0xffffff, s: STONE[2] });
  }
}

function addPlatform(art: Picture, mask: Picture, [left, right, top, sag]: number[]): void {
  const topAt = (x: number): number => top + sag * Math.sin(((x - left) / (right - left)) * Math.PI);
  const depthAt = (x: number, y: number, zoom = 1): number => (y + 0.5) / zoom - topAt((x + 0.5) / zoom);
  const area = box(left, top - 10, right - left, sag + 20);
  mask.fill(area, (x, y) => (Math.abs(depthAt(x, y, ZOOM) - 1.5) < 1.5 ? PLATFORM : undefined));
  for (const x of sag ? [right - 3] : [left + 3, right - 6]) {
    const from = sag ? top - 11 : top + 3;
    art.rect(
      x,
      from,
      3,
      groundAt(x) - from - (groundAt(x) > 170 ? 8 : 0),
      (at) => WOOD[at === x ? 2 : at - x === 1 ? 1 : 0],
    );
  }
  if (sag) art.rect(left - 2, top - 11, 3, 11, (at) => WOOD[left - at]);
  art.fill(area, (x, y) => {
    const row = Math.floor(depthAt(x, y));
    if (sag && (row === -9 || (row > -9 && row < 0 && x % 6 === 0))) return row === -9 ? WOOD[1] : WOOD[3];
    if (row < 0 || row > 3) return undefined;
    return (x - left) % 6 === 5 && row > 0 ? WOOD[1] : WOOD[[4, 3, 2, 0][row]];
  });
}

function addLadder(art: Picture, mask: Picture): void {
  const { left, top, width, height } = RUNGS;
  mask.rect(left, top, width, height, LADDER);
  art.rect(left, top, width, height, (x, y) => {
    const rail = [WOOD[0], WOOD[3]][Math.min(x - left, left + width - 1 - x)];
    return rail ?? [WOOD[4], WOOD[1]][(y - top) % 5];
  });
}

function addFlag(art: Picture, mask: Picture): void {
  const { x, y } = FLAG;
  mask.rect(x - 3, y - 30, 8, 30, NPC);
  art.rect(x + 2, y - 30, 15, 14, (px, py) => {
    const row = py - (y - 28) - Math.round(Math.sin((px - x) / 2.2));
    if (row < 0 || row > 9) return undefined;
    return ((px - x - 2) / 3 + Math.floor(row / 2.5)) % 2 < 1 ? 0xe0483f : 0xfffaea;
  });
  art.rect(x, y - 30, 2, 30, (px) => (px === x ? STONE[4] : STONE[0]));
  art.inked(oval(x + 1, y - 32, 3), 0xffd95a);
}

/** The lift, 24×6. */
export function lift(): Picture {
  const picture = new Picture(24, 6);
  picture.inked(box(0, 0, 24, 6), (x, y) => (y === 1 ? STONE[4] : (x + y) % 6 < 3 ? 0xffd95a : STONE[0]));
  return picture;
}

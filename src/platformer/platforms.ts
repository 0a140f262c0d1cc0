import type { Contact } from '../collision/contact.js';
import type { Bounds, Point } from '../core/shapes.js';
import { blocksUnder, boundsOfBlock, fillBlock, pixelsOfBlock } from '../mask/blocks.js';
import { BLOCK_AREA } from '../mask/grid.js';
import { findSparsePatches } from '../mask/sparse-patches.js';
import { type Figure, PROBE_THROUGH } from './figure.js';

/** How far into a platform it sinks to drop through, in mask pixels. */
const DROP = 0.5;
/** The bumps of a platform drawn by hand are about this high, in mask pixels. */
const ROUGHNESS = 2;

export function isPlatformAt({ mask }: Figure, x: number, y: number): boolean {
  return mask.pickColor(x, y).kind === 'platform';
}

/** Whether nothing would hold it at a place but platforms and the tops of ladders. */
export function isOnPlatform(figure: Figure, atX: number, atY: number): boolean {
  const { x, y } = figure;
  figure.x = atX;
  figure.y = atY;
  const isOpen = figure.move(0, DROP * figure.mask.scale, PROBE_THROUGH) === null;
  figure.x = x;
  figure.y = y;
  return isOpen;
}

/** Whether, since `startX`, the front of its sole has passed the end of a platform at most `height` above it. */
export function passesEnd(figure: Figure, startX: number, height: number): boolean {
  const { x, foot, size } = figure;
  const { scale } = figure.mask;
  const toe = Math.sign(x - startX) * Math.max(size.halfWidth - size.radius - scale / 2, size.radius / 2);
  const isCovered = (at: number): boolean => {
    for (let above = scale / 2; above < height; above += scale) if (isPlatformAt(figure, at, foot - above)) return true;
    return false;
  };
  return isCovered(x + toe) && !isCovered(startX + toe);
}

/** Whether a platform is painted just above the straight way from one place of its sole to another. */
export function isBuried(figure: Figure, fromX: number, fromY: number, toX: number, toY: number): boolean {
  const { scale } = figure.mask;
  const count = Math.max(1, Math.ceil(Math.abs(toX - fromX) / scale));
  for (let i = 0; i <= count; i++) {
    const y = fromY + ((toY - fromY) * i) / count + figure.size.halfHeight - scale / 2;
    if (isPlatformAt(figure, fromX + ((toX - fromX) * i) / count, y)) return true;
  }
  return false;
}

/** Sinks the figure into what it stands on, if that is a platform, and past every other part of it that would catch it. */
export function sinks(figure: Figure): boolean {
  if (!isOnPlatform(figure, figure.x, figure.y)) return false;
  const { scale } = figure.mask;
  // On a slope, such a part may be as far down as the body is wide, and more.
  const lowest = figure.y + 3 * figure.size.halfWidth + ROUGHNESS * scale;
  const first = figure.move(0, DROP * scale);
  while (figure.move(0, DROP * scale, PROBE_THROUGH) === null && first !== null && figure.y < lowest) {
    const { y } = figure;
    const next = figure.move(0, lowest - y);
    if (next !== null && isOnePlatform(figure, first, next)) continue;
    figure.y = y;
    break;
  }
  return true;
}

/** Whether a platform's paint joins two contacts, close by. */
function isOnePlatform(figure: Figure, from: Contact, to: Contact): boolean {
  const { grid, scale, lookup } = figure.mask;
  const ends = [from, to].map(({ x, y }): Point => ({ x: Math.floor(x / scale), y: Math.floor(y / scale) }));
  const [{ x, y }, end] = ends;
  const range = Math.max(Math.abs(end.x - x), Math.abs(end.y - y)) + 2 * ROUGHNESS;
  const near = {
    left: Math.max(0, x - range),
    top: Math.max(0, y - range),
    right: x + range + 1,
    bottom: y + range + 1,
  };
  const blocks = new Map<number, Uint8Array>();
  for (const block of blocksUnder(grid, [near]).keys()) {
    const isNear = new Uint8Array(BLOCK_AREA);
    fillBlock(isNear, boundsOfBlock(grid, block), near, 1);
    const pixels = pixelsOfBlock(grid, block);
    blocks.set(
      block,
      isNear.map((flag, i) => flag & +(lookup[pixels[i]].kind === 'platform')),
    );
  }
  const holds = (runs: Bounds[], at: Point): boolean =>
    runs.some(({ left, right, top }) => left <= at.x + 1 && right >= at.x && (top === at.y || top === at.y + 1));
  return blocks.size > 0 && findSparsePatches(grid, blocks).some((runs) => ends.every((at) => holds(runs, at)));
}

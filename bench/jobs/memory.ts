import { type Body, createMask, fits, type Mask, move, type Pixels } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job } from '../harness.js';
import { heldBytes } from '../heap.js';
import { freePlaces } from '../places.js';

const RADIUS = 8;
/** Close enough together for the moves to fill every cache that moving ever will. */
const SPACING = 16;
/** Few enough that no collection starts while they are counted, even if each one allocates. */
const MOVES = 4000;
const STEPS = new Float64Array([0.7, -0.4, -0.7, 0.4]);

function roamed(pixels: Pixels): Mask {
  const mask = createMask(pixels);
  for (let y = 0; y < mask.height; y += SPACING) {
    for (let x = 0; x < mask.width; x += SPACING) {
      const body = { x, y, radius: RADIUS };
      if (fits(mask, body)) move(mask, body, 5, 5);
    }
  }
  return mask;
}

function bytesPerMask(pixels: Pixels, copies: number): number {
  const masks = Array.from({ length: copies }, () => roamed(pixels));
  const before = heldBytes();
  // The mover's scratch state refers to the last mask that it was given.
  masks.splice(0, copies - 1);
  return (before - heldBytes()) / (copies - masks.length);
}

function countContacts(mask: Mask, bodies: Body[]): number {
  let contacts = 0;
  for (let i = 0; i < MOVES; i++) {
    const step = 2 * (i & 1);
    if (move(mask, bodies[(i >> 1) % bodies.length], STEPS[step], STEPS[step + 1])) contacts++;
  }
  return contacts;
}

/** The median of many runs, so that code that has yet to be optimised does not count. */
function bytesAllocated(work: () => unknown): number {
  const samples = Array.from({ length: 201 }, () => {
    const before = process.memoryUsage().heapUsed;
    work();
    return process.memoryUsage().heapUsed - before;
  });
  return samples.sort((a, b) => a - b)[100];
}

export const run: Job = async ({ scenes, seed, report }) => {
  check(bytesAllocated(() => Array.from({ length: MOVES }, () => ({}))) > MOVES, 'allocation goes unseen');
  for await (const { name: input, pixels } of scenes()) {
    const held = bytesPerMask(pixels, pixels.width * pixels.height < 5e6 ? 5 : 2);
    const theirs = pixels.data.length / 1024;
    report({
      job: 'Memory, after moving everywhere',
      input,
      ours: held / 1024,
      peer: 'RGBA',
      theirs,
      unit: 'KB',
      target: 4,
    });

    const mask = createMask(pixels);
    const bodies = freePlaces(mask, { radius: RADIUS + 2 }, 500, seeded(seed)).map(({ x, y }) => ({
      x,
      y,
      radius: RADIUS,
    }));
    check(countContacts(mask, bodies) === 0, 'a free move touched something');
    const bytes = bytesAllocated(() => countContacts(mask, bodies));
    report({
      job: `Allocated by ${MOVES} free moves`,
      input,
      ours: bytes / 1024,
      peer: 'a byte a move',
      theirs: MOVES / 1024,
      unit: 'KB',
      target: 1,
      note: 'reading the counter allocates too',
    });
  }
};

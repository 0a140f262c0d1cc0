import { createMask, type Mask, type Point, raycast } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { ByHand } from '../peers/by-hand.js';
import { RapierLevel } from '../peers/rapier.js';
import { freePlaces } from '../places.js';

const RAYS = 20_000;
const LENGTH = 280;

function ourRays(mask: Mask, starts: Point[], ends: Point[], out: Float64Array): void {
  for (let i = 0; i < RAYS; i++) out[i] = raycast(mask, starts[i], ends[i])?.distance ?? -1;
}

function handRays(byHand: ByHand, starts: Point[], ends: Point[], out: Float64Array): void {
  for (let i = 0; i < RAYS; i++) out[i] = byHand.raycast(starts[i], ends[i]);
}

function rapierRays(rapier: RapierLevel, starts: Point[], ends: Point[], out: Float64Array): void {
  for (let i = 0; i < RAYS; i++) out[i] = Math.max(-1, rapier.raycast(starts[i], ends[i]) * LENGTH);
}

export const run: Job = async ({ scenes, seed, report }) => {
  for await (const { name: input, pixels } of scenes()) {
    const [mask, byHand, random] = [createMask(pixels), new ByHand(pixels), seeded(seed)];
    const rapier = await RapierLevel.create(mask);
    const starts = freePlaces(mask, {}, RAYS, random);
    const ends = starts.map(({ x, y }) => {
      const angle = random() * 2 * Math.PI;
      return { x: x + LENGTH * Math.cos(angle), y: y + LENGTH * Math.sin(angle) };
    });
    const found = [0, 1, 2].map(() => new Float64Array(RAYS));
    const times = await race([
      () => ourRays(mask, starts, ends, found[0]),
      () => handRays(byHand, starts, ends, found[1]),
      () => rapierRays(rapier, starts, ends, found[2]),
    ]);
    rapier.free();
    const [ours, hand, theirs] = times.map((ms) => (ms * 1e6) / RAYS);
    for (const peer of found.slice(1)) {
      check(peer.filter((distance, i) => Math.abs(distance - found[0][i]) < 3).length > 0.8 * RAYS, 'rays disagree');
    }
    report({ job: 'raycast', input, ours, peer: 'pixel by pixel', theirs: hand, unit: 'ns', target: 2 });
    report({ job: 'raycast', input, ours, peer: 'Rapier', theirs, unit: 'ns', target: 10 });
  }
};

import { createMask, type Mask, type Point, raycast } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { ByHand } from '../peers/by-hand.js';
import { RapierLevel } from '../peers/rapier.js';
import { freePlaces } from '../places.js';

const RAYS = 20_000;
const LENGTH = 280;
/** A round is so short that the first few end before the engine has compiled either side. */
const ROUNDS = 25;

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
    const starts = freePlaces(mask, {}, RAYS, random);
    const ends = starts.map(({ x, y }) => {
      const angle = random() * 2 * Math.PI;
      return { x: x + LENGTH * Math.cos(angle), y: y + LENGTH * Math.sin(angle) };
    });
    const found = [0, 1, 2].map(() => new Float64Array(RAYS));
    const against = async (peer: () => void, rounds?: number): Promise<number[]> =>
      (await race([() => ourRays(mask, starts, ends, found[0]), peer], rounds)).map((ms) => (ms * 1e6) / RAYS);
    // A race each, since whoever runs after Rapier pays for collecting its garbage.
    const [ours, hand] = await against(() => handRays(byHand, starts, ends, found[1]), ROUNDS);
    const rapier = await RapierLevel.create(mask);
    const [beside, theirs] = await against(() => rapierRays(rapier, starts, ends, found[2]));
    rapier.free();
    for (const peer of found.slice(1)) {
      check(peer.filter((distance, i) => Math.abs(distance - found[0][i]) < 3).length > 0.8 * RAYS, 'rays disagree');
    }
    report({ job: 'raycast', input, ours, peer: 'pixel by pixel', theirs: hand, unit: 'ns', target: 2 });
    report({ job: 'raycast', input, ours: beside, peer: 'Rapier', theirs, unit: 'ns', target: 10 });
  }
};

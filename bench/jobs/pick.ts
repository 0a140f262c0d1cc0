import { createMask, type Mask } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { ByHand, ByteMap } from '../peers/by-hand.js';

const PICKS = 1_000_000;

function ourPicks(mask: Mask, places: Float64Array): number {
  let traps = 0;
  for (let i = 0; i < places.length; i += 2) if (mask.pickColor(places[i], places[i + 1]).name === 'trap') traps++;
  return traps;
}

function handPicks(byHand: ByHand, places: Float64Array): number {
  let traps = 0;
  for (let i = 0; i < places.length; i += 2) if (byHand.pickColor(places[i], places[i + 1]) === 'trap') traps++;
  return traps;
}

function bytePicks(bytes: ByteMap, places: Float64Array): number {
  let traps = 0;
  for (let i = 0; i < places.length; i += 2) if (bytes.pickColor(places[i], places[i + 1]) === 'trap') traps++;
  return traps;
}

export const run: Job = async ({ scenes, seed, report }) => {
  for await (const { name: input, pixels } of scenes()) {
    const [mask, byHand, random] = [createMask(pixels), new ByHand(pixels), seeded(seed)];
    const places = Float64Array.from({ length: 2 * PICKS }, (_, i) => random() * (i & 1 ? mask.height : mask.width));
    const bytes = new ByteMap(pixels);
    const sides = [() => ourPicks(mask, places), () => handPicks(byHand, places), () => bytePicks(bytes, places)];
    check(new Set(sides.map((side) => side())).size === 1, 'picks disagree');
    const [ours, rgba, plain] = (await race(sides)).map((ms) => (ms * 1e6) / PICKS);
    report({ job: 'pickColor', input, ours, peer: 'RGBA read, colour table', theirs: rgba, unit: 'ns', target: 4 });
    report({ job: 'pickColor', input, ours, peer: 'a byte a pixel', theirs: plain, unit: 'ns', target: 1 });
  }
};

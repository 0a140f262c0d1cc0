import { expect, test } from 'vitest';
import { createHash, PINNED_HASH, replay } from './replay.js';

test('10,000 ticks give the pinned hash', () => {
  const { hash, counts } = replay();
  for (const [kind, count] of Object.entries(counts)) expect(count, kind).toBeGreaterThan(10);
  expect(hash).toBe(PINNED_HASH);
});

test('the hash tells apart the last bit and the sign of a zero', () => {
  const digests = [0, -0, 1, 1 + Number.EPSILON].map((number) => {
    const hash = createHash();
    hash.add(number);
    return hash.digest();
  });
  expect(new Set(digests).size).toBe(4);
});

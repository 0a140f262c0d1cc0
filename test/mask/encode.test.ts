import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MaskmapError } from '../../src/core/errors.js';
import { checksumOf, MAGIC } from '../../src/mask/codec/format.js';
import { Writer } from '../../src/mask/codec/writer.js';
import { decodeMask } from '../../src/mask/decode.js';
import { encodeMask } from '../../src/mask/encode.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, drawWalls } from '../support/ascii.js';

const palette = { ...defaultPalette, 'tür 🚪': { kind: 'door', color: '#884400', data: { keys: [1, 'é'] } } };
const names = Object.keys(palette);
const place = fc.integer({ min: -10, max: 300 });
const strokes = fc.array(
  fc.tuple(
    fc.oneof(
      fc.record({ x: place, y: place, radius: fc.nat(90) }),
      fc.record({ x: place, y: place, width: fc.nat(300), height: fc.nat(300) }),
      fc.record({ from: fc.record({ x: place, y: place }), to: fc.record({ x: place, y: place }), width: fc.nat(3) }),
    ),
    fc.constantFrom(...names),
  ),
  { maxLength: 25 },
);
const side = fc.oneof(fc.integer({ min: 1, max: 280 }), fc.constantFrom(16, 128, 129, 256));
const scenes = fc.record({ width: side, height: side, scale: fc.constantFrom(1, 2, 0.3), noise: fc.nat(3), strokes });

function painted(mask, list) {
  for (const [shape, surface] of list) mask.paint(shape, surface);
  return mask;
}

function build({ width, height, scale, noise, strokes }) {
  const rows = drawWalls(width, height, (x, y) => noise === 0 && Math.sin(x * x * y) > 0);
  return painted(asciiMask(rows, { palette, scale }), strokes);
}

const pixelsOf = (mask) => Buffer.from(mask.read().data).toString('latin1');
const codeOf = (call) => {
  try {
    call();
  } catch (error) {
    return error instanceof MaskmapError ? error.code : error;
  }
};
const small = () => build({ width: 150, height: 40, scale: 1, strokes: [[{ x: 120, y: 9, radius: 15 }, 'trap']] });

describe('read', () => {
  test('gives what pickColor gives, for any rectangle', () => {
    const areas = fc.record({ left: place, top: place, width: fc.nat(70), height: fc.nat(70) });
    const property = fc.property(scenes, areas, (scene, { left, top, width, height }) => {
      const mask = build(scene);
      const { scale } = mask;
      const read = mask.read({ left: left * scale, top: top * scale, width: width * scale, height: height * scale });
      const expected = Array.from({ length: width * height }, (_, i) =>
        mask.surfaces.indexOf(
          mask.pickColor((left + (i % width) + 0.5) * scale, (top + Math.floor(i / width) + 0.5) * scale),
        ),
      );
      expect([read.width, read.height, read.data.join()]).toEqual([width, height, expected.join()]);
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test('takes in every pixel that the area overlaps, and refuses what is no area', () => {
    const mask = asciiMask('.# X.', { scale: 4 });
    expect([...mask.read({ left: 3, top: 0, width: 2, height: 1 }).data]).toEqual([1, 2]);
    expect(codeOf(() => mask.read(null))).toBe('invalid-argument');
    expect(() => mask.read({ x: 0, y: 0, width: 1, height: 1 })).toThrow('area.left is undefined');
    expect(codeOf(() => mask.read({ left: 0, top: 0, width: -1, height: 1 }))).toBe('invalid-argument');
    expect(codeOf(() => mask.read({ left: 0, top: 0, width: 1e9, height: 1e9 }))).toBe('too-large');
  });
});

describe('encodeMask and decodeMask', () => {
  test('keep pixels, scale and palette, whole or from a base', () => {
    const property = fc.property(scenes, strokes, (scene, more) => {
      const base = build(scene);
      const copy = decodeMask(encodeMask(base));
      expect([copy.width, copy.height, copy.scale]).toEqual([base.width, base.height, base.scale]);
      expect(copy.surfaces).toEqual(base.surfaces);
      expect(pixelsOf(copy)).toBe(pixelsOf(base));
      const mask = painted(base.clone(), more);
      const bytes = encodeMask(mask, { base });
      expect(encodeMask(mask, { base: copy })).toEqual(bytes);
      expect(pixelsOf(decodeMask(bytes, { base: copy }))).toBe(pixelsOf(mask));
      expect(pixelsOf(copy)).toBe(pixelsOf(base));
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test('format 1 still opens', () => {
    const stored = (text) => Buffer.from(text, 'base64');
    const base = decodeMask(
      stored(
        'TU1TSwEAAAABUlszLDMsMSxbeyJuYW1lIjoib3V0c2lkZSIsImtpbmQiOiJvYnN0YWNsZSIsImNvbG9yIjpudWxsLCJibG9ja3MiOlsiZ3JvdW5kIiwiYWlyIiwic2lnaHQiXSwic3BlZWQiOjEsImFmZmVjdHMiOlsiZ3JvdW5kIl19LHsibmFtZSI6IndhbGthYmxlIiwia2luZCI6IndhbGthYmxlIiwiY29sb3IiOiIjZmZmZmZmIiwiYmxvY2tzIjpbXSwic3BlZWQiOjEsImFmZmVjdHMiOlsiZ3JvdW5kIl19LHsibmFtZSI6Im9ic3RhY2xlIiwia2luZCI6Im9ic3RhY2xlIiwiY29sb3IiOiIjMDAwMDAwIiwiYmxvY2tzIjpbImdyb3VuZCIsInNpZ2h0Il0sInNwZWVkIjoxLCJhZmZlY3RzIjpbImdyb3VuZCJdfV1dyJEvfKciWUsD6BomNBs=',
      ),
    );
    expect(base.read().data.join('')).toBe('112122211');
    expect(decodeMask(stored('TU1TSwEBZLV1eMl5YH8KZxLL'), { base }).read().data.join('')).toBe('212122211');
  });

  test('take an ArrayBuffer, or a view into a larger one', () => {
    const bytes = encodeMask(small());
    expect(pixelsOf(decodeMask(bytes.buffer))).toBe(pixelsOf(small()));
    expect(pixelsOf(decodeMask(Uint8Array.of(7, ...bytes, 7).subarray(1, -1)))).toBe(pixelsOf(small()));
  });

  test('refuse the wrong base, or none', () => {
    const base = small();
    const bytes = encodeMask(painted(base.clone(), [[{ x: 5, y: 5 }, 'obstacle']]), { base });
    expect(codeOf(() => decodeMask(bytes))).toBe('base-mismatch');
    base.paint({ x: 149, y: 39 }, 'npc');
    expect(codeOf(() => decodeMask(bytes, { base }))).toBe('base-mismatch');
    expect(codeOf(() => encodeMask(base, { base: asciiMask('.#') }))).toBe('base-mismatch');
    expect(codeOf(() => encodeMask(asciiMask('.#', { palette }), { base: asciiMask('.#') }))).toBe('base-mismatch');
    expect(codeOf(() => encodeMask(base, { base: {} }))).toBe('invalid-argument');
  });

  test('name a newer format, another kind of file, and a size past the limit', () => {
    expect(() => decodeMask(encodeMask(small()).with(4, 2))).toThrow('format 2');
    expect(() => decodeMask(Buffer.from('\x89PNG\r\n', 'latin1'))).toThrow('use loadMask');
    expect(codeOf(() => decodeMask('MMSK'))).toBe('invalid-argument');
    const writer = new Writer();
    writer.word(MAGIC);
    writer.bits(0x100, 16);
    writer.json([1e6, 1e6, 1, small().surfaces]);
    expect(codeOf(() => decodeMask(writer.finish()))).toBe('too-large');
  });

  test('refuse bytes that are cut short or changed anywhere', () => {
    const bytes = encodeMask(small());
    for (let i = 0; i < bytes.length; i++) {
      expect(codeOf(() => decodeMask(bytes.subarray(0, i)))).toBe('invalid-encoding');
      expect(codeOf(() => decodeMask(bytes.with(i, bytes[i] ^ (1 << (i % 8)))))).toBe('invalid-encoding');
    }
  });

  test('give a sound mask or their own error for any bytes with a right checksum', () => {
    const base = small();
    const mask = painted(base.clone(), [[{ x: 60, y: 20, radius: 18 }, 'obstacle']]);
    const samples = fc.constantFrom(encodeMask(mask), encodeMask(mask, { base }));
    const edits = fc.array(fc.tuple(fc.oneof(fc.nat(90), fc.nat(2000)), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.property(samples, edits, (sample, list) => {
      const bytes = sample.slice();
      const length = bytes.length - 4;
      for (const [back, value] of list) bytes[length - 1 - (back % (length - 5))] = value;
      new DataView(bytes.buffer).setInt32(length, checksumOf(bytes, length));
      const code = codeOf(() => {
        const decoded = decodeMask(bytes, { base });
        expect(decoded.read().data.every((index) => index > 0 && index < decoded.surfaces.length)).toBe(true);
      });
      expect(typeof code === 'object' ? code : undefined).toBeUndefined();
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});

import { expect, test } from 'vitest';
import { createAtlas } from '../../src/sprites/index.js';

/** `names` is split at commas, and `N-M` in it is a run of frames. `tags` reads as "idle 0 1, run 2 3". */
function exported(names, tags, meta = {}) {
  const frames = Object.fromEntries(expand(names).map((name) => [name, { frame: { x: 0, y: 0, w: 4, h: 4 } }]));
  const frameTags = tags.split(', ').map((tag) => {
    const [name, from, to] = tag.split(' ');
    return { name, from: Number(from), to: Number(to) };
  });
  return createAtlas({ frames, meta: { app: 'https://www.aseprite.org/', frameTags, ...meta } });
}

function expand(names) {
  return names.split(', ').flatMap((name) => {
    const [run, from, to] = /(\d+)-(\d+)/.exec(name) ?? [];
    const numbered = (_, i) => name.replace(run, String(Number(from) + i).padStart(from.length, '0'));
    return run ? Array.from({ length: to - from + 1 }, numbered) : [name];
  });
}

const TWO = 'idle 0 1, run 2 4';

test.each([
  ['numbers as names', '00-11', 'idle 0 3, run 4 11', { idle: '00-03', run: '04-11' }],
  ['names that count from 1', 'a1-5.png', TWO, { idle: 'a1-2.png', run: 'a3-5.png' }],
  ['the usual names, from 1', 'a 1-5.ase', TWO, { idle: 'a 1-2.ase', run: 'a 3-5.ase' }],
  ['an empty frame', 'a 0.ase, a 2-4.ase', TWO, { idle: 'a 0.ase', run: 'a 2-4.ase' }],
  ['an empty first frame', 'a 1-4.ase', TWO, { idle: 'a 1.ase', run: 'a 2-4.ase' }],
  ['an empty last frame', 'a 0-3.ase', TWO, { idle: 'a 0-1.ase', run: 'a 2-3.ase' }],
  ['an empty tag', 'a 0-1.ase, a 3.ase', 'idle 0 1, gone 2 2', { idle: 'a 0-1.ase' }],
  ['one tag', 'a 0-2.ase', TWO, { run: 'a 0-2.ase' }],
  ['one tag, named', 'a #run 0-1.ase', 'idle 0 1, run 2 3', { run: 'a #run 0-1.ase' }],
  ['one tag of one frame', 'a.ase', 'idle 0 1, hit 2 2', { hit: 'a.ase' }],
  ['one tag round another', 'a #run 0-2.ase', `${TWO}, hop 3 4`, { run: 'a #run 0-2.ase', hop: 'a #run 1-2.ase' }],
  [
    'split tags',
    'a #idle 0-1.ase, a #run 0-1.ase',
    'idle 1 2, run 4 5',
    { idle: 'a #idle 0-1.ase', run: 'a #run 0-1.ase' },
  ],
  ['tags as names', 'idle_0, run_0-2', TWO, { idle: 'idle_0', run: 'run_0-2' }],
  ['nested tags as names', 'run0, hop0, run2', 'run 0 2, hop 1 1', { run: 'run0, hop0, run2', hop: 'hop0' }],
  ['nested tags and an empty frame', 'run0, hop0, run3', 'run 0 3, hop 1 1', { run: 'run0, hop0, run3', hop: 'hop0' }],
  ['a numbered tag of one frame', 'a #hit2.ase', 'hit 0 0, hit2 1 1', { hit2: 'a #hit2.ase' }],
  ['a sprite named as its tag', 'run 0-4.ase', TWO, { idle: 'run 0-1.ase', run: 'run 2-4.ase' }],
  ['split layers', 'a (arm) 0-4.ase, a (leg) 0-4.ase', TWO, { idle: 'a (arm) 0-1.ase', run: 'a (arm) 2-4.ase' }],
  ['two sprites', 'a 0-1.ase, b 0-1.ase', 'idle 0 1, fly 0 1', { idle: 'a 0-1.ase', fly: 'b 0-1.ase' }],
  ['a shorter second sprite', 'a 0-3.ase, b 0-1.ase', 'idle 0 3, fly 0 1', { idle: 'a 0-3.ase', fly: 'b 0-1.ase' }],
  ['sprites with no tags', 'c.ase, a 0-1.ase, b 0-3.ase', 'fly 1 3', { fly: 'b 1-3.ase' }],
  ['a sprite in the tag', 'a 0-1.ase, b 0-1.ase', 'b-fly 0 1', { 'b-fly': 'b 0-1.ase' }],
  ['tags over all files', 'a0-1.png, b0-2.png', TWO, { idle: 'a0-1.png', run: 'b0-2.png' }],
])('an export with %s', (_, names, tags, expected) => {
  const atlas = exported(names, tags);
  expect(atlas.animations).toEqual(Object.keys(expected));
  for (const [tag, frames] of Object.entries(expected)) {
    expect(atlas.animation(tag).frames.map(({ name }) => name)).toEqual(expand(frames));
  }
});

test.each([
  ['a 0-1.ase', 'idle 0 1, run 2 3', /"idle" is in an export of only some frames.*Split Tags/],
  ['a 0-1.ase, b 0-1.ase', 'idle 0 1', /"idle" could belong to several of the sprites/],
])('the frames %s load, but do not guess at the tags %s', (names, tags, message) => {
  const atlas = exported(names, tags);
  expect(atlas.frames.map(({ name }) => name)).toEqual(expand(names));
  expect(() => atlas.animation('idle')).toThrow(message);
});

test("the image's name tells which of two equally long tags was exported", () => {
  expect(exported('a 0-1.ase', 'idle 0 1, run 2 3', { image: 'a-run.png' }).animations).toEqual(['run']);
});

test("a slice's keys follow the sprite's frame numbers too", () => {
  const keys = [0, 1, 3].map((frame) => ({ frame, bounds: { x: 0, y: 0 }, pivot: { x: frame, y: 0 } }));
  const { frames } = exported('a 0.ase, a 2-4.ase', TWO, { slices: [{ keys }] });
  expect(frames.map(({ pivot }) => pivot.x * 4)).toEqual([0, 1, 3, 3]);
});

import { expect, test } from 'vitest';
import { readPalette } from '../../src/validate/bare-mask.js';
import { checkMask, only, painted, rect, scratch } from './scratch.js';

test('advice for a bare mask needs no quotes in any shell, and mends one colour after another', async () => {
  const png = await painted(
    200,
    100,
    rect(0, 0, 200, 9) + rect(20, 40, 30, 30, '#ff8000') + rect(90, 40, 30, 30, '#0ff'),
  );
  let palette: string | undefined;
  for (const left of [2, 1]) {
    const findings = only('unknown-color', await checkMask(png, { palette }));
    expect(findings).toHaveLength(left);
    palette = /--palette ([a-z][\w=+/-]+)$/.exec(findings[0].message)[1];
  }
  expect(only('unknown-color', await checkMask(png, { palette }))).toEqual([]);
});

test('a palette with fields of its own gets a line of JSON instead', async () => {
  const png = await painted(100, 100, rect(20, 40, 30, 30, '#ff8000'));
  const [{ message }] = await checkMask(png, { palette: { walkable: '#fff', lava: { color: '#f00', kind: 'trap' } } });
  expect(message).toMatch(/"lava": \{ "color": \["#ff0000","#ff8000"\], "kind": "trap" \}$/);
});

test('JSON and files are still read, even a file that is named like a palette', async () => {
  const before = process.cwd();
  process.chdir(scratch({ 'obstacle=red': { obstacle: '#00f' } }));
  try {
    expect(await readPalette('obstacle=red')).toEqual({ obstacle: '#00f' });
    expect(await readPalette('{ "obstacle": "red" }')).toEqual({ obstacle: 'red' });
    expect(await readPalette('obstacle=red+#000/walkable=other')).toEqual({
      obstacle: ['red', '#000'],
      walkable: ['other'],
    });
    await expect(readPalette('obstacle=ff00')).rejects.toThrow('ff00');
  } finally {
    process.chdir(before);
  }
});

import { execFileSync } from 'node:child_process';
import { loadPixels } from '../../src/load/image.js';
import { loadTiledMap } from '../../src/tiles/index.js';

/**
 * Draws a map with Tiled's `tmxrasterizer` and with maskmap, and compares them from their top left corners.
 * `rounded` pixels differ by a level or two, `wrong` by more.
 */
export async function compareWithTiled(path) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync('tmxrasterizer', ['--no-smoothing', path, `${path}.png`], { env, stdio: 'pipe' });
  const [theirs, ours] = [await loadPixels(`${path}.png`), (await loadTiledMap(path)).picture()];
  const result = { size: [ours.width, ours.height], theirSize: [theirs.width, theirs.height], rounded: 0, wrong: 0 };
  for (let at = 0; at < ours.data.length; at += 4) {
    const beyond = Math.floor(at / 4 / ours.width) * (theirs.width - ours.width) * 4;
    let most = Math.abs(ours.data[at + 3] - theirs.data[at + beyond + 3]);
    // Colour counts for as much as it shows.
    for (let i = at; i < at + 3; i++)
      most = Math.max(most, (Math.abs(ours.data[i] - theirs.data[i + beyond]) * ours.data[at + 3]) / 255);
    if (most > 0) result[most > 2 ? 'wrong' : 'rounded']++;
  }
  return result;
}

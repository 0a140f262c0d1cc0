import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readText } from '../load/source.js';
import { isWorldFile, MASK_SUFFIX, stemOf } from './bare-mask.js';
import { isOwnOutput } from './guard.js';

const IMAGE = /\.(?:png|bmp|gif|jpe?g|webp)$/i;
/** Maps come as an object here, and as a list in a Tiled world; a JSON Schema has its own `type`. */
const HAS_MAPS = /"maps"\s*:\s*\{(?!\s*"(?:type|description)"\s*:\s*")/;
const ART_SUFFIX = /[\s._-]*(?:art|bg|background|map|image)$/i;

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/**
 * The world files in a folder and below it, then the images named as masks. When there is neither, every image is
 * taken for a mask.
 */
export async function findInputs(folder: string): Promise<string[]> {
  const paths = await listFiles(folder);
  const worlds: string[] = [];
  for (const path of paths.filter(isWorldFile)) {
    if (/(?:^|\.)world$/i.test(stemOf(path)) || HAS_MAPS.test(await readText(path))) worlds.push(path);
  }
  const images = paths.filter((path) => IMAGE.test(path));
  const found = [...worlds, ...(await withoutOverlays(images.filter((path) => MASK_SUFFIX.test(stemOf(path)))))];
  return found.length > 0 ? found : withoutOverlays(images);
}

async function withoutOverlays(images: string[]): Promise<string[]> {
  const kept: string[] = [];
  for (const path of images) if (!(await isOwnOutput(path, 'overlay'))) kept.push(path);
  return kept;
}

async function listFiles(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const lists = entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .map((entry) => (entry.isDirectory() ? listFiles(join(folder, entry.name)) : [join(folder, entry.name)]));
  return (await Promise.all(lists)).flat().sort();
}

/** The picture beside a mask: `village.png` or `village-art.jpg` for `village.mask.png`, `art.png` for `mask.png`. */
export async function findArt(mask: string): Promise<string | undefined> {
  const stem = stemOf(mask).replace(MASK_SUFFIX, '').toLowerCase();
  const names = (await readdir(dirname(mask))).filter((name) => IMAGE.test(name) && name !== basename(mask)).sort();
  const isNamed = (name: string): boolean => stemOf(name).toLowerCase() === stem && MASK_SUFFIX.test(stemOf(mask));
  const isArt = (name: string): boolean =>
    ART_SUFFIX.test(stemOf(name)) && stemOf(name).replace(ART_SUFFIX, '').toLowerCase() === stem;
  const found = names.find(isNamed) ?? names.find(isArt);
  return found && join(dirname(mask), found);
}

import { isDeepStrictEqual } from 'node:util';
import type { PalettePlace } from '../../classify/advice.js';
import { classifyMask } from '../../classify/create-mask.js';
import { colorsOf } from '../../classify/raster.js';
import { MaskmapError } from '../../core/errors.js';
import { loadPixels } from '../../load/image.js';
import { readBytes, resolveSource } from '../../load/source.js';
import { defaultPalette, type Palette } from '../../palette/palette.js';
import { isWorldFile, paletteFileOf, readPalette } from '../../validate/bare-mask.js';
import { identityOf, spareInputs, withoutOutput, writeGuarded } from '../../validate/guard.js';
import { encodePixels, isIndexedPng } from '../../validate/png.js';
import { stamp } from '../../validate/stamp.js';
import { type FileToWrite, finalPath, writeFiles } from '../../validate/write-files.js';
import { print, usageError, withProgress } from '../terminal.js';
import { readWorldFile } from '../world-file.js';
import { repaint } from './repaint.js';

export interface FixFlags {
  out?: string;
  write?: boolean;
  force?: boolean;
  palette?: string;
}

/** A mask, and every palette that reads it. */
interface Job {
  file: string;
  palettes: (Palette | undefined)[];
  palettePlace: PalettePlace;
}

interface Fixed {
  old: Uint8Array;
  data: Uint8Array;
  width: number;
  pixels: Int32Array;
  hasArt: boolean;
  isRepainted: boolean;
  wasPng: boolean;
}

export async function runFix(given: readonly string[], { out, write, force, palette }: FixFlags): Promise<void> {
  if (out === undefined && !write)
    throw usageError('Say where the result goes: --out clean.png, or --write to replace the mask.');
  const paths = await withoutOutput(given, out, 'fixed mask');
  const { jobs, art } = await listJobs(paths, await readPalette(palette));
  if (out === undefined) return replaceMasks(jobs, art);
  if (jobs.length !== 1)
    throw usageError(`--out takes one mask, and there are ${jobs.length}. Pass one, or use --write.`);
  const [job] = jobs;
  if ((await identityOf(out)) === (await identityOf(job.file))) {
    throw usageError(`${out} is an input. To replace a mask, use --write.`);
  }
  await spareInputs([out], [...paths, ...art, paletteFileOf(palette) ?? job.file]);
  await copyMask(job, out, force);
}

async function copyMask(job: Job, out: string, force?: boolean): Promise<void> {
  const fixed = await fixMask(job);
  if (!force && (await holds(out, fixed))) return print(`${out} is up to date.`);
  await writeGuarded([{ path: out, kind: 'fixed mask', data: fixed.data }], force);
  print(describe(out, fixed.old, stamp('fixed mask', fixed.data)));
}

/** A replaced mask gets no stamp: it is the only copy, so no later --out may take it for its own. */
async function replaceMasks(jobs: Job[], art: string[]): Promise<void> {
  const shown = new Set(await Promise.all(art.map(identityOf)));
  const files: FileToWrite[] = [];
  const lines: string[] = [];
  await withProgress(async (onStep) => {
    for (const job of jobs) {
      const { file } = job;
      onStep(`Fixing ${file}`);
      if (shown.has(await identityOf(file))) {
        throw usageError(`${file} is also a map's art, which --write would erase. Use --out.`);
      }
      const { old, data, hasArt, isRepainted, wasPng } = await fixMask(job);
      if (hasArt && isRepainted) {
        throw usageError(`${file} holds art under the colour "other", which --write would paint on. Use --out.`);
      }
      if (hasArt || [data, stamp('fixed mask', data)].some((clean) => Buffer.compare(old, clean) === 0)) {
        lines.push(`${file} is already clean.`);
        continue;
      }
      files.push({ path: file, data, replaces: old });
      lines.push(describe(file, old, data) + (wasPng ? '' : ' It is a PNG now, and may be renamed .png.'));
    }
    await writeFiles(files);
  });
  print(...lines);
}

/** A mask that several maps share is fixed once. */
async function listJobs(paths: readonly string[], palette?: Palette): Promise<{ jobs: Job[]; art: string[] }> {
  const jobs = new Map<string, Job>();
  const art: string[] = [];
  const add = async (file: string, palettePlace: PalettePlace, palette?: Palette): Promise<void> => {
    const key = await finalPath(file);
    jobs.set(key, { file, palettePlace, palettes: [...new Set([...(jobs.get(key)?.palettes ?? []), palette])] });
  };
  for (const path of paths) {
    if (!isWorldFile(path)) {
      await add(path, 'flag', palette);
      continue;
    }
    const { definition } = await readWorldFile(path);
    // Naming the default palette is what waives `no-walls`.
    const fallback = (definition.rules?.['no-walls'] ?? 'error') === 'error' ? undefined : defaultPalette;
    for (const map of Object.values(definition.maps)) {
      await add(resolveSource(map.mask, path), 'world', map.palette ?? definition.palette ?? fallback);
      if (map.image) art.push(resolveSource(map.image, path));
    }
  }
  return { jobs: [...jobs.values()], art };
}

/** Throws unless every palette agrees on the result, and reads it as it read the old file. */
async function fixMask({ file, palettes, palettePlace }: Job): Promise<Fixed> {
  const old = await readBytes(file);
  const painted = await loadPixels(old, { name: file });
  const readings = palettes.map((palette) => repaint(painted, { palette, file, palettePlace }));
  const [{ pixels }] = readings;
  const data = await encodePixels(pixels, painted.width);
  const written = await loadPixels(data, { name: file });
  const isSame = readings.every(
    (reading, i) =>
      isDeepStrictEqual(reading.pixels, pixels) &&
      isDeepStrictEqual(classifyMask(written, { palette: palettes[i] }).mask.read().data, reading.mask.read().data),
  );
  const hasArt = readings.some((reading) => reading.hasArt);
  if (!isSame) {
    const advice = hasArt
      ? 'Paint over its art with a hard brush, or paint the mask in a file of its own.'
      : 'Give every surface a colour of its own in the palette, and each map its own mask.';
    throw new MaskmapError(
      'fix-failed',
      `${file} would not read the same once fixed, so nothing was written. ${advice}`,
    );
  }
  const isRepainted = !isDeepStrictEqual(colorsOf(painted), pixels);
  return { old, data, width: painted.width, pixels, hasArt, isRepainted, wasPng: painted.format === 'png' };
}

/** Whether the file is an indexed PNG of these very pixels already, whoever wrote it. */
async function holds(path: string, { width, pixels }: Fixed): Promise<boolean> {
  const bytes = await readBytes(path).catch(() => undefined);
  const image = bytes && isIndexedPng(bytes) && (await loadPixels(bytes).catch(() => undefined));
  return Boolean(image && image.width === width && isDeepStrictEqual(colorsOf(image), pixels));
}

function describe(path: string, old: Uint8Array, data: Uint8Array): string {
  const [before, now] = [old, data].map(({ length }) => `${(length / 1000).toFixed(1)} KB`);
  return `Wrote ${path} (${before} before, ${now} now).`;
}

import { MaskmapError, quote } from '../core/errors.js';
import type { Pixels } from '../core/shapes.js';
import { loadPixels } from '../load/image.js';
import { parseJson } from '../load/json.js';
import { describeSource, isAddress, readText, resolveSource, type Source } from '../load/source.js';
import { type Atlas, assemble } from './atlas.js';
import { type AtlasFile, readAtlasFile } from './atlas-file.js';
import { invalidAtlas } from './atlas-schema.js';

export interface AtlasOptions {
  /** Maps a path that the atlas names, such as its image's, to a source: a bundler's URL, say. */
  resolve?: (path: string) => Source | undefined;
}

/** A development server answers for a missing file with its home page, which is not an image. */
const ABSENT = ['file-missing', 'fetch-failed', 'unsupported-format'];

/** Loads an atlas's JSON and images. Give every file of a multi-pack, unless the first lists the others. */
export async function loadAtlas(source: Source | readonly Source[], { resolve }: AtlasOptions = {}): Promise<Atlas> {
  const files = new Map<AtlasFile, Source>();
  const seen = new Set<unknown>();
  const add = async (from: Source): Promise<void> => {
    const key = isAddress(from) ? resolveSource(String(from)) : from;
    if (seen.has(key)) return;
    seen.add(key);
    const name = describeSource(from);
    files.set(readAtlasFile(parseJson(await readText(from), name), name), from);
  };
  const given: Source[] = [source].flat();
  for (const from of given) await add(from);
  if (given.length === 1) {
    for (const [{ related }, from] of [...files]) {
      for (const path of related) await add(resolve?.(path) ?? resolveSource(path, from));
    }
  }

  const loaded: AtlasFile<Pixels>[] = [];
  for (const [file, from] of files) {
    const pages = new Map<string, Pixels>();
    const paths = new Set(file.frames.map(({ image }) => image));
    for (const path of paths) {
      const chosen = resolve?.(path);
      pages.set(path, await (chosen ? loadPixels(chosen) : findImage(path, from, paths.size === 1)));
    }
    const frames = file.frames.map((frame) => {
      const image = pages.get(frame.image) as Pixels;
      const { left, top, width, height } = frame.source;
      if (left + width <= image.width && top + height <= image.height) return { ...frame, image };
      const problem = `the frame ${quote(frame.name)} lies outside its image, which is ${image.width}×${image.height} px`;
      throw invalidAtlas(file.name, problem);
    });
    loaded.push({ ...file, frames });
  }
  return assemble(loaded);
}

/** Exporters write the path that the image had on the artist's machine, and files get renamed, so look beside the JSON. */
async function findImage(path: string, json: Source, isOnlyImage: boolean): Promise<Pixels> {
  const fileName = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  const isArtistsOwn = /^(?:[a-z]:|\\)/i.test(path);
  const places = [isArtistsOwn ? '' : path, fileName].filter(Boolean).map((each) => resolveSource(each, json));
  const stem = isAddress(json) && /^(.*)\.json(?:[?#].*)?$/i.exec(String(json))?.[1];
  if (stem && isOnlyImage) places.push(stem + (/\.\w+$/.exec(fileName)?.[0] ?? '.png'));
  const failures: string[] = [];
  for (const place of new Set(places)) {
    try {
      return await loadPixels(place);
    } catch (error) {
      if (!(error instanceof MaskmapError && ABSENT.includes(error.code))) throw error;
      failures.push(error.message);
    }
  }
  const problem = `its image ${quote(path)} was not found. Put it beside the JSON file, or pass \`resolve\`.`;
  throw new MaskmapError('file-missing', [`${describeSource(json)}: ${problem}`, ...failures].join('\n  '));
}

import { remember } from '../../core/collections.js';
import { MaskmapError, quote } from '../../core/errors.js';
import { isRecord } from '../../core/schema.js';
import type { Pixels } from '../../core/shapes.js';
import { readHeader } from '../../load/header.js';
import { loadPixels } from '../../load/image.js';
import { parseJson } from '../../load/json.js';
import { describeSource, joinPath, type Resolving, readBytes, type Source } from '../../load/source.js';
import { locate, readMapText, within } from '../files.js';
import { createMeter, type Meter } from '../limits.js';
import { wordsOf } from '../picture.js';
import { Fields } from './fields.js';
import type { Shape } from './shapes.js';
import { parseTiledXml } from './xml.js';

/** Reads XML or JSON, whatever the file is called. */
export function parseDocument(text: string, file: string): Fields {
  if (/^\s*[^\s<{/]/.test(text)) {
    const fix = 'Save it from Tiled, or write a tile array as { "tiles": [[0, 1]], "tileWidth": 32 }';
    throw new MaskmapError('invalid-map', `${file} is neither XML nor a JSON object in UTF-8. ${fix}.`);
  }
  const values = /^\s*</.test(text) ? parseTiledXml(text, file) : parseJson(text, file);
  if (isRecord(values)) return new Fields(values, file);
  throw new MaskmapError('invalid-map', `${file} holds ${quote(values)}, not an object. Save it again.`);
}

export function requireType(document: Fields, type: string): Fields {
  if (document.text('type', type) === type) return document;
  throw document.refuse(`it holds a ${quote(document.values.type)}, not a Tiled ${type}. Name the ${type}'s own file.`);
}

/** Where a path that is written in the file `from` leads. Like `from`, the result is relative to the map's file. */
export function pathFrom(from: string, path: string): string {
  const joined = joinPath(path, from);
  if (/^[a-z]{2,}:/i.test(joined)) return joined;
  const steps: string[] = [];
  for (const step of joined.split('/')) {
    if (step === '..' && steps.at(-1) && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** The files that one map refers to, each read once. */
export class Assets {
  private readonly documents = new Map<string, Promise<Fields>>();
  private readonly images = new Map<string, Promise<Pixels>>();
  readonly countCells: Meter = createMeter('cells');
  readonly countPixels: Meter = createMeter('images');
  private readonly countCorners = createMeter('corners');

  constructor(
    private readonly map: Source | undefined,
    private readonly options: Resolving,
  ) {}

  document(owner: Fields, path: string, type: string): Promise<Fields> {
    const read = async (): Promise<Fields> => {
      const source = await locate(path, this.map, this.options);
      return parseDocument(await readMapText(source), nameOf(source, path));
    };
    return within(owner.where, async () => requireType(await remember(this.documents, path, read), type));
  }

  /** The `image` of something in the file `from`, with its colour key made transparent. */
  image(owner: Fields, from: string): Promise<Pixels> {
    const path = pathFrom(from, owner.text('image'));
    const key = owner.color('transparentcolor');
    const read = async (): Promise<Pixels> => {
      const source = await locate(path, this.map, this.options);
      const [name, bytes] = [nameOf(source, path), await readBytes(source)];
      const header = readHeader(bytes, name);
      this.countPixels(name, header.width * header.height);
      const { width, height, data } = await loadPixels(bytes, { name });
      return key ? withoutColor({ width, height, data }, key) : { width, height, data };
    };
    return within(owner.where, () => remember(this.images, `${key} ${path}`, read));
  }

  /** A template or a tile repeats its shapes at almost no cost in the file. */
  countPoints(owner: Fields, shapes: readonly Shape[]): void {
    for (const { points } of shapes) this.countCorners(owner.where, points.length);
  }
}

function nameOf(source: Source, path: string): string {
  return describeSource(typeof source === 'string' ? source : path);
}

function withoutColor(image: Pixels, [red, green, blue]: number[]): Pixels {
  const key = red | (green << 8) | (blue << 16) | (255 << 24);
  const { buffer } = wordsOf(image).map((color) => (color === key ? 0 : color));
  return { ...image, data: new Uint8Array(buffer) };
}

import { MaskmapError } from '../core/errors.js';
import { MAX_SIDE } from '../core/limits.js';
import {
  between,
  collection,
  either,
  fieldName,
  findProblems,
  finite,
  flag,
  listOf,
  nullable,
  oneOf,
  openFields,
  type Schema,
  text,
  where,
  whole,
} from '../core/schema.js';
import type { Point } from '../core/shapes.js';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;

export interface FrameEntry {
  filename?: string | number;
  frame: Point & { w: number; h: number };
  rotated?: boolean | null;
  trimmed?: boolean | null;
  spriteSourceSize?: Point | null;
  sourceSize?: { w: number; h: number } | null;
  pivot?: Point | null;
  anchor?: Point | null;
  duration?: number | null;
}

export interface Tag {
  name: string;
  from: number;
  to: number;
  direction: (typeof DIRECTIONS)[number];
  /** 0 repeats for ever. */
  repeat: number;
}

export interface Slice {
  keys: { frame: number; bounds: Point; pivot?: Point }[];
}

export interface Meta {
  /** Other tools use these two names for other things, so they are not checked. */
  app?: unknown;
  layers?: unknown;
  image?: string;
  related_multi_packs?: string[];
  frameTags?: (Pick<Tag, 'name' | 'from' | 'to'> & { direction?: Tag['direction']; repeat?: string | number })[];
  slices?: Slice[];
}

export interface AtlasJson {
  frames?: object;
  textures?: { image?: string; frames: object }[];
  animations?: object | null;
  meta?: Meta | null;
}

const pixels = whole(0, MAX_SIDE);
const offset = between(-MAX_SIDE, MAX_SIDE);
const point = openFields({ x: offset, y: offset });
const index = whole(0);
const textOrNumber = either([text, finite]);
const repeat = where(textOrNumber, (times) => index.accepts(Number(times)), index.expected);
const tag = openFields({ name: text, from: index, to: index }, { direction: oneOf(DIRECTIONS), repeat });
const slice = openFields({ keys: listOf(openFields({ frame: index, bounds: point }, { pivot: point })) });

export const namesSchema: Schema = listOf(text);

export const frameSchema: Schema = openFields(
  { frame: openFields({ x: pixels, y: pixels, w: pixels, h: pixels }) },
  {
    filename: textOrNumber,
    rotated: nullable(flag),
    trimmed: nullable(flag),
    spriteSourceSize: nullable(point),
    sourceSize: nullable(openFields({ w: pixels, h: pixels })),
    pivot: nullable(point),
    anchor: nullable(point),
    duration: nullable(between(0, 86_400_000, 'a number of milliseconds, up to a day')),
  },
);

export const fileSchema: Schema = openFields(
  {},
  {
    frames: collection,
    textures: listOf(openFields({ frames: collection }, { image: text })),
    animations: nullable(collection),
    meta: nullable(
      openFields({}, { image: text, related_multi_packs: namesSchema, frameTags: listOf(tag), slices: listOf(slice) }),
    ),
  },
);

export function invalidAtlas(file: string, problem: string): MaskmapError {
  const fix = 'Export it again as JSON (hash, array or Phaser) from TexturePacker or Aseprite';
  return new MaskmapError('invalid-atlas', `${file}: ${problem}. ${fix}.`);
}

/** `keys` lead to `value` in the file. */
export function check<Checked>(schema: Schema, value: unknown, file: string, keys: string[] = []): Checked {
  const [problem] = findProblems(schema, value, { name: 'the atlas', path: fieldName(keys), most: 1 });
  if (problem) throw invalidAtlas(file, problem.replace(/(?:\. Add it)?\.$/, ''));
  return value as Checked;
}

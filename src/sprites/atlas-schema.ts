import * as v from 'valibot';
import { MaskmapError, quote } from '../core/errors.js';
import { MAX_SIDE } from '../core/limits.js';
import { fieldName } from '../core/schema.js';

function between(least: number, most: number, expected = `a number from ${least} to ${most}`): v.GenericSchema<number> {
  return v.pipe(v.number(expected), v.minValue(least, expected), v.maxValue(most, expected));
}

const whole = v.pipe(between(0, MAX_SIDE), v.integer('a whole number'));
const offset = between(-MAX_SIDE, MAX_SIDE);
const point = v.object({ x: offset, y: offset });
/** Checked entry by entry, because valibot's `record` drops keys such as "constructor". */
const collection = v.custom<object>((value) => typeof value === 'object' && value !== null, 'an object or an array');

export const frameSchema = v.object({
  filename: v.optional(v.union([v.string(), v.number()])),
  frame: v.object({ x: whole, y: whole, w: whole, h: whole }),
  rotated: v.nullish(v.boolean()),
  trimmed: v.nullish(v.boolean()),
  spriteSourceSize: v.nullish(point),
  sourceSize: v.nullish(v.object({ w: whole, h: whole })),
  pivot: v.nullish(point),
  anchor: v.nullish(point),
  duration: v.nullish(between(0, 86_400_000, 'a number of milliseconds, up to a day')),
});

const index = v.pipe(v.number(), v.integer('a whole number'), v.minValue(0, '0 or more'));

const tagSchema = v.object({
  name: v.string(),
  from: index,
  to: index,
  direction: v.optional(v.picklist(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
  repeat: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform<string | number, number>(Number), index), 0),
});

const sliceSchema = v.object({ keys: v.array(v.object({ frame: index, bounds: point, pivot: v.optional(point) })) });

export const fileSchema = v.object({
  frames: v.optional(collection),
  textures: v.optional(v.array(v.object({ image: v.optional(v.string()), frames: collection }))),
  animations: v.nullish(collection),
  meta: v.nullish(
    v.object({
      app: v.fallback(v.string(), ''),
      layers: v.fallback(v.array(v.object({ name: v.string() })), []),
      image: v.optional(v.string()),
      related_multi_packs: v.optional(v.array(v.string())),
      frameTags: v.optional(v.array(tagSchema)),
      slices: v.optional(v.array(sliceSchema)),
    }),
  ),
});

export const namesSchema = v.array(v.string());

export type FrameEntry = v.InferOutput<typeof frameSchema>;
export type Meta = NonNullable<v.InferOutput<typeof fileSchema>['meta']>;
export type Tag = v.InferOutput<typeof tagSchema>;
export type Slice = v.InferOutput<typeof sliceSchema>;

export function invalidAtlas(file: string, problem: string): MaskmapError {
  const fix = 'Export it again as JSON (hash, array or Phaser) from TexturePacker or Aseprite';
  return new MaskmapError('invalid-atlas', `${file}: ${problem}. ${fix}.`);
}

/** `keys` lead to `value` in the file. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  file: string,
  keys?: string[],
): v.InferOutput<Schema> {
  const config = { abortEarly: true, message: ({ expected }: v.BaseIssue<unknown>) => `${expected}` };
  const result = v.safeParse(schema, value, config);
  if (result.success) return result.output;
  const [{ path = [], input, message }] = result.issues;
  const field = fieldName([...(keys ?? []), ...path.map(({ key }) => key)]) || 'the atlas';
  const isMissing = input === undefined && path.length > 0;
  throw invalidAtlas(file, `${field} is ${isMissing ? 'missing' : `${quote(input)}. It must be ${message}`}`);
}

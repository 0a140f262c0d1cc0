import * as v from 'valibot';
import { MaskmapError, quote } from '../core/errors.js';
import { MAX_SIDE } from '../core/limits.js';

const whole = (least: number): v.GenericSchema<number> => {
  const expected = `a whole number from ${least} to ${MAX_SIDE}`;
  return v.pipe(v.number(expected), v.integer(expected), v.minValue(least, expected), v.maxValue(MAX_SIDE, expected));
};
const near = `a number from -${MAX_SIDE} to ${MAX_SIDE}`;
const offset = v.pipe(v.number(near), v.minValue(-MAX_SIDE, near), v.maxValue(MAX_SIDE, near));
const milliseconds = 'a number of milliseconds, up to a day';
const point = v.object({ x: offset, y: offset });
/** Checked entry by entry, because valibot's `record` drops keys such as "constructor". */
const collection = v.custom<object>((value) => typeof value === 'object' && value !== null, 'an object or an array');

export const frameSchema = v.object({
  filename: v.optional(v.union([v.string(), v.number()])),
  frame: v.object({ x: whole(0), y: whole(0), w: whole(0), h: whole(0) }),
  rotated: v.nullish(v.boolean()),
  trimmed: v.nullish(v.boolean()),
  spriteSourceSize: v.nullish(point),
  sourceSize: v.nullish(v.object({ w: whole(0), h: whole(0) })),
  pivot: v.nullish(point),
  anchor: v.nullish(point),
  duration: v.nullish(v.pipe(v.number(), v.minValue(0, milliseconds), v.maxValue(86_400_000, milliseconds))),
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
  return new MaskmapError(
    'invalid-atlas',
    `${file}: ${problem}. Export it again as JSON (hash, array or Phaser) from TexturePacker or Aseprite.`,
  );
}

/** `field` is where `value` stands in the file. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  file: string,
  field = '',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true, message: ({ expected }) => String(expected) });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = [field, v.getDotPath(issue)].filter(Boolean).join('.') || 'the atlas';
  const problem = issue.input === undefined ? 'missing' : `${quote(issue.input)}, but must be ${issue.message}`;
  throw invalidAtlas(file, `${path} is ${problem}`);
}

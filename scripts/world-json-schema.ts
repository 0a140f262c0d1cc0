import { named, type Schema } from '../src/core/schema.js';
import { surfaceSchema } from '../src/palette/definition.js';
import { worldSchema } from '../src/world/level/schema.js';

type JsonSchema = Record<string, unknown>;

/** What editors show for each key. They live here so that games do not bundle them. */
const DESCRIPTIONS: Record<string, string> = {
  maps: 'The maps, by name.',
  bodies: 'Shapes to spawn and to validate with, by name: a radius, a width and height, or neither for a point.',
  channel: 'Which surfaces stop this body. The default is "ground".',
  axis: 'Makes a circle a capsule, whose ends are its centre plus and minus this.',
  solid: 'Whether it blocks other solid actors. Two that name different groups pass through each other.',
  sense: 'What puts it in a region: its "centre", or any part of its "body".',
  platformer: 'Makes it a side-view body, which runs, jumps and falls.',
  speed: 'How fast it runs, in pixels a second.',
  jump: 'The height of a full jump, in pixels.',
  gravity: 'In pixels a second, each second.',
  maxSlope: 'The steepest ground that it stands on, in degrees.',
  step: 'The highest step that it walks up, in pixels.',
  acceleration: 'How fast it gains and loses speed, in pixels a second, each second.',
  maxFall: 'Its top speed in a fall, in pixels a second.',
  start: 'Where actors spawn unless told: "map/spawn".',
  rules: "The validator's severity for each rule.",
  palette: 'The whole palette: surface names, each with its colours or a definition.',
  scale: 'Map pixels to a mask pixel, for a mask painted smaller than its map.',
  mask: 'The painted mask, relative to this file.',
  image: 'The art that players see, relative to this file.',
  spawns: 'Places [x, y] in map pixels, by name.',
  regions: 'Teleports, traps and triggers, by name.',
  at: 'A point [x, y] in map pixels.',
  rect: 'Names the teleport, trap and trigger pixels in this range.',
  to: 'The spawn that it sends actors to: "map/spawn".',
  when: 'The condition that unlocks it.',
  repeat: "Seconds between a trap's firings while an actor stays on it.",
  data: 'Anything that the game wants to know about it.',
  ignore: 'Findings that the validator should pass over.',
};

const SURFACE_DESCRIPTIONS: Record<string, string> = { speed: "What it multiplies an actor's speed by." };

/** What the world's schema checks with functions, said in JSON Schema. */
const REFINEMENTS: Record<string, JsonSchema> = {
  maps: { minProperties: 1 },
  // It may be a Mask only in code.
  mask: { type: 'string', anyOf: undefined },
};

function convert({ type, range, options, item, length, required, optional, choices }: Schema): JsonSchema {
  if (required) return convertFields(required, optional);
  if (choices) return { anyOf: choices.map(convert) };
  if (options) return { enum: options, type: options.every((is) => typeof is === 'string') ? 'string' : undefined };
  if (item && type === 'object') return { type, additionalProperties: convert(item) };
  if (item) return { type, items: convert(item), minItems: length, maxItems: length };
  if (!range) return { type };
  const [minimum, maximum] = range.map((end) => (Math.abs(end) === Number.MAX_VALUE ? undefined : end));
  return { type, ...(minimum === Number.MIN_VALUE ? { exclusiveMinimum: 0 } : { minimum }), maximum };
}

function convertFields(required: Record<string, Schema>, optional: Record<string, Schema> = {}): JsonSchema {
  const descriptions = optional.color ? SURFACE_DESCRIPTIONS : DESCRIPTIONS;
  const properties = Object.entries({ ...required, ...optional }).map(([key, schema]) => [
    key,
    {
      description: descriptions[key],
      ...convert(key === 'palette' ? named(surfaceSchema) : schema),
      ...REFINEMENTS[key],
    },
  ]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(Object.keys(required).length > 0 && { required: Object.keys(required) }),
    ...(optional.rect && { oneOf: [{ required: ['at'] }, { required: ['rect'] }] }),
    additionalProperties: false,
  };
}

export function worldJsonSchema(): JsonSchema {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A maskmap world',
    allowComments: true,
    allowTrailingCommas: true,
    ...convert(worldSchema()),
  };
}

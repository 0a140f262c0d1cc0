import type { Finding } from '../../core/findings.js';
import { MAX_BODY_SIZE } from '../../core/limits.js';
import {
  anyObject,
  between,
  either,
  fields,
  findProblems,
  finite,
  flag,
  listOf,
  named,
  oneOf,
  pairOf,
  positive,
  type Schema,
  text,
  where,
} from '../../core/schema.js';
import { type BodyShape, turningRadius } from '../../core/shapes.js';
import { Mask } from '../../mask/mask.js';
import type { RegionDefinition } from './definition.js';

const MAX_MAPS = 10_000;
export const MIN_REPEAT = 0.001;

const SEVERITIES = ['error', 'warning', 'info', 'off'];

export function platformerSchema(): Schema {
  const [maxSlope, step] = [between(0, 89), between(0, MAX_BODY_SIZE)];
  const jump = between(0, Number.MAX_VALUE, 'a height, 0 or more');
  return fields(
    {},
    { speed: positive, jump, gravity: positive, maxSlope, step, acceleration: positive, maxFall: positive },
  );
}

export function bodySchema(): Schema {
  const side = between(0, MAX_BODY_SIZE);
  const shape = {
    radius: between(0, MAX_BODY_SIZE / 2),
    axis: fields({ x: finite, y: finite }),
    width: side,
    height: side,
  };
  const solid = either([flag, where(text, Boolean, "a group's name")], "true, false or a group's name");
  const sense = oneOf(['centre', 'body'], '"centre" or "body"');
  const body = where<BodyShape>(
    fields({}, { ...shape, channel: text, solid, sense, platformer: platformerSchema() }),
    ({ radius, axis, width, height }) =>
      radius !== undefined || (!axis && ((width === height && !width) || (Boolean(width) && Boolean(height)))),
    'a circle (radius), a capsule (radius and axis), a box (width and height above 0) or a point (none of them)',
  );
  return where<BodyShape>(
    body,
    (it) => (turningRadius(it) ?? 0) <= MAX_BODY_SIZE / 2,
    `at most ${MAX_BODY_SIZE} px long`,
  );
}

export function worldSchema(): Schema {
  const coordinates = pairOf(finite, '[x, y]');
  // A lone backslash before t, n, r, b or f is valid JSON, and turns into a control character.
  const path = where<string>(text, (name) => /^\P{Cc}+$/u.test(name), 'a file path, with / between folders');
  const mask = either([path, { ...anyObject, accepts: (value) => value instanceof Mask }], text.expected);
  const classifying = { palette: anyObject, scale: positive };
  const region = where<RegionDefinition>(
    fields(
      {},
      {
        at: coordinates,
        rect: fields({ left: finite, top: finite, width: positive, height: positive }),
        to: text,
        when: text,
        open: flag,
        repeat: between(MIN_REPEAT, Number.MAX_VALUE, `a number of seconds, ${MIN_REPEAT} or more`),
        data: anyObject,
      },
    ),
    ({ at, rect }) => !at !== !rect,
    'an object with either "at" or "rect"',
  );
  const ignore = listOf(fields({ rule: text }, { at: coordinates, reason: text }));
  const map = fields(
    { mask },
    { image: path, ...classifying, spawns: named(coordinates), regions: named(region), ignore },
  );
  const maps = where<object>(
    named(map),
    (all) => between(1, MAX_MAPS).accepts(Object.keys(all).length),
    `an object with 1 to ${MAX_MAPS} maps`,
  );
  const rules = named(oneOf(SEVERITIES));
  return fields({ maps }, { $schema: text, ...classifying, bodies: named(bodySchema()), start: text, rules });
}

/** With no findings, the value is a `WorldDefinition`. Palettes are checked when they are compiled. */
export function checkDefinition(value: unknown, file?: string): Finding[] {
  const problems = findProblems(worldSchema(), value, { name: 'The world' });
  return problems.map((message) => ({ rule: 'invalid-world', severity: 'error', message, file }));
}

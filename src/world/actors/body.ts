import { invalidArgument, MaskmapError, quote } from '../../core/errors.js';
import { findProblems } from '../../core/schema.js';
import { checkShape, shapeOf } from '../../core/shapes.js';
import { suggest } from '../../core/suggest.js';
import { isSameShape } from '../../geometry/sizes.js';
import { copyJson, isCopyOf } from '../json.js';
import type { ActorBody } from '../level/definition.js';
import { platformerSchema } from '../level/schema.js';

/** An actor's body, checked and frozen. Every one has the same keys, so that engines give all one layout. */
export interface CheckedBody extends Readonly<ActorBody> {
  readonly channel: string;
  readonly solid: boolean | string;
  /** Undefined unless it was stated: see `senseOf`. */
  readonly sense: 'centre' | 'body' | undefined;
}

export const BODY_KEYS = ['radius', 'axis', 'width', 'height', 'channel', 'solid', 'sense', 'platformer'] as const;

/** Equal bodies are one object, so that a horde's moves read the same few. */
const recent: CheckedBody[] = [];
const MAX_RECENT = 16;

/** Reads the keys that make a body, and passes over any others that an engine's object has. */
export function readBody(body: ActorBody): CheckedBody {
  checkShape('body', body);
  const { radius, axis, width, height } = shapeOf(body);
  const { solid = false, sense, platformer } = body;
  if (typeof solid !== 'boolean' && !(typeof solid === 'string' && solid !== '')) {
    throw invalidArgument('body.solid', solid, "true, false or a group's name");
  }
  if (sense !== undefined && sense !== 'centre' && sense !== 'body')
    throw invalidArgument('body.sense', sense, '"centre" or "body"');
  if (platformer !== undefined) {
    const [problem] = findProblems(platformerSchema(), platformer, { path: 'platformer' });
    if (problem) throw new MaskmapError('invalid-argument', problem);
  }
  const checked: CheckedBody = {
    radius,
    axis: axis && Object.freeze({ x: axis.x + 0, y: axis.y + 0 }),
    width,
    height,
    channel: body.channel ?? 'ground',
    solid,
    sense: sense as CheckedBody['sense'],
    platformer: platformer && Object.freeze({ ...platformer }),
  };
  const twin = recent.find(
    (other) =>
      isSameShape(other, checked) &&
      other.solid === solid &&
      other.sense === sense &&
      isCopyOf(other.platformer, platformer),
  );
  if (twin) return twin;
  if (recent.unshift(checked) > MAX_RECENT) recent.pop();
  return Object.freeze(checked);
}

/** A body as plain JSON. */
export function writeBody(body: CheckedBody): ActorBody {
  const written: ActorBody = shapeOf(body);
  written.channel = body.channel;
  written.solid = body.solid;
  if (body.sense) written.sense = body.sense;
  if (body.platformer) written.platformer = copyJson(body.platformer, []);
  return written;
}

export function senseOf({ sense, platformer }: ActorBody): string {
  return sense ?? (platformer ? 'body' : 'centre');
}

/** Lays changes over a body. A size of another kind of shape takes the place of the old one. */
export function mergeBody(body: CheckedBody, changes: ActorBody): CheckedBody {
  if (typeof changes !== 'object' || changes === null) throw invalidArgument('body', changes, 'the fields to change');
  for (const key of Object.keys(changes)) {
    if ((BODY_KEYS as readonly string[]).includes(key)) continue;
    throw new MaskmapError('invalid-argument', `A body has no ${quote(key)}. ${suggest(key, BODY_KEYS)}`);
  }
  const isBox = changes.radius === undefined && (changes.width ?? changes.height) !== undefined;
  const merged = { ...body, ...(isBox && { radius: undefined }), ...changes };
  if (changes.axis !== undefined && merged.radius === undefined) {
    throw invalidArgument('body.radius', undefined, 'a radius with an axis, since boxes do not turn');
  }
  return readBody(merged);
}

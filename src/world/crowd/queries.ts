import type { Source } from '../../collision/candidates.js';
import { fits } from '../../collision/fits.js';
import type { Trace } from '../../collision/motion.js';
import { move, travel } from '../../collision/move.js';
import { invalidArgument, requireFinite } from '../../core/errors.js';
import { type Body, checkBody, shapeOf } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { overlaps } from '../../geometry/separation.js';
import type { Actor, CastOptions, Hit } from '../actors/actor.js';
import { areaAround, type Crowd, isSameActor, type Member, separationOf } from './crowd.js';

export function actorsIn(crowd: Crowd, shape: Body): Member[] {
  return crowd.near(areaAround(shape, 'shape')).filter((member) => overlaps(shape, member));
}

/** What the body overlaps at the start is hit at once, since a target may have stepped onto a bullet. */
export function cast(crowd: Crowd, body: Body, dx: number, dy: number, options?: CastOptions): Hit | null {
  const { mask } = crowd;
  const filter = options?.filter;
  checkBody('body', body);
  requireFinite('dx', dx);
  requireFinite('dy', dy);
  if (filter !== undefined && typeof filter !== 'function') throw invalidArgument('filter', filter, 'a function');
  const isTarget = (member: Member): boolean =>
    !isSameActor(member, body) && (filter === undefined || Boolean(filter(member)));
  const ghost = { x: body.x, y: body.y, channel: body.channel, ...shapeOf(body) };

  const overlapped = actorsIn(crowd, ghost).find(isTarget);
  if (overlapped) return hitInside(crowd, ghost, overlapped);
  const buried = fits(mask, ghost) ? null : move(mask, { ...ghost }, 0, 0);
  if (buried) return { ...buried, actor: null };

  let actor: Actor | null = null;
  const trace: Trace = {
    turns: [],
    meet(owner, _, isFirst) {
      if (isFirst) actor = owner as Member;
    },
  };
  const source: Source = {
    gather(candidates, collider, range) {
      for (const member of crowd.near(crowd.areaOf(collider, range))) {
        if (isTarget(member)) crowd.addMember(candidates, collider, member);
      }
    },
  };
  const contact = travel(mask, ghost, dx, dy, { slide: false }, trace, source);
  return contact && { ...contact, actor };
}

function hitInside({ mask }: Crowd, body: Body, actor: Member): Hit {
  const { normalX, normalY, distance } = separationOf(body, actor);
  // Where the actor's edge is, unless that has passed the body's centre.
  const reach = Math.max(0, new Collider(0).set(body, 1).support(normalX, normalY) + distance);
  const [x, y] = [body.x - normalX * reach, body.y - normalY * reach];
  return { surface: mask.pickColor(x, y), normalX: normalX + 0, normalY: normalY + 0, x, y, fraction: 0, actor };
}

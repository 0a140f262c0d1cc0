import type { Source } from '../../collision/candidates.js';
import { fits } from '../../collision/fits.js';
import type { Trace } from '../../collision/motion.js';
import { move, travel } from '../../collision/move.js';
import { invalidArgument, requireFinite } from '../../core/errors.js';
import { type Body, checkBody, shapeOf } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { overlaps, Separation, separate } from '../../geometry/separation.js';
import { MAX_START_DEPTH } from '../../geometry/tolerances.js';
import type { Actor, CastOptions, Hit } from '../actors/actor.js';
import { type RegionRect, setRect } from '../regions/rects.js';
import { areaAround, type Crowd, isSameActor, type Member, separationOf } from './crowd.js';

export function actorsIn(crowd: Crowd, shape: Body): Member[] {
  return crowd.near(areaAround(shape)).filter((member) => overlaps(shape, member));
}

/** Whether a solid actor is in a part of a door that would stop it. */
export function isObstructed(crowd: Crowd, rect: RegionRect): boolean {
  const box = setRect(new Collider(0), rect, crowd.mask.scale);
  const isIn = (member: Member): boolean =>
    separate(box, new Collider(0).set(member, 1), new Separation()).distance < -MAX_START_DEPTH;
  return crowd
    .near(box)
    .some((member) => member.solid && rect.region.surface.blocks.includes(member.channel) && isIn(member));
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
  const depth = Math.max(0, new Collider(0).set(body, 1).support(normalX, normalY) + distance);
  const [x, y] = [body.x - normalX * depth, body.y - normalY * depth];
  return { surface: mask.pickColor(x, y), normalX: normalX + 0, normalY: normalY + 0, x, y, fraction: 0, actor };
}

import type { Candidates } from '../../collision/candidates.js';
import type { Body, Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { addObstacle } from '../../geometry/obstacle.js';
import type { Range } from '../../geometry/select.js';
import { Separation, separate } from '../../geometry/separation.js';
import { FIT_SLACK, SPARE } from '../../geometry/tolerances.js';
import type { Mask } from '../../mask/mask.js';
import type { Actor } from '../actors/actor.js';
import type { CheckedBody } from '../actors/body.js';
import { type Box, byRank, SpatialGrid } from './spatial-grid.js';

/** What a crowd needs of an actor. */
export interface Member extends Actor {
  readonly body: CheckedBody;
  /** Its place in the order of spawning. */
  readonly rank: number;
  /** Where it is filed, if anywhere. */
  grid: SpatialGrid<Member> | null;
  slot: number;
  /** Whether no solid actor is at a place, and no shut lock on the straight way there. */
  mayStepTo(place: Point): boolean;
}

const area: Collider = /* @__PURE__ */ new Collider(0);
const own: Collider = /* @__PURE__ */ new Collider(0);
const obstacle: Collider = /* @__PURE__ */ new Collider(0);
const separation: Separation = /* @__PURE__ */ new Separation();

/** The actors on one map, by place. */
export class Crowd {
  readonly solids: SpatialGrid<Member> = new SpatialGrid();
  /** Those that are not solid. They are filed from the first query on, so that a game with none pays nothing. */
  private others: SpatialGrid<Member> | null = null;

  constructor(
    readonly mask: Mask,
    private readonly listMembers: () => readonly Member[],
  ) {}

  /** Files an actor that has come to this map, or has changed its body. */
  file(member: Member): void {
    unfile(member);
    member.grid = member.body.solid ? this.solids : this.others;
    if (member.grid) member.slot = member.grid.add(member, own.setShape(member.body, 1));
  }

  /** Adds the actors that block a solid one to the candidates of its move. */
  gatherSolids(member: Member, candidates: Candidates, collider: Collider, range: Range): void {
    const { solids } = this;
    const count = solids.find(this.areaOf(collider, range), member.slot);
    for (let i = 0; i < count; i++) {
      const other = solids.found[i];
      if (blockEachOther(member.body, other.body)) this.addMember(candidates, collider, other);
    }
  }

  addMember(candidates: Candidates, collider: Collider, member: Member): void {
    const { scale } = this.mask;
    obstacle.x = member.x / scale;
    obstacle.y = member.y / scale;
    addObstacle(candidates.open(member), collider, obstacle.setShape(member.body, scale));
  }

  /** What a collider may touch while its centre is in the range. Valid until the next call. */
  areaOf(collider: Collider, range: Range): Box {
    const { scale } = this.mask;
    area.x = range.x * scale;
    area.y = range.y * scale;
    area.halfWidth = (collider.halfWidth + range.radius + SPARE) * scale;
    area.halfHeight = (collider.halfHeight + range.radius + SPARE) * scale;
    return area;
  }

  /** The actors, solid or not, whose boxes meet an area, in the order of spawning. */
  near(where: Box): Member[] {
    if (this.others === null) {
      this.others = new SpatialGrid();
      for (const member of this.listMembers()) if (!member.body.solid) this.file(member);
    }
    return [...listIn(this.solids, where), ...listIn(this.others, where)].sort(byRank);
  }

  /** The others that would block an actor with this body, and whose boxes are within `margin` of a shape's. */
  blockersOf(member: Member, shape: Body, margin = 0, body: CheckedBody = member.body): Member[] {
    const near = body.solid ? listIn(this.solids, areaAround(shape, margin)) : [];
    return near.filter((other) => !isSameActor(other, member) && blockEachOther(body, other.body));
  }

  /** Whether an actor would overlap none that blocks it at a place. */
  isVacant(member: Member, { x, y }: Point): boolean {
    const body = { ...member.body, x, y };
    return this.blockersOf(member, body).every((other) => separationOf(body, other).distance >= 0);
  }

  /** Whether an actor could take this body and place without going deeper into any that would block it. */
  hasRoomFor(member: Member, body: CheckedBody & Body): boolean {
    return this.blockersOf(member, body, 0, body).every((other) => {
      const allowed = blockEachOther(member.body, other.body) ? Math.min(0, separationOf(member, other).distance) : 0;
      return separationOf(body, other).distance >= allowed - FIT_SLACK * this.mask.scale;
    });
  }
}

/** A reactive store hands a game its actors in proxies, which are the same actors but not the same objects. */
export function isSameActor(member: Member, other: object): boolean {
  return member.rank === (other as Member).rank && member.id === (other as Member).id;
}

export function unfile(member: Member): void {
  member.grid?.remove(member.slot);
  member.grid = null;
}

export function blockEachOther(a: CheckedBody, b: CheckedBody): boolean {
  if (a.solid === false || b.solid === false || a.channel !== b.channel) return false;
  return a.solid === true || b.solid === true || a.solid === b.solid;
}

/** In map pixels. Valid until the next call. */
export function separationOf(a: Body, b: Body): Separation {
  return separate(own.set(a, 1), obstacle.set(b, 1), separation);
}

/** The box round a body, grown by a margin. Valid until the next call. */
export function areaAround(body: Body, margin = 0): Box {
  area.set(body, 1, 'shape');
  area.halfWidth += margin;
  area.halfHeight += margin;
  return area;
}

function listIn(grid: SpatialGrid<Member>, where: Box): Member[] {
  const count = grid.find(where);
  return grid.found.slice(0, count);
}

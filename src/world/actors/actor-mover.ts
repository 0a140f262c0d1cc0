import type { Contact } from '../../collision/contact.js';
import type { MoveOptions } from '../../collision/move.js';
import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import type { Member } from '../crowd/crowd.js';
import type { Region } from '../regions/region.js';
import { feelWay } from '../sensing/body-sense.js';
import { type Crossing, crossingsAlong } from '../sensing/crossing.js';
import { nextCrossing } from '../sensing/pad-edge.js';
import type { Actor, ActorMoveOptions, Blockage } from './actor.js';
import type { ActorState } from './actor-state.js';
import { moveCalmly } from './calm-move.js';
import { findStepAlongLock, STEP_OVERSHOOT } from './lock-edge.js';

/** After the terrain changes, a long move goes on in pieces from this size up, so that it is not swept again whole. */
const FIRST_PIECE = 64;
/** Keeps a move finite once terrain has multiplied it. */
const LONGEST_PIECE = 1e300;
/** A move ends after this many stretches in a row that get it no further, as when a wall slides it back into a lock. */
const MAX_STALLS = 4;
/** In mask pixels. */
const LEAST_PROGRESS = 1e-3;
export const NO_SLIDE: MoveOptions = { slide: false };

/** Why a stretch ended. */
export type Ending = 'whole' | 'crossing' | 'lock' | 'teleport';

/** Moves one actor, sensing the ground along the way that the mover really takes. */
export class ActorMover {
  /** The fraction of the last stretch that was covered, or 1 if the move has had none. */
  covered: number = UNSET;
  /** The first thing that the move met, or the lock if it met one. */
  blockage: Blockage | null = null;
  private lock?: Crossing;
  /** Whom this move has bumped so far. */
  private bumped: Member[] | null = null;
  /** Whether this move has met a wall after an actor. */
  private hasLaterWall = false;
  private feelsTerrain = true;
  /** The fractions of the whole move that lie before the stretch under way, and in it. */
  private spanStart: number = UNSET;
  private span: number = UNSET;
  /** Whether the last `advance` met anything. */
  isStopped = false;

  constructor(private readonly actor: ActorState) {}

  /** What the terrain multiplies the move by where the actor stands. */
  get pace(): number {
    return this.feelsTerrain ? this.actor.terrainSpeed : 1;
  }

  /** Finishes a move that `moveCalmly` has made, or has turned down. */
  finish(contact: Contact | undefined, dx: number, dy: number, options: ActorMoveOptions | undefined): Blockage | null {
    this.begin(options);
    if (contact) this.meet(contact, Infinity, false);
    else this.moveInStretches(dx, dy, options);
    return this.blockage;
  }

  /** Starts a move, which may be made of several calls of `advance` or `stretch`. */
  begin(options?: ActorMoveOptions): void {
    this.blockage = null;
    this.feelsTerrain = options?.terrain !== false;
    this.setSpan(0, 1);
    this.covered = 1;
    this.bumped = null;
    this.hasLaterWall = false;
  }

  setSpan(start: number, span: number): void {
    this.spanStart = start;
    this.span = span;
  }

  /** A move on plain ground; other terrain stretches or shrinks the part that lies on it. True if it took a teleport. */
  advance(dx: number, dy: number, options: MoveOptions | undefined): boolean {
    this.isStopped = false;
    const contact = moveCalmly(this.actor, dx, dy, options);
    if (contact) this.meet(contact, Infinity, false);
    return contact === undefined && this.moveInStretches(dx, dy, options);
  }

  private moveInStretches(dx: number, dy: number, options: MoveOptions | undefined): boolean {
    const { actor } = this;
    actor.settle();
    let piece = LONGEST_PIECE;
    const { spanStart, span: wholeSpan } = this;
    let span = wholeSpan;
    // `lead` is how far it is ahead of the furthest that it had got, since in a lock's corner it may step to and fro.
    for (let stalls = 0, lead = 0; stalls < MAX_STALLS; ) {
      const { x: startX, y: startY } = actor;
      const speed = this.pace;
      const size = Math.max(Math.abs(dx), Math.abs(dy));
      const part = size * speed > piece ? piece / size / speed : 1;
      // The first stretch must have the very span that a calm move has, since caches decide which of them is made.
      this.setSpan(spanStart + (wholeSpan - span), span * part);
      const ending = this.stretch(dx * part * speed, dy * part * speed, options, false);
      if (ending === 'teleport' || (ending === 'whole' && part === 1)) return ending === 'teleport';
      let rest = 1 - part * this.covered;
      if (ending === 'lock') {
        if (options?.slide === false) return false;
        const { liveMap, x, y } = actor;
        const lock = this.lock as Crossing;
        const aside = findStepAlongLock(actor, lock, dx * rest * speed, dy * rest * speed);
        const step = aside && this.stretch(aside.x, aside.y, NO_SLIDE, false);
        if (step === 'teleport') return true;
        const stepped = Math.abs(actor.x - x) + Math.abs(actor.y - y);
        if (step === 'whole' && stepped > STEP_OVERSHOOT * liveMap.mask.scale * 0.5) rest -= stepped / size / speed;
        else if (lock.stepX) dx = 0;
        else dy = 0;
      }
      if (!(rest > 0) || (dx === 0 && dy === 0)) return false;
      lead += ((actor.x - startX) * (dx / size) + (actor.y - startY) * (dy / size)) / actor.liveMap.mask.scale;
      stalls = lead > LEAST_PROGRESS ? 0 : stalls + 1;
      if (stalls === 0 || ending !== 'lock') lead = 0;
      dx *= rest;
      dy *= rest;
      span *= rest;
      piece = ending === 'whole' ? Math.min(LONGEST_PIECE, piece * 2) : FIRST_PIECE;
    }
    return false;
  }

  /** Goes `dx`, `dy`, or as far as the first lock, teleport or change of speed; with `pauses`, the first region too. */
  stretch(dx: number, dy: number, options: MoveOptions | undefined, pauses: boolean): Ending {
    const { actor } = this;
    const { x, y } = actor;
    const { passage } = actor.world;
    const { turns } = passage;
    const contact = passage.travel(actor.liveMap.crowd, actor, dx, dy, options);
    turns.push(actor.x, actor.y);
    actor.x = x;
    actor.y = y;
    this.covered = 0;
    let ending: Ending = 'whole';
    for (let i = 0; i < turns.length && ending === 'whole'; i += 2) {
      ending = this.follow(turns[i], turns[i + 1], dx, dy, pauses);
      if (contact && ending === 'whole') this.meet(contact, i + 2 < turns.length ? i : Infinity, pauses);
    }
    if (ending === 'whole') this.covered = 1;
    actor.refile();
    return ending;
  }

  /** The first shut lock on a straight way that starts where its centre last felt the ground. */
  findLock(from: Point, to: Point): Crossing | undefined {
    const { actor } = this;
    return crossingsAlong(actor, from, to).find(({ region }) => actor.isLockedOut(region));
  }

  /** Goes straight to a place where it is known to fit, feeling the ground on the way. */
  followTo(x: number, y: number): Ending {
    let ending: Ending = 'crossing';
    while (ending === 'crossing') ending = this.follow(x, y, 0, 0, false);
    this.actor.refile();
    return ending;
  }

  /** Fires `bump`, once a move for each actor. */
  bump(other: Member, { normalX, normalY }: Pick<Contact, 'normalX' | 'normalY'>): void {
    const { actor } = this;
    if (actor.isSilent || !actor.world.events.isListenedTo || this.bumped?.includes(other)) return;
    this.bumped ??= [];
    this.bumped.push(other);
    actor.world.events.add('bump', { actor, other, normalX: normalX + 0, normalY: normalY + 0 });
  }

  /** Tells of the passage's contact, and of what else it has met by a turn. Nothing is told twice in a move. */
  private meet(contact: Contact, turn: number, isWalking: boolean): void {
    const { meetings, first, wall } = this.actor.world.passage;
    this.isStopped = true;
    if (!this.blockage) this.block(contact, first, null, isWalking);
    for (let i = 0; i < meetings.length && meetings[i].turn <= turn; i++) this.bump(meetings[i].other, meetings[i]);
    // A wall fires `blocked` even where the move's contact is with an actor that came before it.
    const { blockage } = this;
    const later = first ? wall && wall.turn <= turn && wall.contact : contact;
    if (!later || !blockage?.actor || this.hasLaterWall || isWalking) return;
    this.hasLaterWall = true;
    this.block(later, null, null, false);
    this.blockage = blockage;
  }

  /** Follows one straight part of the stretch `dx`, `dy`. */
  private follow(toX: number, toY: number, dx: number, dy: number, pauses: boolean): Ending {
    const { actor } = this;
    for (;;) {
      const crossing = nextCrossing(actor, actor, actor.x, actor.y, toX, toY);
      const region = crossing && crossing.region !== actor.region ? crossing.region : null;
      const isLocked = region !== null && actor.isLockedOut(region);
      const to = crossing?.[isLocked ? 'before' : 'after'];
      const halt = actor.senseRadius > 0 ? feelWay(actor, to ?? { x: toX, y: toY }, pauses) : null;
      const cost = costOf(toX - actor.x, toY - actor.y, dx, dy) * (crossing?.fraction ?? 1);
      this.covered = Math.min(1, this.covered + cost * (halt?.fraction ?? 1));
      if (halt) {
        actor.x += ((to?.x ?? toX) - actor.x) * halt.fraction;
        actor.y += ((to?.y ?? toY) - actor.y) * halt.fraction;
        if (!halt.pad?.to) return 'crossing';
        actor.teleport(halt.pad, halt.pad.to);
        return 'teleport';
      }
      actor.x = to?.x ?? toX;
      actor.y = to?.y ?? toY;
      if (!crossing) return 'whole';
      if (isLocked) {
        this.meetLock(crossing, region, pauses);
        return 'lock';
      }
      const isSameSpeed = crossing.speed === actor.terrainSpeed;
      actor.terrainSpeed = crossing.speed;
      actor.setRegion(crossing.region);
      if (region?.to) {
        actor.teleport(region, region.to);
        return 'teleport';
      }
      if (pauses || !isSameSpeed) return 'crossing';
    }
  }

  meetLock(crossing: Crossing, region: Region, isWalking: boolean): void {
    // Through a corner, the step counts as one along x.
    const normalY = crossing.stepX ? 0 : 0 - crossing.stepY;
    this.lock = crossing;
    this.isStopped = true;
    if (this.blockage?.region) return;
    const { x, y } = this.actor;
    const contact = { surface: region.surface, normalX: 0 - crossing.stepX, normalY, x, y, fraction: this.covered };
    this.block(contact, null, region, isWalking);
  }

  /** Makes a contact the move's own. A walk that brushes a wall has not been stopped by it. */
  block(contact: Contact, other: Actor | null, region: Region | null, isWalking: boolean): void {
    const { actor } = this;
    const { surface, normalX, normalY, x, y } = contact;
    const fraction = Math.min(1, this.spanStart + this.span * contact.fraction);
    this.blockage = { surface, normalX, normalY, x, y, fraction, actor: other, region };
    if (actor.isSilent || other || (isWalking && !region) || !actor.world.events.isListenedTo) return;
    actor.world.events.add('blocked', { actor, surface, normalX, normalY, x, y, fraction, region });
  }
}

/** The fraction of the move `dx`, `dy` that a part of its way uses up. A slide is the move's shadow on the wall. */
function costOf(x: number, y: number, dx: number, dy: number): number {
  const size = Math.max(Math.abs(dx), Math.abs(dy));
  const length = Math.max(Math.abs(x), Math.abs(y));
  if (size === 0 || length === 0) return 0;
  const partX = x / length;
  const partY = y / length;
  const along = partX * (dx / size) + partY * (dy / size);
  // Anything else is the mover steering round a corner or out of a wall.
  return (along > 1e-6 ? (partX * partX + partY * partY) / along : 1) * (length / size);
}

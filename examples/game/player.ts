import { nearestFit, type Place, type Point } from 'maskmap';
import { createWalker, type Walker } from 'maskmap/sprites';
import type { Creature, Level } from './level.js';
import { heroSheet } from './sprites.js';

/** In pixels a second. */
const [SPEED, PUSHING_SPEED] = [256, 80];
/** How near the bird must be to be ridden, and the ground to be landed on. */
const REACH = 44;
/** How far from a crate's middle a push starts, and how far one tap moves it. */
const [RUN_UP, SHOVE] = [21, 32];
const ROOST: Place = { map: 'field', x: 396, y: 372 };

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export class Player {
  readonly actor: Creature;
  health = 100;
  /** Where the bird waits, or null while it is ridden. */
  perch: Place | null = ROOST;
  /** The walk under way, from where it began. */
  route: Place[] = [];
  looksLeft = false;
  readonly walker: Walker = createWalker(heroSheet);
  /** What it does at the end of its walk. */
  private errand?: () => void;
  /** The push that a tap began. */
  private shove: { direction: Point; seconds: number } | null = null;
  private isPushing = false;
  /** Where the step that the sprite shows began. */
  private last: Point;

  constructor(private readonly level: Level) {
    this.actor = level.spawn('hero');
    this.last = { ...this.actor };
    level.on('arrive', ({ actor }) => {
      if (actor !== this.actor) return;
      const { errand } = this;
      this.stop();
      errand?.();
    });
    // A jump is no step, and must not turn the sprite.
    level.on('teleport', ({ actor, to }) => {
      if (actor === this.actor) this.last = to;
    });
  }

  get isBusy(): boolean {
    return this.actor.isWalking || this.shove !== null;
  }

  steer(direction: Point, dt: number): void {
    const { actor } = this;
    this.last = { x: actor.x, y: actor.y };
    if (direction.x || direction.y) {
      this.stop();
      this.push(direction, (this.isPushing ? PUSHING_SPEED : SPEED) * dt);
    } else if (this.shove) {
      this.push(this.shove.direction, PUSHING_SPEED * Math.min(dt, this.shove.seconds));
      this.shove.seconds -= dt;
      if (this.shove.seconds <= 0) this.stop();
    }
  }

  private push({ x, y }: Point, length: number): void {
    this.isPushing = Boolean(this.actor.move(x * length, y * length, { push: true })?.actor);
  }

  walkTo({ x, y }: Point, errand?: () => void): void {
    this.stop();
    this.errand = errand;
    this.route = [{ ...this.actor }, ...this.actor.walkTo({ x, y }, { speed: SPEED }).points];
  }

  /** Walks to the nearest side of a crate, and pushes it a tile on. */
  shoveCrate(crate: Point): void {
    const [dx, dy] = [crate.x - this.actor.x, crate.y - this.actor.y];
    const direction = Math.abs(dx) > Math.abs(dy) ? { x: Math.sign(dx), y: 0 } : { x: 0, y: Math.sign(dy) };
    this.walkTo({ x: crate.x - direction.x * RUN_UP, y: crate.y - direction.y * RUN_UP }, () => {
      this.shove = { direction, seconds: SHOVE / PUSHING_SPEED };
    });
  }

  private stop(): void {
    this.actor.stop();
    this.route = [];
    this.errand = undefined;
    this.shove = null;
  }

  /** Turns the sprite by how far it really went, so it stands still against a wall. */
  animate(dt: number): void {
    const [dx, dy] = [this.actor.x - this.last.x, this.actor.y - this.last.y];
    this.walker.update(dt, dx, dy);
    if (Math.abs(dx) > Math.abs(dy) / 4) this.looksLeft = dx < 0;
  }

  private get otherChannel(): string {
    return this.perch ? 'air' : 'ground';
  }

  /** Where it would be after getting on or off the bird, or null if it cannot. */
  mountingPlace(): Place | null {
    const { actor, perch } = this;
    if (perch && (perch.map !== actor.map || distance(perch, actor) > REACH)) return null;
    const room = nearestFit(this.level.maps[actor.map].mask, { ...actor, channel: this.otherChannel });
    return room && distance(room, actor) < REACH ? { map: actor.map, ...room } : null;
  }

  /** Flying is the same body on the `air` channel: it crosses black and red, and stops at blue and purple. */
  toggleRide(): void {
    const at = this.mountingPlace();
    if (!at) return;
    this.stop();
    this.actor.place(at);
    if (this.actor.setBody({ channel: this.otherChannel })) this.perch = this.perch ? null : at;
  }

  revive(): void {
    this.stop();
    this.health = 100;
    this.perch = ROOST;
    this.actor.place('village/square');
    this.actor.setBody({ channel: 'ground' });
  }
}

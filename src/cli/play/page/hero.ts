import { nearestFit } from '../../../collision/nearest-fit.js';
import { type BodyShape, shapeOf } from '../../../core/shapes.js';
import { createPlatformer, type Platformer } from '../../../platformer/platformer.js';
import type { Actor } from '../../../world/actors/actor.js';
import type { ActorBody } from '../../../world/level/definition.js';
import type { Place } from '../../../world/regions/region.js';
import type { World } from '../../../world/world.js';
import type { Steering } from './input.js';

/** How far below the map a platformer has fallen out of it. */
const FALL_OUT = 100;

/** The actor that the user walks, from above or from the side. It is all that the page knows of how a body moves. */
export class Hero {
  readonly actor: Actor;
  /** The walk under way, from where it began. */
  route: Place[] = [];
  readonly player?: Platformer;
  private readonly stopListening: () => void;

  /** Starts at the nearest place where the body fits. */
  constructor(
    private readonly world: World,
    readonly body: ActorBody,
    place: Place,
  ) {
    this.actor = world.spawn(body, { at: fitNear(world, body, place) });
    if (body.platformer) this.player = createPlatformer(this.actor);
    this.stopListening = world.on('arrive', () => {
      this.route = [];
    });
  }

  get hasFallenOut(): boolean {
    const { map, y } = this.actor;
    return this.player !== undefined && y > this.world.maps[map].mask.height + FALL_OUT;
  }

  /** Called once a frame, before the world's update. */
  steer({ x, y, jump, speed }: Steering, dt: number): void {
    const { actor, player } = this;
    if (player) player.update({ x, y, jump }, dt);
    else if (x || y) {
      actor.stop();
      this.route = [];
      const step = (speed * dt) / Math.sqrt(x * x + y * y);
      actor.move(x * step, y * step);
    }
  }

  /** Paths know no gravity, so a platformer is put there instead. */
  walkTo(goal: Place, speed: number): void {
    const { map, x, y } = this.actor;
    if (this.player) this.jumpTo(goal);
    else this.route = [{ map, x, y }, ...this.actor.walkTo(goal, { speed }).points];
  }

  jumpTo(place: Place): void {
    this.route = [];
    this.actor.place(fitNear(this.world, this.actor, place));
    if (this.player) this.player.speedX = this.player.speedY = 0;
  }

  remove(): void {
    this.stopListening();
    this.actor.remove();
  }
}

function fitNear(world: World, body: BodyShape, { map, x, y }: Place): Place {
  const fit = nearestFit(world.maps[map].mask, { ...shapeOf(body), channel: body.channel, x, y });
  return { map, x, y, ...fit };
}

import { nearestFit } from '../../../collision/nearest-fit.js';
import { type BodyShape, shapeOf } from '../../../core/shapes.js';
import type { Actor } from '../../../world/actor.js';
import type { Place } from '../../../world/region.js';
import type { World } from '../../../world/world.js';
import type { Steering } from './input.js';

/** The actor that the user walks, seen from above. It is all that the page knows of how a body moves. */
export class Hero {
  readonly actor: Actor;
  /** The walk under way, from where it began. */
  route: Place[] = [];
  private readonly stopListening: () => void;

  /** Starts at the nearest place where the body fits. */
  constructor(
    private readonly world: World,
    body: BodyShape,
    place: Place,
  ) {
    this.actor = world.spawn(body, { at: roomNear(world, body, place) });
    this.stopListening = world.on('arrive', () => {
      this.route = [];
    });
  }

  /** Called once a frame, before the world's update. */
  steer({ x, y, speed }: Steering, dt: number): void {
    if (!x && !y) return;
    this.actor.stop();
    this.route = [];
    this.actor.move(x * speed * dt, y * speed * dt);
  }

  walkTo(goal: Place, speed: number): void {
    const { map, x, y } = this.actor;
    this.route = [{ map, x, y }, ...this.actor.walkTo(goal, { speed }).points];
  }

  jumpTo(place: Place): void {
    this.route = [];
    this.actor.place(roomNear(this.world, this.actor, place));
  }

  remove(): void {
    this.stopListening();
    this.actor.remove();
  }
}

function roomNear(world: World, body: BodyShape, { map, x, y }: Place): Place {
  const room = nearestFit(world.maps[map].mask, { ...shapeOf(body), channel: body.channel, x, y });
  return { map, x, y, ...room };
}

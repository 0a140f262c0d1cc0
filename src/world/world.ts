import { invalidArgument, MaskmapError, quote, throwErrors } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { setHidden } from '../core/hidden.js';
import { fieldName } from '../core/schema.js';
import type { Point } from '../core/shapes.js';
import { suggest } from '../core/suggest.js';
import { Mask } from '../mask/mask.js';
import type { Actor, ActorData, Target } from './actors/actor.js';
import { readBody } from './actors/body.js';
import { LiveActor, type LiveWorld } from './actors/live-actor.js';
import type { WorldEvents } from './events.js';
import { copyData } from './json.js';
import { type Blueprint, draftBlueprint, throwUnlessWaived } from './level/blueprint.js';
import type { ActorBody, WorldDefinition } from './level/definition.js';
import { checkDefinition } from './level/schema.js';
import type { RegionData } from './regions/region.js';
import { retriesIn, searchesIn, ticksIn } from './routes/pacing.js';
import { copyActors } from './save/actors.js';
import type { RestoreChange, Snapshot } from './save/format.js';
import { restoreSnapshot } from './save/restore.js';
import { takeSnapshot } from './save/snapshot.js';
import type { WorldMap } from './world-map.js';
import { type Conditions, WorldState } from './world-state.js';

export interface WorldOptions<Data extends object = RegionData, Own extends object = ActorData> {
  /** A function for each name that a region's `when` uses. */
  conditions?: Conditions<Data, Own>;
}

export interface SpawnOptions<Own extends object = ActorData> {
  /** One is made up if it is left out. */
  id?: string;
  at?: Target;
  /** Plain JSON, of which the actor gets a copy. */
  data?: Own;
}

/** In a world with no type for actors' data, each actor may have its own. */
type Allowed<Own> = string extends keyof Own ? object : Own;

/** Maps, and the actors on them. Make one with `loadWorld` or `createWorld`. */
export class World<Data extends object = RegionData, Own extends object = ActorData, Name extends string = string> {
  readonly maps: Readonly<Record<string, WorldMap<Data, Own, Name>>>;
  /** @internal */
  declare readonly state: LiveWorld;

  /** @internal */
  constructor(blueprint: Blueprint, options?: WorldOptions<Data, Own>, original?: LiveWorld) {
    const conditions = (options?.conditions ?? original?.conditions ?? {}) as Conditions;
    setHidden<World<Data, Own, Name>>(this, { state: new WorldState<LiveActor>(blueprint, conditions, original) });
    this.maps = this.state.maps as unknown as Record<string, WorldMap<Data, Own, Name>>;
  }

  /** In the order in which they were spawned. A loop over it may spawn and remove actors. */
  get actors(): readonly Actor<Data, Own>[] {
    return this.state.actors as unknown as readonly Actor<Data, Own>[];
  }

  /** Adds an actor, with one of the world's `bodies` or any shape. */
  spawn<Given extends Allowed<Own> = Own & Allowed<Own>>(
    body: string | (ActorBody & Partial<Point>),
    options?: SpawnOptions<Given>,
  ): Actor<Data, Given> {
    const { state } = this;
    state.checkWritable();
    const shape = typeof body === 'string' ? findBody(state.blueprint, body) : body;
    if (typeof shape !== 'object' || shape === null) throw invalidArgument('body', body, "a body's name or a shape");
    const checked = readBody(shape);
    const data = options?.data === undefined ? {} : copyData(options.data);
    const place = state.startFor(shape, options?.at);
    while (state.actorsById.has(`actor-${state.nextId}`)) state.nextId++;
    const id = options?.id ?? `actor-${state.nextId}`;
    if (typeof id !== 'string' || state.actorsById.has(id))
      throw invalidArgument('id', id, 'a string no actor has yet');
    const actor = new LiveActor(state, id, checked);
    actor.data = data as ActorData;
    actor.jump(place);
    if (id === `actor-${state.nextId}`) state.nextId++;
    state.admit(actor);
    state.events.addOwed();
    actor.settle(true);
    state.events.finish();
    return actor as unknown as Actor<Data, Given>;
  }

  /** Returns a function that switches the handler off. */
  on<Event extends keyof WorldEvents>(
    name: Event,
    handler: (event: WorldEvents<Data, Own>[Event]) => void,
  ): () => void {
    return this.state.events.on(name, handler);
  }

  /** Advances walks and repeating traps. `silent` replays time with no events, for rollback. */
  update(seconds: number, options?: { silent?: boolean }): void {
    const { state } = this;
    if (!(Number.isFinite(seconds) && seconds >= 0)) throw invalidArgument('dt', seconds, 'seconds, 0 or more');
    state.checkWritable();
    state.retriesLeft = retriesIn(seconds, state.actors.length);
    state.searchesLeft = searchesIn(seconds, state.actors.length);
    const { restores, events } = state;
    events.isMuted = options?.silent === true;
    try {
      events.addOwed();
      const ticks = ticksIn(seconds, state.actors);
      for (let tick = 0; tick < ticks; tick++) {
        for (const actor of state.actors) if (restores === state.restores) actor.update(seconds / ticks);
      }
    } finally {
      events.isMuted = false;
    }
    events.finish();
  }

  /** Actors, walks, timers and paint, as plain JSON. */
  snapshot(): Snapshot {
    return takeSnapshot(this.state);
  }

  /** Goes back to a snapshot, firing no events. Returns what differs because the level has changed since. */
  restore(snapshot: Snapshot): RestoreChange[] {
    this.state.checkWritable();
    return restoreSnapshot(this.state, snapshot);
  }

  /** Another world on the same masks, with copies of this one's paint and actors and none of its handlers. */
  clone(options?: WorldOptions<Data, Own>): World<Data, Own, Name> {
    const copy = new World<Data, Own, Name>(this.state.blueprint, options, this.state);
    copyActors(this.state, copy.state);
    copy.state.nextId = this.state.nextId;
    return copy;
  }
}

/** Makes a world from one mask, as a map named `main`, or from a world file's object with masks in place of paths. */
export function createWorld<
  Data extends object = RegionData,
  Own extends object = ActorData,
  Name extends string = string,
>(
  source: Mask<Name> | WorldDefinition<Mask<Name>, NoInfer<Data>>,
  options?: WorldOptions<Data, Own>,
): World<Data, Own, Name> {
  const definition: WorldDefinition<Mask> = source instanceof Mask ? { maps: { main: { mask: source } } } : source;
  throwErrors(checkDefinition(definition));
  const assets = new Map(Object.entries(definition.maps));
  for (const [map, { mask }] of assets) {
    if (mask instanceof Mask) continue;
    throw invalidArgument(fieldName(['maps', map, 'mask']), mask, 'a Mask, or use loadWorld to read files');
  }
  const findings: Finding[] = [];
  const blueprint = draftBlueprint(definition, assets, findings);
  throwUnlessWaived(findings, definition.rules);
  return new World(blueprint, options);
}

function findBody({ bodies }: Blueprint, name: string): ActorBody {
  const body = bodies.get(name);
  if (body) return body;
  throw new MaskmapError('unknown-body', `The world has no body ${quote(name)}. ${suggest(name, [...bodies.keys()])}`);
}

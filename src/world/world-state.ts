import { nearestFit } from '../collision/nearest-fit.js';
import { invalidArgument, MaskmapError, quote } from '../core/errors.js';
import { setHidden } from '../core/hidden.js';
import { type BodyShape, checkPoint, type Point } from '../core/shapes.js';
import { suggest } from '../core/suggest.js';
import type { Actor, ActorData, Target } from './actors/actor.js';
import { Crowd, type Member as CrowdMember } from './crowd/crowd.js';
import { Passage } from './crowd/passage.js';
import { EventQueue } from './events.js';
import { adviseSpawn, type Blueprint, findSpawn } from './level/blueprint.js';
import { byName, type Place, type Region, type RegionData } from './regions/region.js';
import type { Stroke } from './regions/stroke.js';
import { LiveMap } from './world-map.js';

/** Says whether a region is open to an actor. It is asked often, and must not change the world. */
export type Condition<Data extends object = RegionData, Own extends object = ActorData> = (question: {
  actor: Actor<Data, Own>;
  region: Region<Data>;
}) => boolean;

export type Conditions<Data extends object = RegionData, Own extends object = ActorData> = Readonly<
  Record<string, Condition<Data, Own>>
>;

/** What the world needs of an actor. */
interface Listed extends CrowdMember {
  rank: number;
  isRemoved: boolean;
  dismiss(): void;
  notice(stroke: Stroke): void;
}

/** Counted over all worlds, so that an actor and its copy in a clone never have one rank. */
let admissions = 0;

/** All of one world's changing state, which its actors share. */
export class WorldState<Member extends Listed = Listed> {
  readonly maps: Readonly<Record<string, LiveMap>>;
  readonly events: EventQueue = new EventQueue();
  /** Its actors share one, so it stays in the processor's cache. */
  readonly passage: Passage = new Passage();
  readonly actorsById: Map<string, Member> = new Map();
  /** The number in the next id that is made up. */
  nextId = 1;
  /** Counts calls of `restore`, so that one in a handler ends the update under way. */
  restores = 0;
  /** How many more walks may look for a way that paint has opened in the update under way. */
  retriesLeft = 0;
  /** And how many that steer may replace a stale route. */
  searchesLeft = 0;
  private listed?: readonly Member[];
  private isAsking = false;

  constructor(
    readonly blueprint: Blueprint,
    readonly conditions: Conditions,
    original?: WorldState,
  ) {
    for (const { map, name: region, when: name = '' } of blueprint.locks) {
      if (isCondition(conditions, name)) continue;
      throw new MaskmapError(
        'condition-missing',
        `Region ${quote(region)} on map ${quote(map)} opens when ${quote(name)}, but no such condition was given. ` +
          `Pass { conditions: { ${quote(name)}: ({ actor }) => true } }.`,
      );
    }
    const onPaint = (stroke: Stroke): void => {
      for (const actor of this.actorsById.values()) actor.notice(stroke);
    };
    this.maps = byName(
      [...blueprint.maps].map(([name, map]) => [name, new LiveMap(map, onPaint, original?.maps[name])]),
    );
    for (const map of Object.values(this.maps)) {
      setHidden(map, { crowd: new Crowd(map.mask, () => this.actors.filter((actor) => actor.map === map.name)) });
    }
  }

  /** A new array after each change, so that a loop over it may spawn and remove. */
  get actors(): readonly Member[] {
    this.listed ??= Object.freeze([...this.actorsById.values()]);
    return this.listed;
  }

  admit(actor: Member): void {
    actor.isRemoved = false;
    actor.rank = admissions++;
    this.actorsById.set(actor.id, actor);
    this.listed = undefined;
  }

  /** Makes these the world's actors, in this order. Call `dismiss` first for those that go. */
  relist(actors: readonly Member[]): void {
    if (actors.length === this.actors.length && this.actors.every((actor, i) => actor === actors[i])) return;
    this.actorsById.clear();
    for (const actor of actors) this.admit(actor);
  }

  dismiss(actor: Member): void {
    actor.dismiss();
    this.actorsById.delete(actor.id);
    this.listed = undefined;
  }

  /** A condition that throws leaves its region locked, and the error is thrown once the call is over. */
  isOpen(region: Region, actor: Actor): boolean {
    if (region.when === undefined) return true;
    this.isAsking = true;
    try {
      const answer: unknown = this.conditions[region.when]({ actor, region });
      if (!(answer instanceof Promise)) return Boolean(answer);
      throw invalidArgument(`The answer of condition ${quote(region.when)}`, answer, 'back a boolean, not a promise');
    } catch (error) {
      this.events.fail(error);
      return false;
    } finally {
      this.isAsking = false;
    }
  }

  checkWritable(): void {
    if (this.isAsking) throw new MaskmapError('world-busy', 'A condition cannot change actors. Use an event handler.');
  }

  /** `at`; else the body's own place, `start`, the first map's first spawn, or the floor nearest to that map's middle. */
  startFor(body: BodyShape & Partial<Point & { map: string }>, at?: Target): Place {
    const { start, maps } = this.blueprint;
    const { name, mask, spawns } = this.maps[start?.map ?? (maps.keys().next().value as string)];
    const target = at ?? (body.x === undefined ? (start ?? Object.values(spawns)[0]) : (body as Point));
    if (target !== undefined) return this.locate(target, name);
    const middle = { x: mask.width / 2, y: mask.height / 2 };
    return { map: name, ...(nearestFit(mask, { ...body, ...middle }) ?? middle) };
  }

  /** Checks a target, taking it to be on the map `near` if it names none. */
  locate(target: Target, near: string): Place {
    const { spawns } = this.blueprint;
    if (typeof target === 'string') {
      const spawn = findSpawn(spawns, target, near);
      if (spawn) return spawn;
      throw new MaskmapError('destination-missing', `${quote(target)} is not a spawn. ${adviseSpawn(spawns, target)}`);
    }
    checkPoint('place', target);
    const { map = near, x, y } = target;
    if (typeof map === 'string' && map in this.maps) return { map, x, y };
    const advice = suggest(map, Object.keys(this.maps));
    throw new MaskmapError('unknown-map', `The world has no map ${quote(map)}. ${advice}`);
  }
}

function isCondition(conditions: Conditions, name: string): boolean {
  const condition: unknown = conditions[name];
  return typeof condition === 'function' && condition !== (Object.prototype as Record<string, unknown>)[name];
}

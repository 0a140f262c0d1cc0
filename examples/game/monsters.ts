import { findPath, fits, type Place } from 'maskmap';
import type { Frame } from 'maskmap/sprites';
import type { Creature, Level } from './level.js';
import { distance } from './player.js';
import { animations } from './sprites.js';

const SLIMES_A_MAP = 5;
const [MAX_BITERS, MAX_PETS] = [12, 24];
const BITER_SECONDS = 9;
/** A slime never appears nearer to the hero than this. */
const HEAD_START = 120;

export interface Monster {
  /** A slime wanders until it is caught, and then follows as a pet. Biters come out of nests and give chase. */
  kind: 'slime' | 'pet' | 'biter';
  actor: Creature;
  age: number;
}

export function frameOf({ kind, age }: Monster): Frame {
  return animations[kind === 'biter' ? 'biter' : 'slime'].frameAt(age);
}

/** They are solid to each other, so those that chase the hero queue at bridges and crowd round it. */
export class Monsters {
  readonly all: Set<Monster> = new Set();

  constructor(
    private readonly level: Level,
    private readonly hero: Creature,
  ) {}

  ofKind(kind: Monster['kind']): Monster[] {
    return [...this.all].filter((monster) => monster.kind === kind);
  }

  hatch(nest: Place, count: number): void {
    const room = MAX_BITERS - this.ofKind('biter').length;
    for (let i = 0; i < Math.min(count, room); i++) {
      const at = { map: nest.map, x: nest.x + 17 * Math.cos(i * 1.05), y: nest.y + 17 * Math.sin(i * 1.05) };
      this.add('biter', at).chase(this.hero, { speed: 130, within: 18 });
    }
  }

  tame(slime: Monster): void {
    const pets = this.ofKind('pet');
    if (pets.length === MAX_PETS) this.remove(pets[0]);
    slime.kind = 'pet';
    slime.actor.chase(this.hero, { speed: 220, within: 36 });
  }

  /** Only the hero's map is kept stocked, but pets find their own way from map to map. */
  update(dt: number): void {
    for (const monster of this.all) {
      const { kind, actor } = monster;
      monster.age += dt;
      if (kind === 'pet') continue;
      if (actor.map !== this.hero.map || (kind === 'biter' && monster.age > BITER_SECONDS)) this.remove(monster);
      else if (kind === 'slime' && Math.random() < dt / 2.5) wander(actor);
    }
    const place = this.ofKind('slime').length < SLIMES_A_MAP && this.pickReachable();
    if (place) this.add('slime', place);
  }

  private add(kind: Monster['kind'], { map, x, y }: Place): Creature {
    const actor = this.level.spawn('slime', { at: { map, x, y } });
    this.all.add({ kind, actor, age: 0 });
    return actor;
  }

  private remove(monster: Monster): void {
    this.all.delete(monster);
    monster.actor.remove();
  }

  /** A random place on plain floor that can be walked to from the map's spawn, or null if this try missed. */
  private pickReachable(): Place | null {
    const { map, radius } = this.hero;
    const { mask, spawns } = this.level.maps[map];
    const place = { map, radius, x: Math.random() * mask.width, y: Math.random() * mask.height };
    const isFree = mask.pickColor(place.x, place.y).kind === 'walkable' && fits(mask, place);
    if (!isFree || distance(place, this.hero) < HEAD_START) return null;
    const [start] = Object.values(spawns);
    return findPath(mask, { ...start, radius }, place).status === 'found' ? place : null;
  }
}

/** A goal in a wall is fine: the walk ends as near to it as it can. */
function wander(actor: Creature): void {
  const stray = (from: number): number => from + (Math.random() - 0.5) * 240;
  actor.walkTo({ x: stray(actor.x), y: stray(actor.y) }, { speed: 60 });
}

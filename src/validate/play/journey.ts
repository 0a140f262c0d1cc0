import type { Severity } from '../../core/findings.js';
import { senseOf } from '../../world/actors/body.js';
import type { Destination, Place, Region } from '../../world/regions/region.js';
import { canHost, type Level, type LevelBody, type LevelMap } from '../level.js';
import { isPad } from './pads.js';
import { type Area, Terrain } from './terrain.js';
import { arrivalsAt, gradeFor, originsOf, type Traveller } from './traveller.js';

/** A step onto a pad, and the areas that it leads to. */
export interface Hop {
  from: Area;
  region: Region & { to: Destination };
  landings: Area[];
}

/** Something that a body may fail to get to. */
export type Goal = Area | Region | LevelMap;

/** Everywhere that one body can get to, with every lock open. */
export class Journey implements Traveller {
  /** Where it sets out. */
  readonly origins: Area[];
  /** Whether the origins are a guess, for want of any spawn. */
  readonly isGuess: boolean;
  readonly isWhole: boolean = true;
  readonly areas: Set<Area>;
  readonly regions: Set<Region> = new Set();
  readonly hops: Hop[] = [];
  /** The maps that it gets to. */
  readonly maps: Set<LevelMap>;
  /** Those maps in order and, for the hero, then the rest, each walked from its own spawns. */
  readonly terrains: Map<LevelMap, Terrain> = new Map();

  constructor(
    level: Level,
    readonly body: LevelBody,
  ) {
    const maps = new Map(level.maps.filter((map) => canHost(map, body)).map((map) => [map.name, map]));
    const terrainOf = (map: LevelMap): Terrain => {
      if (!this.terrains.has(map)) {
        level.onStep(`Walking ${map.name} as ${body.label}`);
        this.terrains.set(map, new Terrain(map, body.shape));
      }
      return this.terrains.get(map) as Terrain;
    };
    const land = (spawn: Place): Area[] =>
      arrivalsAt(level, spawn).flatMap((at) => {
        const map = maps.get(at.map);
        return map ? terrainOf(map).landAt(at) : [];
      });

    const spawns = originsOf(level);
    this.isGuess = spawns.length === 0;
    this.origins = this.isGuess ? [...maps.values()].flatMap((map) => terrainOf(map).largest()) : spawns.flatMap(land);
    this.areas = new Set(this.origins);
    for (const from of this.areas) {
      for (const region of from.regions) {
        this.regions.add(region);
        if (!isPad(region, body.channel)) continue;
        const landings = land(region.to as Destination);
        this.hops.push({ from, region: region as Hop['region'], landings });
        for (const area of landings) this.areas.add(area);
      }
    }
    this.maps = new Set(this.terrains.keys());

    // The game's own code may put the hero on a map that no teleport leads to.
    for (const map of body.isHero ? maps.values() : []) {
      if (this.maps.has(map)) continue;
      const terrain = terrainOf(map);
      const landings = Object.values(map.spawns).flatMap((spawn) => terrain.landAt(spawn));
      for (const area of landings.length > 0 ? landings : terrain.largest()) {
        this.areas.add(area);
        for (const region of area.regions) this.regions.add(region);
      }
    }
  }

  get isStarted(): boolean {
    return this.origins.length > 0;
  }

  grade(severity: Severity): Severity {
    return gradeFor(this, severity);
  }

  /** Where it sets out for a place on a map, in words. */
  originFor(map: LevelMap): string {
    if (this.maps.has(map) && !this.isGuess) return 'from the start';
    return Object.keys(map.spawns).length > 0 ? "from the map's spawns" : 'from the largest area';
  }
}

const known = new WeakMap<Level, Journey[]>();

/** A journey for each kind of body that is seen from above, the hero's first. */
export function journeysOf(level: Level): Journey[] {
  let journeys = known.get(level);
  if (!journeys) {
    const bodies = level.bodies.filter(({ shape }) => !shape.platformer);
    const kinds = bodies.map(({ shape, channel }) =>
      [shape.radius, shape.width, shape.height, channel, senseOf(shape)].join(),
    );
    journeys = bodies
      .filter((_, index) => kinds.indexOf(kinds[index]) === index)
      .map((body) => new Journey(level, body));
    known.set(level, journeys);
  }
  return journeys;
}

/** The journeys that get anywhere at all. `not-checked` tells of the others. */
export function startedJourneys(level: Level): Journey[] {
  return journeysOf(level).filter(({ isStarted }) => isStarted);
}

import { closureOf, remember } from '../../core/collections.js';
import type { Destination, Place, Region } from '../../world/regions/region.js';
import type { Level, LevelBody, LevelMap } from '../level.js';
import { isPad } from './pads.js';
import { type Component, Terrain } from './terrain.js';
import { Traveller } from './traveller.js';

/** A step onto a pad, and the components that it leads to. */
export interface Hop {
  from: Component;
  region: Region;
  to: Destination;
  landings: Component[];
}

/** Something that a body may fail to get to. */
export type Goal = Component | Region | LevelMap;

/** Everywhere that a body that is seen from above can get to. */
export class Journey extends Traveller {
  readonly isStarted: boolean;
  readonly isWhole: boolean = true;
  readonly maps: Set<LevelMap>;
  readonly regions: Set<Region>;
  protected readonly guessedOrigin: string = 'the largest area';
  /** Where it sets out. */
  readonly origins: Component[];
  readonly components: Set<Component>;
  readonly hops: Hop[] = [];
  /** The maps that it gets to, in order, and for the hero then the rest, each walked from its own spawns. */
  readonly terrains: Map<LevelMap, Terrain> = new Map();

  constructor(level: Level, body: LevelBody) {
    super(level, body);
    const terrainOf = (map: LevelMap): Terrain =>
      remember(this.terrains, map, () => {
        level.onStep(`Walking ${map.name} as ${body.label}`);
        return new Terrain(map, body.shape);
      });
    const land = (place: Place): Component[] =>
      this.arrivalsAt(place).flatMap((at) => terrainOf(this.hosts.get(at.map) as LevelMap).landAt(at));
    const largestOn = (map: LevelMap): Component[] => terrainOf(map).largest();

    this.origins = this.isGuess ? [...this.hosts.values()].flatMap(largestOn) : this.spawns.flatMap(land);
    this.isStarted = this.origins.length > 0;
    this.components = closureOf(this.origins, (from) =>
      [...from.regions].flatMap((region) => {
        if (!region.to || !isPad(region, body.channel)) return [];
        const landings = land(region.to);
        this.hops.push({ from, region, to: region.to, landings });
        return landings;
      }),
    );
    this.maps = new Set(this.terrains.keys());
    for (const map of this.otherMaps()) {
      const landings = Object.values(map.spawns).flatMap(land);
      for (const component of landings.length > 0 ? landings : largestOn(map)) this.components.add(component);
    }
    this.regions = new Set([...this.components].flatMap(({ regions }) => [...regions]));
  }
}

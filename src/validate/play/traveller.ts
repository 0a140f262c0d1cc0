import { closureOf } from '../../core/collections.js';
import type { Severity } from '../../core/findings.js';
import type { Place, Region } from '../../world/regions/region.js';
import { canHost, type Level, type LevelBody, type LevelMap } from '../level.js';

/** Where one body gets to with every lock open, whether it is seen from above or from the side. */
export abstract class Traveller {
  /** Whether it has anywhere to set out from. */
  abstract readonly isStarted: boolean;
  /** False if the search was cut short, and so proves nothing about what it missed. */
  abstract readonly isWhole: boolean;
  /** The maps that it gets to. */
  abstract readonly maps: ReadonlySet<LevelMap>;
  abstract readonly regions: { has(region: Region): boolean };
  /** Where it sets out on a map with no spawn, in words. */
  protected abstract readonly guessedOrigin: string;
  /** The start, or else every spawn. */
  protected readonly spawns: Place[];
  /** The maps whose palettes know its channel. */
  protected readonly hosts: Map<string, LevelMap>;

  constructor(
    protected readonly level: Level,
    readonly body: LevelBody,
  ) {
    this.spawns = level.start ? [level.start] : level.maps.flatMap((map) => Object.values(map.spawns));
    this.hosts = new Map([...level.mapsByName].filter(([, map]) => canHost(map, body)));
  }

  /** Whether its origins are a guess, for want of any spawn. */
  get isGuess(): boolean {
    return this.spawns.length === 0;
  }

  /** The severity of a place that this body misses, given what it would be for the hero from a known start. */
  grade(severity: Severity): Severity {
    if (!this.body.isHero) return 'info';
    if (!this.isGuess || severity === 'info') return severity;
    return Object.keys(this.body.shape).length > 0 ? 'warning' : 'info';
  }

  /** Where it sets out for a place on a map, in words. */
  originFor(map: LevelMap): string {
    if (this.maps.has(map) && !this.isGuess) return 'from the start';
    return Object.keys(map.spawns).length > 0 ? "from the map's spawns" : `from ${this.guessedOrigin}`;
  }

  /** A place and, since a map that could not be read is taken to lead wherever its entries do, those places. */
  protected arrivalsAt(place: Place): Place[] {
    const places = closureOf([place], ({ map }) => this.level.unread.get(map) ?? []);
    return [...places].filter(({ map }) => this.hosts.has(map));
  }

  /** The game's own code may put the hero on a map that no teleport leads to, so those are checked too. */
  protected otherMaps(): LevelMap[] {
    return [...this.hosts.values()].filter((map) => this.body.isHero && !this.maps.has(map));
  }

  /** The regions of a map that it could set off, and does not get to. One that also blocks is bumped into instead. */
  missedRegions({ layout }: LevelMap): Region[] {
    const { channel } = this.body;
    return [...layout.extents.keys()].filter(
      (region) =>
        !this.regions.has(region) &&
        region.surface.affects.includes(channel) &&
        !region.surface.blocks.includes(channel),
    );
  }
}

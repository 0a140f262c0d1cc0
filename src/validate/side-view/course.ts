import { nearestFit } from '../../collision/nearest-fit.js';
import { remember } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import type { Blueprint } from '../../world/level/blueprint.js';
import type { Place, Region } from '../../world/regions/region.js';
import type { Level, LevelBody, LevelMap } from '../level.js';
import { Traveller } from '../play/traveller.js';
import { Ground, type Ledge } from './ground.js';
import { Pilot, type Pose } from './pilot.js';
import { type Node, Search } from './search.js';

/** The search stops after this many ticks, and this many more for each mask pixel. A crowded level takes about one a pixel. */
const [BASE_TICKS, TICKS_A_PIXEL] = [5e6, 5];

/** Everywhere that a body with `platformer` can run, jump and climb to. */
export class Course extends Traveller {
  readonly isStarted: boolean;
  readonly isWhole: boolean;
  readonly maps: Set<LevelMap>;
  /** The first moment in each region and on each ledge that it gets to. */
  readonly regions: ReadonlyMap<Region, Pose>;
  readonly ledges: ReadonlyMap<Ledge, Pose>;
  protected readonly guessedOrigin: string = 'the longest stretch of ground';
  readonly pilot: Pilot;
  /** It goes on past what is reached, to learn what each missed ledge would open up. */
  readonly search: Search;
  /** Where it ends up at the start with no keys pressed, and all the nodes that it gets to from there. */
  readonly home: Set<Node>;
  readonly nodes: readonly Node[];
  /** The maps that it gets to and, for the hero, then the rest, each played from its own spawns. */
  readonly grounds: Map<LevelMap, Ground> = new Map();

  constructor(level: Level, body: LevelBody) {
    super(level, body);
    const hosts = [...this.hosts.values()];
    const pixels = hosts.reduce((sum, { mask: { grid } }) => sum + grid.width * grid.height, 0);
    this.pilot = new Pilot(level.blueprint as Blueprint, body.shape, this.hosts);
    this.search = new Search(this.pilot, (map) => this.groundOf(map), BASE_TICKS + TICKS_A_PIXEL * pixels);

    const origins = this.isGuess ? hosts.flatMap((map) => this.guessStart(map)) : this.spawns;
    const explore = (place: Place): Node[] => this.arrivalsAt(place).flatMap((at) => this.enter(at, true));
    this.home = new Set(origins.flatMap(explore));
    for (const { to } of this.pilot.regions.keys()) if (to && level.unread.has(to.map)) explore(to);
    for (const { to } of this.pilot.regions.keys()) if (to && this.hosts.has(to.map)) this.groundOf(to.map);
    const canStand = ({ map, x, y }: Place): boolean =>
      nearestFit(this.groundOf(map).map.mask, { ...body.shape, x, y }) !== null;
    this.isStarted = origins.some((origin) => this.arrivalsAt(origin).some(canStand));
    this.nodes = [...this.search.nodes];
    this.maps = new Set(this.grounds.keys());
    for (const map of this.otherMaps()) {
      const places = Object.values(map.spawns);
      for (const place of places.length > 0 ? places : this.guessStart(map)) this.enter(place, false);
    }
    this.isWhole = this.search.isWhole;
    this.ledges = new Map(this.search.ledges);
    this.regions = new Map(this.pilot.regions);
  }

  private enter(place: Place, changesMaps: boolean): Node[] {
    this.groundOf(place.map);
    return this.search.explore(place, changesMaps);
  }

  private guessStart(map: LevelMap): Place[] {
    const { ledges, figure } = this.groundOf(map.name);
    // The map's bottom edge is a floor too, but seldom the one that is meant.
    const isPainted = ({ y }: Point): boolean => y + figure.size.halfHeight < map.mask.height - map.mask.scale / 2;
    const painted = new Map(ledges.map((ledge) => [ledge, ledge.stands.filter(isPainted).length]));
    const [longest] = ledges.toSorted((a, b) => (painted.get(b) as number) - (painted.get(a) as number));
    if (!longest) return [];
    const { x, y } = longest.stands[longest.stands.length >> 1];
    return [{ map: map.name, x, y }];
  }

  groundOf(name: string): Ground {
    const map = this.hosts.get(name) as LevelMap;
    return remember(this.grounds, map, () => {
      this.level.onStep(`Playing ${name} as ${this.body.label}`);
      return new Ground(map, this.pilot);
    });
  }
}

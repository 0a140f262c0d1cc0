import type { Severity } from '../../core/findings.js';
import type { Point } from '../../core/shapes.js';
import { type Tuning, tune } from '../../platformer/tuning.js';
import type { Blueprint } from '../../world/level/blueprint.js';
import type { Place, Region } from '../../world/regions/region.js';
import { canHost, type Level, type LevelBody, type LevelMap } from '../level.js';
import { arrivalsAt, gradeFor, originsOf, type Traveller } from '../play/traveller.js';
import { type Grain, grainOf } from './grain.js';
import { Ground, type Ledge } from './ground.js';
import { Pilot, type Pose } from './pilot.js';
import { type Node, Search } from './search.js';

/** The search stops after this many ticks, and this many more for each mask pixel. A crowded level takes about one a pixel. */
const [BASE_TICKS, TICKS_A_PIXEL] = [5e6, 5];

/** Everywhere that one body with `platformer` can run, jump and climb to, with every lock open. */
export class Course implements Traveller {
  readonly tuning: Tuning;
  readonly grain: Grain;
  readonly pilot: Pilot;
  /** It goes on past what is reached, to learn what each missed ledge would open up. */
  readonly search: Search;
  readonly isStarted: boolean;
  readonly isGuess: boolean;
  readonly isWhole: boolean;
  /** Where it ends up at the start with no keys pressed, and all the nodes that it gets to from there. */
  readonly home: Set<Node>;
  readonly nodes: readonly Node[];
  readonly maps: Set<LevelMap>;
  /** Those maps and, for the hero, then the rest, each played from its own spawns. */
  readonly grounds: Map<LevelMap, Ground> = new Map();
  /** The first moment on each ledge and in each region that it gets to. */
  readonly ledges: ReadonlyMap<Ledge, Pose>;
  readonly regions: ReadonlyMap<Region, Pose>;
  private readonly hosts: Map<string, LevelMap>;

  constructor(
    private readonly level: Level,
    readonly body: LevelBody,
  ) {
    const { shape } = body;
    const hosts = level.maps.filter((map) => canHost(map, body));
    const pixels = hosts.reduce((sum, { mask: { grid } }) => sum + grid.width * grid.height, 0);
    this.hosts = new Map(hosts.map((map) => [map.name, map]));
    this.tuning = tune(shape.platformer);
    this.grain = grainOf(shape, this.tuning);
    this.pilot = new Pilot(level.blueprint as Blueprint, shape, new Set(this.hosts.keys()));
    const groundOf = (name: string): Ground => this.groundOf(this.hosts.get(name) as LevelMap);
    this.search = new Search(this.pilot, this.tuning, this.grain, groundOf, BASE_TICKS + TICKS_A_PIXEL * pixels);

    const spawns = originsOf(level);
    this.isGuess = spawns.length === 0;
    const origins = this.isGuess ? hosts.flatMap((map) => this.guessStart(map)) : spawns;
    const explore = (place: Place): Node[] =>
      arrivalsAt(level, place).flatMap((at) => (this.hosts.has(at.map) ? this.enter(at, true) : []));
    this.home = new Set(origins.flatMap(explore));
    for (const { to } of this.pilot.regions.keys()) if (to && level.unread.has(to.map)) explore(to);
    for (const { to } of this.pilot.regions.keys()) if (to && this.hosts.has(to.map)) groundOf(to.map);
    this.isStarted = this.grounds.size > 0 && origins.length > 0;
    this.nodes = [...this.search.nodes];
    this.maps = new Set(this.grounds.keys());

    // The game's own code may put the hero on a map that no teleport leads to.
    for (const map of body.isHero ? hosts : []) {
      if (this.maps.has(map)) continue;
      const places = Object.values(map.spawns);
      for (const place of places.length > 0 ? places : this.guessStart(map)) this.enter(place, false);
    }
    this.isWhole = this.search.isWhole;
    this.ledges = new Map(this.search.ledges);
    this.regions = new Map(this.pilot.regions);
  }

  grade(severity: Severity): Severity {
    return gradeFor(this, severity);
  }

  /** Where it sets out for a place on a map, in words. */
  originFor(map: LevelMap): string {
    if (this.maps.has(map) && !this.isGuess) return 'from the start';
    return Object.keys(map.spawns).length > 0 ? "from the map's spawns" : 'from the longest stretch of ground';
  }

  private enter(place: Place, changesMaps: boolean): Node[] {
    this.groundOf(this.hosts.get(place.map) as LevelMap);
    return this.search.explore(place, changesMaps);
  }

  private guessStart(map: LevelMap): Place[] {
    const { ledges, figure } = this.groundOf(map);
    // The map's bottom edge is a floor too, but seldom the one that is meant.
    const isPainted = ({ y }: Point): boolean => y + figure.size.halfHeight < map.mask.height - map.mask.scale / 2;
    const painted = new Map(ledges.map((ledge) => [ledge, ledge.stands.filter(isPainted).length]));
    const [longest] = ledges.toSorted((a, b) => (painted.get(b) as number) - (painted.get(a) as number));
    if (!longest) return [];
    const { x, y } = longest.stands[longest.stands.length >> 1];
    return [{ map: map.name, x, y }];
  }

  private groundOf(map: LevelMap): Ground {
    let ground = this.grounds.get(map);
    if (!ground) {
      this.level.onStep(`Playing ${map.name} as ${this.body.label}`);
      const isSwept = this.pilot.sweepTest(map.name);
      ground = new Ground(map, this.body.shape, this.tuning, this.grain, isSwept);
      this.grounds.set(map, ground);
    }
    return ground;
  }
}

const known = new WeakMap<Level, Course[]>();

/** A course for each kind of body with `platformer`, the hero's first. */
export function coursesOf(level: Level): Course[] {
  let courses = known.get(level);
  if (!courses) {
    const bodies = level.bodies.filter(({ shape }) => shape.platformer);
    const kinds = bodies.map(({ shape }) => JSON.stringify(shape));
    courses = bodies.filter((_, i) => kinds.indexOf(kinds[i]) === i).map((body) => new Course(level, body));
    known.set(level, courses);
  }
  return courses;
}

/** The hero's course, if the hero is a platformer. */
export function heroCourseOf(level: Level): Course | undefined {
  return level.bodies[0].shape.platformer && coursesOf(level)[0];
}

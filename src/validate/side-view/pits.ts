import { meets, scaled } from '../../core/rects.js';
import type { Region } from '../../world/regions/region.js';
import type { Level } from '../level.js';
import { type Report, regionName } from '../problem.js';
import { finishedCourses } from '../travellers.js';
import { placeName } from '../words.js';
import { findCircuits } from './circuits.js';
import type { Course } from './course.js';
import { type Ground, type Ledge, spanOf } from './ground.js';
import type { Node } from './search.js';
import { findShortfall, nearnessTo, type Shortfall } from './shortfall.js';
import { describeShortfall, fallsShort, ifCarried, ledgeSpot } from './wording.js';

/** Reports ground that a body can get to and never leave. A drop that cannot be climbed again is fine if play goes on. */
export function* pits(level: Level): Iterable<Report> {
  if (!level.start) return;
  for (const course of finishedCourses(level)) {
    for (const pit of findCircuits(course.nodes).filter((circuit) => isPit(course, circuit))) {
      const first = pit.find(({ pose }) => pose.state.stance !== 'air') as Node;
      const ground = course.groundOf(first.pose.map);
      const ledges = [...new Set(pit.flatMap(({ ledge }) => (ledge?.ground === ground ? ledge : [])))];
      const stands = ledges[0]?.stands ?? [first.pose];
      const spot = ledgeSpot(ground, stands[stands.length >> 1], ledges, ledges);
      const shortfall = bestEscape(course, ground, ledges);
      const goal = goalIn(course, ground, ledges);
      const ending = `the level ends ${goal ? `at the ${regionName(ground.map, goal)}` : 'there'}`;
      const message =
        `No way out was found for ${course.body.label} from the ground at ${placeName(spot)}, and no trap ends the wait. ` +
        `${shortfall ? `${describeShortfall(shortfall)} ` : ''}Add a step, a ladder, a teleport or a trap.` +
        ifCarried(false, 'dead-end', spot, ending);
      yield { severity: course.grade(goal ? 'info' : 'warning'), ...spot, message, shortfall };
    }
  }
}

function isPit({ home }: Course, circuit: readonly Node[]): boolean {
  const members = new Set(circuit);
  const isShut = (node: Node): boolean =>
    !node.hasWayOut && !home.has(node) && [...node.next].every((next) => members.has(next));
  return circuit.every(isShut) && circuit.some(({ pose }) => pose.state.stance !== 'air');
}

/** The nearest miss among the jumps to other ground that is reached. */
function bestEscape(course: Course, ground: Ground, ledges: readonly Ledge[]): Shortfall | undefined {
  const inside = new Set(ledges);
  return ground.ledges
    .filter(nearnessTo(ground, ledges))
    .filter((ledge) => course.ledges.has(ledge) && !inside.has(ledge))
    .map(({ stands }) => findShortfall(ground, stands, (ledge) => inside.has(ledge)))
    .filter(fallsShort)
    .sort((a, b) => a.distance - b.distance)[0];
}

/** A trigger with an entry may well be where the game ends the level. */
function goalIn(course: Course, ground: Ground, ledges: readonly Ledge[]): Region | undefined {
  const { layout, mask } = ground.map;
  const span = spanOf(ground, ledges);
  return [...layout.entries.keys()].find((region) => {
    const extent = layout.extents.get(region);
    return extent && region.kind === 'trigger' && course.regions.has(region) && meets(scaled(extent, mask.scale), span);
  });
}

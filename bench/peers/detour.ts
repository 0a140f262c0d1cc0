import type { Mask, Point } from 'maskmap';
import { Crowd, init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { check } from '../harness.js';

const PIXELS_PER_UNIT = 16;
/** Recast's voxels, in pixels. */
const CELL = 2;

export interface DetourCrowd {
  /** Sends every agent to a place. */
  aim(goal: Point): void;
  update(seconds: number): void;
  places(): Point[];
  destroy(): void;
}

/** Recast reads triangles, so each run of floor becomes a quad. */
function floorOf(mask: Mask): [number[], number[]] {
  const [positions, indices]: number[][] = [[], []];
  for (let y = 0; y < mask.height; y += CELL) {
    for (let x = 0, left = 0; x <= mask.width; x += CELL) {
      if (x < mask.width && mask.pickColor(x + 1, y + 1).kind === 'walkable') continue;
      if (x > left) {
        indices.push(...[0, 1, 2, 0, 2, 3].map((i) => positions.length / 3 + i));
        positions.push(...[left, 0, y, left, 0, y + CELL, x, 0, y + CELL, x, 0, y].map((at) => at / PIXELS_PER_UNIT));
      }
      left = x + CELL;
    }
  }
  return [positions, indices];
}

export async function detourCrowd(mask: Mask, starts: Point[], radius: number, speed: number): Promise<DetourCrowd> {
  await init();
  const toUnits = ({ x, y }: Point) => ({ x: x / PIXELS_PER_UNIT, y: 0, z: y / PIXELS_PER_UNIT });
  const config = { cs: CELL / PIXELS_PER_UNIT, ch: 0.2, walkableRadius: Math.ceil(radius / CELL) };
  const { navMesh } = generateSoloNavMesh(...floorOf(mask), config);
  check(navMesh !== undefined, 'Recast made no navmesh');
  const mesh = navMesh as NonNullable<typeof navMesh>;
  const size = radius / PIXELS_PER_UNIT;
  const crowd = new Crowd(mesh, { maxAgents: starts.length, maxAgentRadius: size });
  const maxSpeed = speed / PIXELS_PER_UNIT;
  const options = { radius: size, maxSpeed, maxAcceleration: 8 * maxSpeed, collisionQueryRange: 4 * size };
  const agents = starts.map((start) => crowd.addAgent(toUnits(start), options));
  const query = new NavMeshQuery(mesh);
  return {
    aim(goal) {
      // One look-up for all, which the wrapper's own method would repeat for each.
      const { nearestRef, nearestPoint } = query.findNearestPoly(toUnits(goal));
      for (const { agentIndex } of agents) {
        crowd.raw.requestMoveTarget(agentIndex, nearestRef, [nearestPoint.x, nearestPoint.y, nearestPoint.z]);
      }
    },
    update: (seconds) => crowd.update(seconds),
    places: () =>
      agents.map((agent) => agent.position()).map(({ x, z }) => ({ x: x * PIXELS_PER_UNIT, y: z * PIXELS_PER_UNIT })),
    destroy() {
      for (const owned of [crowd, query, mesh]) owned.destroy();
    },
  };
}

import { contours } from 'd3-contour';
import { createMask, type Point, traceWalls } from 'maskmap';
import simplify from 'simplify-js';
import { areaOf } from '../../test/support/polygons.js';
import { check, type Job, race } from '../harness.js';
import { WALL, words } from '../masks.js';

const ROUNDS = 3;

export const run: Job = async ({ scenes, report }) => {
  for await (const { name: input, pixels } of scenes()) {
    // A new mask for each round, so that no cache helps.
    const masks = Array.from({ length: ROUNDS }, () => createMask(pixels));
    const colors = words(pixels);
    const values = new Uint8Array(colors.length).map((_, i) => +(colors[i] === WALL));
    const tracer = contours().size([pixels.width, pixels.height]).smooth(false);
    const rings: Point[][][] = [];
    const traceOurs = (): void => {
      rings[0] = masks
        .splice(0, 1)
        .flatMap((mask) => traceWalls(mask).flatMap(({ points, holes }) => [points, ...holes]));
    };
    const traceTheirs = (): void => {
      const traced: number[][][] = tracer.contour(values, 0.5).coordinates.flat();
      rings[1] = traced.map((ring) =>
        simplify(
          ring.map(([x, y]) => ({ x, y })),
          1,
        ),
      );
    };
    const [ours, theirs] = await race([traceOurs, traceTheirs], ROUNDS);
    const [area, theirArea] = rings.map((found) => Math.abs(found.reduce((sum, ring) => sum + areaOf(ring), 0)));
    check(Math.abs(area / theirArea - 1) < 0.05, 'the rings hold different areas');
    const note = `${rings[0].flat().length} corners against ${rings[1].flat().length}`;
    report({ job: 'traceWalls', input, ours, peer: 'd3-contour, simplify-js', theirs, unit: 'ms', target: 2, note });
  }
};

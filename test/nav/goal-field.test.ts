import { describe, expect, it } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { planPath } from '../../src/nav/plan.js';
import { readGoalField } from '../../src/nav/search/goal-field.js';
import { seeded } from '../support/random.js';
import { blankMask } from '../world/support.js';

describe.each([{ radius: 5 }, { width: 8, height: 12 }])('a goal field for %o', (shape) => {
  it.each([1, 2, 3])('gives ways as cheap as A* does, whoever asked before (seed %i)', (seed) => {
    const random = seeded(seed);
    const mask = blankMask(20, 20, { zoom: 20 });
    const place = () => ({ x: random() * 400, y: random() * 400 });
    const surfaces = seed === 1 ? ['obstacle'] : ['obstacle', 'obstacle', 'obstacle', 'mud', 'trap', 'teleport'];
    for (let i = 0; i < 50; i++) mask.paint({ ...place(), radius: 5 + random() * 22 }, surfaces[i % surfaces.length]);
    const bodies = Array.from({ length: 60 }, () => ({ ...place(), ...shape })).filter((body) => fits(mask, body));
    for (const goal of [place(), place(), place()]) {
      const read = (on, body) => planPath(on, body, goal, { finder: readGoalField });
      const plans = bodies.map((body) => read(mask, body));
      for (const [i, body] of bodies.entries()) {
        const { status, cost } = planPath(mask, body, goal);
        expect(plans[i]).toMatchObject({ status, cost: expect.closeTo(cost, 2) });
      }
      const fresh = mask.clone();
      expect(bodies.toReversed().map((body) => read(fresh, body))).toEqual(plans.toReversed());
    }
  });
});

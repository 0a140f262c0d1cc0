import { quote } from '../../core/errors.js';
import { percent } from '../../core/percent.js';
import { isTrace } from '../../mask/coverage.js';
import type { Level } from '../level.js';
import type { Report } from '../problem.js';

/** Maps that load though nothing blocks. One whose colours look like misread walls has an error from the loader. */
export function* noWalls({ maps, findings }: Level): Iterable<Report> {
  for (const { name, file, mask, coverage } of maps) {
    if (findings.some(({ rule, map }) => rule === 'no-walls' && map === name)) continue;
    const blocked = coverage.reduce(
      (sum, { surface, fraction }) => sum + fraction * Math.sign(surface.blocks.length),
      0,
    );
    const suspect = coverage.find(
      ({ surface: { kind, color } }) => color && (blocked > 0 ? kind === 'trap' : kind !== 'walkable'),
    );
    if (blocked > 0 && !isTrace(blocked, suspect?.fraction ?? 0)) continue;
    const wall = mask.surfaces.find(({ blocks, color }) => blocks.includes('ground') && color);
    const sentences = [
      `${blocked > 0 ? `Only a trace (${percent(blocked)}) of` : 'Nothing on'} this map blocks anyone.`,
      suspect &&
        `${percent(suspect.fraction)} of it is ${suspect.surface.color}, which is read as ${quote(suspect.surface.name)}.`,
      `${wall ? `Paint walls in ${wall.color}, or say` : 'Say'} in the palette which colour is "obstacle".`,
    ];
    yield { severity: 'warning', file, map: name, message: sentences.filter(Boolean).join(' ') };
  }
}

import { scaled } from '../../core/rects.js';
import { formatColor } from '../../palette/color.js';
import type { LevelMap } from '../level.js';
import type { LevelProblem } from '../outcome.js';
import type { Mark, Marked } from './pin-layout.js';

export interface Pinned extends LevelProblem, Marked {
  /** Absent when it is on no map that could be read. */
  onMap?: LevelMap;
}

/** Numbers the findings, and says where a picture points for each. */
export function pinFindings(findings: readonly LevelProblem[]): Pinned[] {
  return findings.map((finding, i) => {
    const onMap = finding.level?.mapsByName.get(finding.map as string);
    return { ...finding, number: i + 1, onMap, marks: onMap ? marksOf(finding, onMap.mask.scale) : [] };
  });
}

function marksOf({ x, y, bounds, paint }: LevelProblem, scale: number): Mark[] {
  if (x === undefined || y === undefined) return [];
  if (!paint) return [{ x, y, bounds: bounds && scaled(bounds, scale) }];
  return paint().map((flaw) => ({
    x: (flaw.x + 0.5) * scale,
    y: (flaw.y + 0.5) * scale,
    bounds: scaled(flaw, scale),
    color: formatColor(flaw.color),
  }));
}

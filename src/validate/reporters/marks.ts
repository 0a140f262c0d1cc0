import type { Bounds } from '../../core/shapes.js';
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
  const toMap = ({ left, top, right, bottom }: Bounds): Bounds => ({
    left: left * scale,
    top: top * scale,
    right: right * scale,
    bottom: bottom * scale,
  });
  if (x === undefined || y === undefined) return [];
  if (!paint) return [{ x, y, bounds: bounds && toMap(bounds) }];
  return paint.map((flaw) => {
    return {
      x: (flaw.x + 0.5) * scale,
      y: (flaw.y + 0.5) * scale,
      bounds: toMap(flaw),
      color: formatColor(flaw.color),
    };
  });
}

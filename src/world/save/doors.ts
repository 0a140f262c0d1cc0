import type { Bounds } from '../../core/shapes.js';
import type { LiveMap } from '../world-map.js';
import type { SavedDoor } from './format.js';

/** Only the doors that are not as they start, so that a patch can still change how the others start. */
export function saveDoors({ mask: { doors } }: LiveMap): SavedDoor[] {
  return [...doors.toggled].sort().map((name) => {
    const [region] = doors.get(name);
    return { name, x: region.x + 0, y: region.y + 0, open: doors.isOpen(region) };
  });
}

/** Call it once the paint is back, with where that changed. Returns the names of the doors that are gone. */
export function restoreDoors(map: LiveMap, saved: readonly SavedDoor[], changes: readonly Bounds[]): string[] {
  const { doors, layout } = map.mask;
  const toggled = new Set<string>();
  const lost: string[] = [];
  for (const { name, x, y, open } of saved) {
    // A patch may have renamed it, or redrawn one that is named for its place.
    const door = doors.find(name) ?? doors.find(map.regionAt(x, y)?.name as string);
    if (!door) lost.push(name);
    else if (open !== layout.startsOpen(door[0])) toggled.add(door[0].name);
  }
  doors.reset(toggled, changes);
  return lost;
}

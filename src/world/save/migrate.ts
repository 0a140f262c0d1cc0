import { touching } from '../../collision/fits.js';
import { MAX_SIDE } from '../../core/limits.js';
import { fields, listOf, text, whole } from '../../core/schema.js';
import { hashText, mix } from '../../mask/codec/format.js';
import { OUTSIDE } from '../../palette/surface.js';
import type { Blueprint } from '../level/blueprint.js';
import { fingerprintOf, mixPixels } from './fingerprint.js';
import {
  checkFormat,
  commonFields,
  refusePaint,
  type SavedActor,
  type SavedMap,
  type SavedRegion,
  type Snapshot,
} from './format.js';
import type { PaintedArea } from './tiles.js';

interface Version1 extends Omit<Snapshot, 'maps'> {
  /** One hash of the whole level. */
  world: string;
  paint: PaintRuns[];
}

interface PaintRuns {
  map: string;
  surfaces: string[];
  /** Horizontal runs of changed mask pixels, in reading order, five numbers each: x, y, length, surface, region. */
  runs: number[];
}

/**
 * Version 1 lists neither its maps nor their scales, so today's level stands in for them. If the level's hash has
 * changed, any map may have.
 */
export function fromVersion1(stored: unknown, blueprint: Blueprint): Snapshot {
  const paintSchema = listOf(fields({ map: text, surfaces: listOf(text), runs: listOf(whole(-1)) }));
  checkFormat(fields({ ...commonFields(), world: text, paint: paintSchema }), stored);
  const { world, paint, ...snapshot } = stored as Version1;
  const { actors, regions } = snapshot;
  const isSame = world === hashLevel(blueprint);
  const maps = new Map<string, SavedMap>();
  for (const [name, map] of blueprint.maps) maps.set(name, { name, fingerprint: isSame ? fingerprintOf(map) : null });
  const suspects = isSame
    ? actors.filter((actor) => isNewlyBlocked(actor, blueprint))
    : [...actors, ...regions, ...paint, ...actors.flatMap(({ walk }) => walk?.goal ?? [])];
  for (const { map: name } of suspects) maps.set(name, { name, fingerprint: null });
  for (const runs of paint) {
    const { map, surfaces } = runs;
    const saved = maps.get(map);
    if (!saved || saved.paint) refusePaint(map);
    saved.paint = {
      scale: blueprint.maps.get(map)?.mask.scale ?? 1,
      surfaces,
      tiles: '',
      areas: areasOf(runs, regions),
    };
  }
  return { ...snapshot, maps: [...maps.values()] };
}

function areasOf({ map, surfaces, runs }: PaintRuns, regions: readonly SavedRegion[]): PaintedArea[] {
  const areas: PaintedArea[] = [];
  for (let i = 0, next = 0; i < runs.length; i += 5) {
    const [left, top, length, surface, number] = runs.slice(i, i + 5);
    const label = regions[number];
    const isInOrder = left >= 0 && length > 0 && left + length <= MAX_SIDE && top * MAX_SIDE + left >= next;
    const isLabelSound = number === -1 || (label?.map === map && label.surface === surfaces[surface]);
    if (!(isInOrder && isLabelSound && surface > OUTSIDE && surface < surfaces.length)) refusePaint(map);
    next = top * MAX_SIDE + left + length;
    areas.push({ left, top, right: left + length, bottom: top + 1, surface, label });
  }
  return areas;
}

/**
 * The hash leaves the palette out, so the one sign that a surface has become a wall is an actor in it. One that walks in
 * `obstacle` or off the map was put there.
 */
function isNewlyBlocked({ map, x, y, body }: SavedActor, { maps }: Blueprint): boolean {
  const mask = maps.get(map)?.mask;
  const { channel = 'ground' } = body;
  const wasWall = (name: string): boolean => name === 'outside' || (name === 'obstacle' && channel === 'ground');
  const under = mask ? touching(mask, { ...body, x, y }) : [];
  return under.some(({ name, blocks }) => blocks.includes(channel) && !wasWall(name));
}

function hashLevel({ maps }: Blueprint): string {
  let hash = 0;
  for (const [name, { mask, layout }] of [...maps].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const regions = [...new Set([...layout.entries.values()].map((entry) => entry.name))].sort();
    hash = mix(hash, hashText(JSON.stringify([name, mask.grid.width, mask.grid.height, mask.scale, regions])));
    hash = mixPixels(hash, mask);
  }
  return (hash >>> 0).toString(16);
}

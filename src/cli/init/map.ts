import { classifyMask } from '../../classify/create-mask.js';
import { throwErrors } from '../../core/errors.js';
import type { Pixels } from '../../core/shapes.js';
import { readHeader } from '../../load/header.js';
import type { LoadedImage } from '../../load/image.js';
import { readBytes } from '../../load/source.js';
import { findArt } from '../../validate/find-inputs.js';
import { findOpenSpawn } from '../../validate/play/find-spawn.js';
import { pixelSpot } from '../../validate/problem.js';
import { scaleToMatch } from '../../validate/rules/size-mismatch.js';
import { draftBlueprint, type MapBlueprint } from '../../world/level/blueprint.js';
import type { ActorBody, MapDefinition, RegionDefinition, WorldDefinition } from '../../world/level/definition.js';
import { pathFrom } from '../world-file.js';

/** What a map's entry lacks. */
export interface Survey {
  regions: Record<string, RegionDefinition>;
  /** Only for a map that has none, and where the hero fits. */
  spawns?: Record<string, number[]>;
  /** Whether any of the new regions is a teleport. */
  hasTeleports: boolean;
  /** What is wrong with each old entry that names no patch. */
  stale: string[];
}

/** A map of the world, with the path and the pixels of its mask. */
export interface PaintedMap {
  name: string;
  mask: string;
  pixels: LoadedImage;
}

/** A new map's files, and the scale that makes the mask cover the art. */
export async function describeFiles(
  mask: string,
  pixels: Pixels,
  worldFile: string,
  worldScale = 1,
): Promise<MapDefinition<string>> {
  const art = await findArt(mask);
  const scale = art && scaleToMatch(pixels, readHeader(await readBytes(art), art));
  return {
    image: art && pathFrom(worldFile, art),
    mask: pathFrom(worldFile, mask),
    scale: scale && scale !== worldScale ? scale : undefined,
  };
}

export function surveyMap(
  world: WorldDefinition<string>,
  { name, mask: file, pixels }: PaintedMap,
  hero: ActorBody,
): Survey {
  const entry = world.maps[name];
  const { palette = world.palette, scale = world.scale } = entry;
  const { mask, findings } = classifyMask(pixels, { palette, scale, file });
  throwErrors(findings);
  const { maps } = draftBlueprint({ maps: { [name]: entry } }, new Map([[name, { mask }]]), findings, file);
  throwErrors(findings.filter(({ rule }) => rule === 'too-large'));
  const map = maps.get(name) as MapBlueprint;
  const { layout } = map;

  const taken = new Set(Object.keys(entry.regions ?? {}));
  const counts = new Map<string, number>();
  const regions: Survey['regions'] = {};
  let hasTeleports = false;
  for (const [region, extent] of layout.extents) {
    if (layout.entries.has(region)) continue;
    const { name: surface } = region.surface;
    let count = (counts.get(surface) ?? 0) + 1;
    while (taken.has(`${surface}-${count}`)) count++;
    counts.set(surface, count);
    const { x, y } = pixelSpot({ name, mask }, extent.x, extent.y);
    regions[`${surface}-${count}`] = { at: [x, y] };
    hasTeleports ||= region.kind === 'teleport';
  }
  const spawn = Object.keys(entry.spawns ?? {}).length === 0 && findOpenSpawn(map, hero);
  const stale = findings.filter(({ rule }) => rule === 'region-missing').map(({ message }) => message);
  return { regions, spawns: spawn ? { start: [spawn.x, spawn.y] } : undefined, hasTeleports, stale };
}

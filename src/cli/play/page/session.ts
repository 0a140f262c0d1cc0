import type { OverlaidMap } from '../../../canvas/overlay.js';
import { STRAY } from '../../../classify/flaws.js';
import { colorAt, colorsOf, type Raster } from '../../../classify/raster.js';
import { middleOf } from '../../../core/rects.js';
import type { Pixels, Point } from '../../../core/shapes.js';
import { classifyFile } from '../../../load/load-mask.js';
import { inspectWorld } from '../../../load/load-world.js';
import { countSurfaces } from '../../../mask/coverage.js';
import type { Grid } from '../../../mask/grid.js';
import { formatColor, TRANSPARENT } from '../../../palette/color.js';
import { findOpenSpawn } from '../../../validate/play/find-spawn.js';
import type { Blueprint, MapBlueprint } from '../../../world/level/blueprint.js';
import type { ActorBody, WorldDefinition } from '../../../world/level/definition.js';
import type { Place } from '../../../world/regions/region.js';
import { World } from '../../../world/world.js';
import type { WorldMap } from '../../../world/world-map.js';

/** One save of the level, loaded. */
export interface Session {
  world: World;
  blueprint: Blueprint;
  /** By map. */
  art: Map<string, ImageBitmap>;
  /** Clear but for unknown colours and specks, for the maps that have any. */
  wrongPaint: Map<string, Pixels>;
  /** Those maps, less the regions on wrong paint, whose names would pass it off as what it is read as. */
  overlaid: Map<string, OverlaidMap>;
  bodies: Map<string, ActorBody>;
  /** The names that its regions' `when` use. */
  conditions: string[];
  /** What the browser could not show. */
  errors: string[];
}

/** Unlike a game, it loads a level that has an unknown colour or a broken link. */
export async function loadSession(
  definition: WorldDefinition<string>,
  isOpen: (condition: string) => boolean,
): Promise<Session> {
  const wrongPaint: Session['wrongPaint'] = new Map();
  const { blueprint, findings } = await inspectWorld(definition, {
    async readMask(source, options) {
      const read = await classifyFile(source, options);
      const wrong = wrongPaintOf(read.pixels, read.findFlaws());
      if (wrong) wrongPaint.set(options.map, wrong);
      return read;
    },
  });
  if (blueprint?.maps.size !== Object.keys(definition.maps).length)
    throw new Error(findings.find(({ map }) => !blueprint?.maps.has(map ?? ''))?.message);
  const conditions = [...new Set(blueprint.locks.flatMap(({ when }) => when ?? []))];
  const world = new World(blueprint, {
    conditions: Object.fromEntries(conditions.map((name) => [name, () => isOpen(name)])),
  });
  const errors: string[] = [];
  const art: Session['art'] = new Map();
  const overlaid: Session['overlaid'] = new Map();
  for (const map of Object.values(world.maps)) {
    const { name, mask, image } = map;
    const regions = Object.entries(map.regions).filter(([, at]) => !wrongPaintAt(wrongPaint, map, at));
    if (wrongPaint.has(name)) overlaid.set(name, { name, mask, regions: Object.fromEntries(regions) });
    try {
      if (image) art.set(name, await createImageBitmap(await (await fetch(image)).blob()));
    } catch {
      errors.push(`The browser cannot show the art of ${name}. Save it again.`);
    }
  }
  return { world, blueprint, art, wrongPaint, overlaid, bodies: bodiesOf(definition), conditions, errors };
}

function wrongPaintOf(painted: Raster, flaws: Grid): Pixels | undefined {
  if (!countSurfaces(flaws).slice(STRAY).some(Boolean)) return undefined;
  const { width, height } = painted;
  const colors = colorsOf(painted).map((color, i) =>
    flaws.inside(i % width, (i / width) | 0) < STRAY ? TRANSPARENT : color,
  );
  return { width, height, data: new Uint8Array(colors.buffer) };
}

/** The colour that is painted at a place, if the palette lacks it. */
export function wrongPaintAt(
  wrongPaint: Session['wrongPaint'],
  { name, mask }: WorldMap,
  { x, y }: Point,
): string | undefined {
  const pixels = wrongPaint.get(name);
  if (!pixels || !(x >= 0 && y >= 0 && x < mask.width && y < mask.height)) return undefined;
  const color = colorAt(pixels, Math.floor(x / mask.scale), Math.floor(y / mask.scale));
  return color ? formatColor(color) : undefined;
}

/** A map's first spawn, or else an open place on it. */
export function entranceOf({ blueprint }: Session, name: string, body: ActorBody): Place {
  const map = blueprint.maps.get(name) as MapBlueprint;
  const { x, y } = Object.values(map.spawns)[0] ?? findOpenSpawn(map, body) ?? middleOf(map.mask);
  return { map: name, x, y };
}

/** The world's own bodies, then a few to try that it lacks. */
function bodiesOf(definition: WorldDefinition<string>): Session['bodies'] {
  const bodies = new Map<string, ActorBody>(Object.entries(definition.bodies ?? {}));
  const shapes = [...bodies.values()];
  const [first = { radius: 8 }] = shapes;
  if (bodies.size === 0) bodies.set('hero', first);
  if (!bodies.has('flyer') && !shapes.some(({ channel }) => channel === 'air')) {
    bodies.set('flyer', { ...first, channel: 'air', platformer: undefined });
  }
  if (!bodies.has('point')) bodies.set('point', {});
  return bodies;
}

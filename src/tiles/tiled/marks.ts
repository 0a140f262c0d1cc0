import { quote } from '../../core/errors.js';
import type { Mask } from '../../mask/mask.js';
import { type Extent, findPatches, measureRuns } from '../../mask/patches.js';
import type { Surface } from '../../palette/surface.js';
import type { RegionDefinition } from '../../world/level/definition.js';
import { MIN_REPEAT } from '../../world/level/schema.js';
import { formsRegions } from '../../world/regions/region.js';
import type { RunVisitor } from '../stamper.js';
import { type Collision, type Figure, scan } from './collision.js';
import { COUNT, isTrue } from './fields.js';
import type { TiledObject } from './objects.js';

export type Warn = (message: string) => void;
type Objects = Collision<string>['objects'];

export interface Marks {
  spawns: Record<string, [x: number, y: number]>;
  regions: Record<string, RegionDefinition<Record<string, unknown>>>;
}

/** Named points become spawns; objects of a teleport, trap, trigger or door surface become regions. */
export function readMarks({ mask, objects }: Collision<string>, warn: Warn): Marks {
  const spawns = new Map<string, [number, number]>();
  const spawnsById = new Map<number, string>();
  const nameSpawn = namer(warn);
  for (const { object, layer, surface } of objects) {
    const { fields, name, position, shape } = object;
    if (shape?.points.length !== 0 || fields.has('text')) continue;
    if (name) {
      const unique = nameSpawn(object, name);
      spawns.set(unique, [tidy(position.x + layer.offset.x), tidy(position.y + layer.offset.y)]);
      spawnsById.set(fields.number('id', 0, COUNT), unique);
    }
    if (surface && (!name || formsRegions(mask.surfaces[surface]))) {
      warn(
        `${fields.where} has no size, so it puts no ${quote(mask.surfaces[surface].name)} on the mask. Draw a shape.`,
      );
    }
  }

  const nameRegion = namer(warn);
  const regions = locateRegions(mask, objects, warn).map(({ object, surface, place }) => {
    const name = nameRegion(object, object.name || `${surface.name}-${object.fields.number('id', 0, COUNT)}`);
    const isOpen = surface.kind === 'door' && isTrue(object.properties.get('open'));
    return [name, { ...place, ...readBehaviour(object, spawnsById), ...(isOpen && { open: true }) }];
  });
  return { spawns: Object.fromEntries(spawns), regions: Object.fromEntries(regions) };
}

function tidy(coordinate: number): number {
  return Math.round(coordinate * 1e6) / 1e6 + 0;
}

/** Gives a function that numbers the second and later objects of one name. */
function namer(warn: Warn): (object: TiledObject, name: string) => string {
  const counts = new Map<string, number>();
  return (object, name) => {
    let [unique, count] = [name, counts.get(name) ?? 1];
    while (counts.has(unique)) unique = `${name}-${++count}`;
    counts.set(unique, 1).set(name, count);
    if (count === 2 && object.name) warn(`${object.fields.where} shares its name, so it becomes ${quote(unique)}.`);
    return unique;
  };
}

interface Located {
  object: TiledObject;
  surface: Surface;
  place: Pick<RegionDefinition, 'at' | 'rect'>;
}

/** An object that is a whole patch names it with `at`. One that touches its like, or is cut up, needs a `rect`. */
function locateRegions(mask: Mask, objects: Objects, warn: Warn): Located[] {
  const sensed = mask.lookup.map((surface) => Number(formsRegions(surface)));
  const triggers = objects
    .map(({ object, figures }) => ({ object, figures: figures.filter(({ surface }) => sensed[surface]) }))
    .filter(({ figures }) => figures.length > 0);
  if (triggers.length === 0) return [];
  const patches = findPatches(mask.grid, sensed);
  const extents = patches.list();
  const claims = new Map<number, number>();
  const measured = triggers.flatMap(({ object, figures }) => {
    const met = new Set<number>();
    const extent = measureVisible(mask, figures, (x, y) => met.add(patches.indexAt(x, y)));
    for (const patch of met) claims.set(patch, (claims.get(patch) ?? 0) + 1);
    if (!extent)
      warn(
        `${object.fields.where} is off the map or wholly covered by other surfaces, so it makes no region. Move it.`,
      );
    return extent ? [{ object, extent, met }] : [];
  });
  return measured.map(({ object, extent, met }) => {
    const [patch] = met;
    const { left, top, right, bottom, x, y } = extent;
    const isAlone = met.size === 1 && claims.get(patch) === 1 && extents[patch].pixels === extent.pixels;
    const place = isAlone ? { at: [x, y] } : { rect: { left, top, width: right - left, height: bottom - top } };
    return { object, surface: mask.pickColor(x, y), place };
  });
}

/** Measures the pixels of some figures that nothing has covered since. */
function measureVisible({ grid }: Mask, figures: Figure[], onRun: (x: number, y: number) => void): Extent | undefined {
  const clip = { left: 0, top: 0, right: grid.width, bottom: grid.height };
  const runs: [y: number, left: number, right: number][] = [];
  const addVisible: RunVisitor = (y, left, right, surface) => {
    for (let x = left, start = left; x <= right; x++) {
      if (x < right && grid.inside(x, y) === surface) continue;
      if (x > start) runs.push([y, start, x]);
      start = x + 1;
    }
  };
  for (const figure of figures) scan(figure, clip, addVisible);
  runs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  for (const [y, left] of runs) onRun(left, y);
  const extents = measureRuns<null>((visit) => {
    // Figures may overlap, and each pixel counts once.
    let [row, reached] = [-1, 0];
    for (const [y, left, right] of runs) {
      if (y !== row) [row, reached] = [y, 0];
      if (right > reached) visit(null, y, Math.max(left, reached), right);
      reached = Math.max(reached, right);
    }
  });
  return extents.get(null);
}

function readBehaviour({ fields, properties }: TiledObject, spawnsById: Map<number, string>): RegionDefinition {
  const data = new Map(properties);
  const take = (key: string): string | undefined => {
    const value = data.get(key);
    data.delete(key);
    // An unset reference to an object is 0.
    if (value === undefined || value === '' || value === 0) return undefined;
    if (typeof value === 'string') return value.trim();
    if (key === 'to' && spawnsById.has(value as number)) return spawnsById.get(value as number);
    const expected = key === 'to' ? 'text such as "cave/entrance", or a named point' : 'the name of a condition';
    throw fields.refuse(`its property "${key}" is ${quote(value)}. Make it ${expected}.`);
  };
  const [to, when, repeat] = [take('to'), take('when'), data.get('repeat')];
  return {
    ...(to && { to }),
    ...(when && { when }),
    ...(typeof repeat === 'number' && repeat >= MIN_REPEAT && { repeat }),
    ...(data.size > 0 && { data: Object.fromEntries(data) }),
  };
}

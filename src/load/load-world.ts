import type { ClassifyOptions } from '../classify/create-mask.js';
import { invalidArgument } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { fieldName, isRecord } from '../core/schema.js';
import type { Mask } from '../mask/mask.js';
import { compilePalette } from '../palette/compile.js';
import type { DefaultPalette, SurfaceName } from '../palette/palette.js';
import type { ActorData } from '../world/actors/actor.js';
import { type Blueprint, draftBlueprint, throwUnlessWaived, toFindings } from '../world/level/blueprint.js';
import type { MapDefinition, WorldDefinition } from '../world/level/definition.js';
import { checkDefinition } from '../world/level/schema.js';
import type { RegionData } from '../world/regions/region.js';
import { World, type WorldOptions } from '../world/world.js';
import { parseJson } from './json.js';
import { classifyFile } from './load-mask.js';
import { describeSource, isAddress, type Resolving, readText, resolveSource, type Source } from './source.js';

/** Decoded images are large, so only this many are held at a time. */
const PARALLEL_MASKS = 4;

export interface LoadWorldOptions<Data extends object = RegionData, Own extends object = ActorData>
  extends WorldOptions<Data, Own>,
    Resolving {}

/** Picks up the names in a palette. */
interface Named<Name extends string> {
  palette?: { readonly [Key in Name]?: unknown };
}

export interface InspectOptions extends Resolving {
  readMask?: (
    source: Source,
    options: ClassifyOptions & { file: string; map: string },
  ) => Promise<{ mask: Mask; findings: Finding[] }>;
}

export interface Inspection {
  /** Undefined, as `blueprint` is, when the findings say that the file is not a world. */
  definition?: WorldDefinition;
  blueprint?: Blueprint;
  findings: Finding[];
}

/** Reads a world file, or the object that it would hold, and the masks that it names. */
export async function loadWorld<
  Data extends object = RegionData,
  Own extends object = ActorData,
  Name extends string = string,
>(
  source:
    | Source
    | (WorldDefinition<string | Mask<Name>, NoInfer<Data>> & Named<Name> & { maps: Record<string, Named<Name>> }),
  options?: LoadWorldOptions<Data, Own>,
): Promise<World<Data, Own, Name | SurfaceName<DefaultPalette>>> {
  const { definition, blueprint, findings } = await inspectWorld(source, { resolve: options?.resolve });
  throwUnlessWaived(findings, definition?.rules);
  return new World(blueprint as Blueprint, options);
}

/** Reads as much of a world as can be read. It throws only when the world file itself cannot be fetched. */
export async function inspectWorld(source: Source | object, options: InspectOptions = {}): Promise<Inspection> {
  const base = isRecord(source) ? undefined : (source as Source);
  const file = isRecord(source) ? undefined : describeSource(source as Source);
  const text = isRecord(source) ? '' : await readText(source as Source);
  let findings: Finding[];
  let value: unknown;
  try {
    value = file === undefined ? source : parseJson(text, file);
    findings = checkDefinition(value, file);
  } catch (error) {
    findings = toFindings(error, { file });
  }
  if (findings.length > 0) return { findings };

  const definition = value as WorldDefinition;
  const { resolve, readMask = classifyFile } = options;
  if (resolve !== undefined && typeof resolve !== 'function') throw invalidArgument('resolve', resolve, 'a function');
  const locate = async (path: string): Promise<Source | undefined> =>
    resolve ? resolve(path.replaceAll('\\', '/')) : resolveSource(path, base);
  const assets = new Map<string, { mask: Mask; image?: string }>();

  const loadMap = async (map: string, entry: MapDefinition): Promise<Finding[]> => {
    const { mask, palette = definition.palette, scale = definition.scale } = entry;
    const art = entry.image && (await locate(entry.image));
    const image = isAddress(art) ? String(art) : entry.image;
    if (typeof mask !== 'string') {
      assets.set(map, { mask, image });
      return [];
    }
    const located = await locate(mask);
    try {
      if (!located) throw invalidArgument(`resolve(${JSON.stringify(mask)})`, located, 'back a path, URL or bytes');
      compilePalette(palette, fieldName(entry.palette ? ['maps', map, 'palette'] : ['palette']));
      const name = describeSource(typeof located === 'string' ? located : mask);
      const read = await readMask(located, { palette, scale, file: name, map });
      assets.set(map, { mask: read.mask, image });
      return read.findings.map((finding) => ({ ...finding, map }));
    } catch (error) {
      return toFindings(error, { file, map });
    }
  };
  const maps = Object.entries(definition.maps);
  for (let first = 0; first < maps.length; first += PARALLEL_MASKS) {
    const batch = maps.slice(first, first + PARALLEL_MASKS).map(([map, entry]) => loadMap(map, entry));
    for (const finding of (await Promise.all(batch)).flat()) findings.push(finding);
  }
  return { definition, blueprint: draftBlueprint(definition, assets, findings, file), findings };
}

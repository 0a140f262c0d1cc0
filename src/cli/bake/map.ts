import { classifyMask } from '../../classify/create-mask.js';
import { blockedFraction } from '../../classify/misread-walls.js';
import { loadPixels } from '../../load/image.js';
import { resolveSource } from '../../load/source.js';
import { coverageOf, TRACE } from '../../mask/coverage.js';
import { compilePalette } from '../../palette/compile.js';
import { defaultPalette, type Palette } from '../../palette/palette.js';
import { readMapText, within } from '../../tiles/files.js';
import { assembleTileArray } from '../../tiles/load-tile-map.js';
import { hasWalls } from '../../tiles/stamper.js';
import type { TileMap } from '../../tiles/tile-map.js';
import { parseDocument } from '../../tiles/tiled/assets.js';
import { assembleTiledMap, type TiledOptions } from '../../tiles/tiled/load-tiled-map.js';
import type { MapDefinition } from '../../world/level/definition.js';
import { encodeArt, encodeMaskImage } from './images.js';

export interface BakedMap {
  /** What the world file says of it. */
  entry: MapDefinition<string>;
  /** The default palette, where the mask has so few walls that it would not load unless a palette is named. */
  neededPalette?: Palette;
  /** By name. */
  files: Map<string, Uint8Array>;
  /** The paths of everything that it was made from. */
  inputs: string[];
  width: number;
  height: number;
  tileSize: number;
  warnings: string[];
}

interface Read extends Pick<MapDefinition, 'spawns' | 'regions' | 'palette'> {
  map: TileMap;
  hasArt: boolean;
  warnings: string[];
}

export const filesOf = (name: string): [image: string, mask: string] => [`${name}.png`, `${name}.mask.png`];

/** Reads a Tiled map or a tile-array file, and encodes its art and its mask. */
export async function bakeMap(path: string, name: string, options: TiledOptions): Promise<BakedMap> {
  const inputs = [path];
  const resolve = (relative: string): string => inputs[inputs.push(resolveSource(relative, path)) - 1];
  const { map, hasArt, warnings, spawns, regions, palette } = await readMap(path, { ...options, resolve });
  const [image, mask] = filesOf(name);
  const colors = compilePalette(palette ?? options.palette);
  const coverage = coverageOf(map.mask);
  const present = coverage.map(({ surface }) => colors.indexOf(surface.name));
  const [maskBytes, artBytes] = await Promise.all([
    encodeMaskImage(map.mask, colors, present),
    hasArt && encodeArt(map),
  ]);
  const files = new Map([[mask, maskBytes]]);
  if (artBytes) files.set(image, artBytes);
  const entry = { image: hasArt ? image : undefined, mask, palette, spawns, regions };
  const { width, height } = map;
  const tileSize = Math.min(map.tileWidth, map.tileHeight);
  // Most maps have walls enough to skip the decoding.
  const isAtRisk = !(palette ?? options.palette) && blockedFraction(coverage) < TRACE;
  const isMisread = isAtRisk && classifyMask(await loadPixels(maskBytes)).findings.length > 0;
  const neededPalette = isMisread ? defaultPalette : undefined;
  return { entry, neededPalette, files, inputs, width, height, tileSize, warnings };
}

async function readMap(path: string, options: TiledOptions): Promise<Read> {
  const document = parseDocument(await readMapText(path), path);
  const { values } = document;
  if (document.has('tileWidth') || (Array.isArray(values.tiles) && Array.isArray(values.tiles[0]))) {
    const map = await within(path, () => assembleTileArray({ palette: options.palette, ...values }, path, options));
    const warnings = hasWalls(map.mask) ? [] : [`${path} has no collision. Give it "surfaces" or a "mask" tileset.`];
    const { spawns, regions } = values as Partial<Read>;
    return { map, hasArt: document.has('image'), warnings, spawns, regions, palette: values.palette as Palette };
  }
  const map = await assembleTiledMap(document, path, options);
  const { spawns, regions, origin } = map;
  const warnings = [...map.warnings];
  if (origin.x !== 0 || origin.y !== 0) {
    warnings.push(`${path} does not start at Tiled's 0, 0, which lies at ${origin.x}, ${origin.y} in what is baked.`);
  }
  return { map, hasArt: true, warnings, spawns, regions };
}

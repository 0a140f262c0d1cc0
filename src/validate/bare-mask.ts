import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parsePaletteFlag } from '../classify/palette-flag.js';
import { isRecord } from '../core/schema.js';
import { parseJson } from '../load/json.js';
import { readText } from '../load/source.js';
import { compilePalette } from '../palette/compile.js';
import type { Palette } from '../palette/palette.js';
import type { ActorBody, WorldDefinition } from '../world/level/definition.js';

/** What stands in for a world file when a mask comes alone. */
export interface MaskSettings {
  /** A palette, or what `--palette` takes: the path of a JSON or world file, JSON, or `name=colour+colour/…`. */
  palette?: Palette | string;
  /** The hero's radius. Without it, the hero is a point. */
  radius?: number;
  /** The path of the map's art. */
  image?: string;
  scale?: number;
  /** The hero runs and jumps. Without `radius`, it is a box of 12×20. */
  sideView?: boolean;
}

/** The radius of a hero that a command has to make up. */
export const DEFAULT_RADIUS = 8;

/** The controller's defaults, spelt out so that a new world file shows what to tune. */
export const SIDE_VIEW: ActorBody = { platformer: { speed: 120, jump: 60, gravity: 900 } };

/** The hero that the settings describe, if they do. */
export function heroFor({ radius, sideView }: MaskSettings): ActorBody | undefined {
  const circle = radius === undefined ? undefined : { radius };
  return sideView ? { ...(circle ?? { width: 12, height: 20 }), ...SIDE_VIEW } : circle;
}

/** Words that mark a file as a mask, at the end of its name. */
export const MASK_SUFFIX = /[\s._-]*(?:mask|hitmap|collisions?(?:[\s._-]?map)?)$/i;

export function isWorldFile(path: string): boolean {
  return /\.json[c5]?$/i.test(path);
}

export function stemOf(path: string): string {
  return basename(path).replace(/\.[^.]*$/, '');
}

/** `village` for `village.mask.png`, and for `village/mask.png`. */
export function mapNameOf(maskPath: string): string {
  return stemOf(maskPath).replace(MASK_SUFFIX, '') || basename(resolve(maskPath, '..')) || 'map';
}

/** A world of one map and no spawns, whose paths are relative to the working directory. */
export async function bareWorld(mask: string, settings: MaskSettings): Promise<WorldDefinition<string>> {
  const { image, scale } = settings;
  const hero = heroFor(settings);
  return {
    palette: await readPalette(settings.palette),
    bodies: hero ? { hero } : {},
    maps: { [mapNameOf(mask)]: { mask, image, scale } },
  };
}

/** The file that a `palette` setting names, unless it is the palette itself. */
export function paletteFileOf(given: MaskSettings['palette']): string | undefined {
  if (typeof given !== 'string' || given.trimStart().startsWith('{')) return undefined;
  return parsePaletteFlag(given) && !existsSync(given) ? undefined : given;
}

/** Throws unless the palette is sound. Undefined stands for the default one. */
export async function readPalette(given: MaskSettings['palette']): Promise<Palette | undefined> {
  const file = paletteFileOf(given);
  let value: unknown = given;
  if (file !== undefined) value = parseJson(await readText(file), file);
  else if (typeof given === 'string') value = parsePaletteFlag(given) ?? parseJson(given, '--palette');
  const holdsObjects = (part: unknown): boolean => isRecord(part) && !('color' in part || 'kind' in part);
  if (isRecord(value) && (holdsObjects(value.maps) || holdsObjects(value.palette))) value = value.palette;
  compilePalette(value, file === undefined ? 'palette' : `${file}: palette`);
  return value as Palette | undefined;
}

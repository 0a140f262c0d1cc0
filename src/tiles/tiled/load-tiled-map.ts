import { quote } from '../../core/errors.js';
import { isRecord } from '../../core/schema.js';
import type { Point } from '../../core/shapes.js';
import { describeSource, type Resolving, type Source } from '../../load/source.js';
import { compilePalette } from '../../palette/compile.js';
import type { DefaultPalette, Palette, SurfaceName } from '../../palette/palette.js';
import { readMapText } from '../files.js';
import { drawPicture } from '../picture.js';
import { hasWalls } from '../stamper.js';
import type { TileMap } from '../tile-map.js';
import { prepareArt } from './art.js';
import { Assets, parseDocument, requireType } from './assets.js';
import { buildCollision } from './collision.js';
import { type ConventionOptions, Conventions } from './conventions.js';
import { Fields } from './fields.js';
import { type Marks, readMarks, type Warn } from './marks.js';
import { readScene, type Scene } from './scene.js';

export interface TiledOptions<P extends Palette = Palette>
  extends ConventionOptions<NoInfer<SurfaceName<P>>>,
    Resolving {
  /** The whole palette. The default is `defaultPalette`. */
  palette?: P;
}

/** A Tiled map. `mask`, `spawns` and `regions` are as a map of a world takes them. */
export interface TiledMap<Name extends string = string> extends TileMap<Name>, Readonly<Marks> {
  /** Where Tiled's 0, 0 lies, in map pixels. */
  readonly origin: Point;
  /** What was left out or renamed, and why. */
  readonly warnings: readonly string[];
}

/** Reads a Tiled map, as TMX, JSON or the object that its JSON holds, with its tilesets, templates and images. */
export async function loadTiledMap<P extends Palette = DefaultPalette>(
  source: Source | object,
  options?: TiledOptions<P>,
): Promise<TiledMap<SurfaceName<P>>> {
  if (isRecord(source)) return assembleTiledMap(new Fields(source, 'The map'), undefined, { ...options });
  const file = source as Source;
  return assembleTiledMap(parseDocument(await readMapText(file), describeSource(file)), file, { ...options });
}

export async function assembleTiledMap<Name extends string>(
  document: Fields,
  file: Source | undefined,
  options: TiledOptions,
): Promise<TiledMap<Name>> {
  const palette = compilePalette(options.palette);
  const conventions = new Conventions(palette, options);
  const assets = new Assets(file, options);
  const scene = await readScene(requireType(document, 'map'), assets);
  const forEachTile = prepareArt(scene, assets);
  const collision = buildCollision<Name>(scene, palette, conventions, assets);

  const warnings: string[] = [];
  const warn: Warn = (message) => warnings.push(message);
  if (!hasWalls(collision.mask)) {
    const fix = 'Give tiles collision shapes or a "collides" property, or add a layer named "collision"';
    warn(`${scene.file} has no collision: nothing in it blocks. ${fix}.`);
  }
  for (const word of conventions.unmatched(scene.layers)) {
    warn(
      `${scene.file} has no layer, object, class or property ${quote(word)}, so the option that names it changes nothing.`,
    );
  }
  warnOfOmissions(scene, warn);
  const map: TiledMap<Name> = {
    width: scene.width,
    height: scene.height,
    tileWidth: scene.layout.tileWidth,
    tileHeight: scene.layout.tileHeight,
    origin: scene.origin,
    mask: collision.mask,
    ...readMarks(collision, warn),
    warnings,
    tile: (gid) => (Number.isInteger(gid) && scene.lookup(gid)?.art) || null,
    forEachTile,
    picture: () => drawPicture(map),
  };
  return map;
}

function warnOfOmissions({ layers }: Scene, warn: Warn): void {
  for (const { fields, objects, isVisible } of layers) {
    if (!isVisible) continue;
    const mode = fields.text('mode', '') || 'normal';
    if (mode !== 'normal') warn(`${fields.where} has the blend mode ${quote(mode)}, and is drawn without it.`);
    for (const object of objects) {
      if (!(object.fields.has('text') && object.fields.flag('visible', true))) continue;
      warn(`${object.fields.where} is text, which is left out of the picture. Draw it in the game.`);
    }
  }
}

import { quote } from '../../core/errors.js';
import { anyObject, listOf, oneOf, openFields, text } from '../../core/schema.js';
import { OUTSIDE, type SurfaceTable } from '../../palette/surface.js';
import { checkOptions } from '../files.js';
import { surfaceOnMap } from '../stamper.js';
import { isTrue } from './fields.js';
import type { Layer } from './layers.js';
import type { Labels } from './properties.js';

export interface ConventionOptions<Name extends string = string> {
  /** Surfaces for your own words: a class, the name of a layer or an object, or the name of a property that is true. */
  surfaces?: Readonly<Record<string, Name>>;
  /** Layers and classes that leave the mask alone and make no spawns or regions. */
  ignore?: readonly string[];
  /** The surface of the cells that no tile layer fills. The default is open ground. */
  empty?: Name;
  /**
   * What a tile with no collision shapes fills in a layer named for collision: its `drawn` pixels, or its `whole`
   * rectangle. The default, `auto`, keeps the shape of filled slopes and part blocks, and takes the rest whole.
   */
  tileShapes?: TileShapes;
}

export type TileShapes = 'auto' | 'drawn' | 'whole';

const fold = (word: string): string => word.trim().toLowerCase();

/** Tells which surface the labels in a map stand for. Surfaces are palette indices; words match in any case. */
export class Conventions {
  readonly empty?: number;
  private readonly tileShapes: TileShapes;
  private readonly byClass: Map<string, number>;
  private readonly custom: Map<string, number>;
  private readonly ignored: Set<string>;

  constructor(
    private readonly palette: SurfaceTable,
    options: ConventionOptions,
  ) {
    const schema = {
      surfaces: { ...anyObject, expected: 'an object such as { wall: "obstacle" }' },
      ignore: { ...listOf(text), expected: 'an array of layer names and classes' },
      tileShapes: oneOf(['auto', 'drawn', 'whole']),
    };
    checkOptions('options', openFields({}, schema), options);
    const { surfaces = {}, ignore = [], empty, tileShapes = 'auto' } = options;
    this.tileShapes = tileShapes;
    this.byClass = new Map(palette.listed.slice(1).map(({ name }) => [fold(name), palette.indexOf(name)]));
    this.custom = new Map(
      Object.entries(surfaces).map(([word, name]) => [fold(word), surfaceOnMap(palette, quote(word), name)]),
    );
    this.ignored = new Set(ignore.map(fold));
    if (empty !== undefined) this.empty = surfaceOnMap(palette, 'empty', empty);
  }

  /** What collision is made of. */
  get wall(): number {
    const { surfaces } = this.palette;
    const first = surfaces.findIndex(
      ({ kind, blocks }, index) => index !== OUTSIDE && blocks.includes('ground') && !/door|platform/.test(kind),
    );
    return this.byClass.get('obstacle') ?? (first > 0 ? first : this.palette.indexOf('obstacle'));
  }

  /** The words in the options that stand nowhere in a map, and so are likely mistyped. */
  unmatched(layers: readonly Layer[]): string[] {
    const words = new Set([...this.custom.keys(), ...this.ignored]);
    for (const { lineage, grid, objects } of words.size > 0 ? layers : []) {
      const tiles = [...(grid?.used.values() ?? []), ...objects.flatMap(({ placed }) => placed ?? [])];
      for (const { name = '', className, properties } of [
        ...lineage,
        ...objects,
        ...tiles.flatMap(({ tile }) => [tile, ...tile.shapes]),
      ]) {
        for (const word of [className, ...properties.keys()]) words.delete(fold(word));
        if (!this.ignored.has(fold(name))) words.delete(fold(name));
      }
      for (const { name } of lineage) words.delete(fold(name));
    }
    return [...words];
  }

  ignores({ className }: Labels): boolean {
    return this.ignored.has(fold(className));
  }

  ignoresLayer({ lineage }: Layer): boolean {
    return lineage.some((layer) => this.ignores(layer) || this.ignored.has(fold(layer.name)));
  }

  /** The surface that a class or one of the user's own words names. */
  named({ name = '', className, properties }: Labels): number | undefined {
    const byClass = this.custom.get(fold(className)) ?? this.byClass.get(fold(className));
    if (byClass !== undefined) return byClass;
    for (const [key, value] of properties)
      if (this.custom.has(fold(key)) && isTrue(value)) return this.custom.get(fold(key));
    return name ? this.custom.get(fold(name)) : undefined;
  }

  /** Only a layer named for collision is drawn as collision. On others, a solid tile's picture is just art. */
  tileShapesOn({ lineage }: Layer): TileShapes {
    return lineage.some(isNamedForCollision) ? this.tileShapes : 'whole';
  }

  /** Gives the surface of any tile or object on a layer. A named surface wins over plain collision. */
  on({ lineage }: Layer): (labels: Labels) => number | undefined {
    const ofLayer = lineage.map((layer) => this.named(layer)).find(Boolean);
    const isSolid = lineage.some((layer) => collides(layer) || isNamedForCollision(layer));
    return (labels) =>
      this.named(labels) ??
      ofLayer ??
      (isSolid || collides(labels) || isCollision(labels.className) ? this.wall : undefined);
  }
}

function isCollision(word: string): boolean {
  return /^collisions?$/.test(fold(word));
}

function isNamedForCollision({ name = '', className }: Labels): boolean {
  return isCollision(name) || isCollision(className);
}

function collides({ properties }: Labels): boolean {
  return [...properties].some(([name, value]) => /^(?:collides|solid)$/.test(fold(name)) && isTrue(value));
}

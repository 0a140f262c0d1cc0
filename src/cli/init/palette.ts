import { classifyMask } from '../../classify/create-mask.js';
import { freeName } from '../../core/collections.js';
import type { LoadedImage } from '../../load/image.js';
import { formatColor, type Rgba } from '../../palette/color.js';
import { defaultPalette, type Palette, type SurfaceDefinition } from '../../palette/palette.js';
import type { Surface } from '../../palette/surface.js';
import { colorName, MAX_COLORS, suggestedBy, unknownColors } from './colors.js';
import type { Paint, Painting } from './paints.js';
import { fractionOf, isCustomary } from './reading.js';

/** A colour that covers more of the floor than this is ground, and no marker. */
const MAX_MARKED = 0.15;
/** A colour with more patches than this is no teleport. */
const MAX_DOORS = 24;

/** A surface to be. */
type Meaning = Pick<Surface, 'name' | 'kind'> & Partial<Pick<Surface, 'blocks'>>;
type Surfaces = Record<string, string | SurfaceDefinition>;

/** A palette with a surface for each paint. Undefined when the default one reads them the same way. */
export function toPalette(pixels: LoadedImage, painting: Painting, walls: ReadonlySet<Paint>): Palette | undefined {
  const { paints } = painting;
  const customary = isCustomary(painting);
  const floor = 1 - fractionOf(walls);
  const meaningOf = (paint: Paint): Meaning => {
    const { suggests, byDefault, fraction, patches, span } = paint;
    const plain: Meaning = walls.has(paint)
      ? { name: 'obstacle', kind: 'obstacle' }
      : { name: 'walkable', kind: 'walkable' };
    if (!suggests || suggests.blocks.includes('ground') !== walls.has(paint)) return plain;
    if (walls.has(paint)) return suggests;
    const isWide = fraction > floor * MAX_MARKED || (!byDefault && span > 0.5);
    const isScattered = suggests.kind === 'teleport' && patches > MAX_DOORS;
    // On a mask that follows the default palette, it takes more to overrule it.
    const isGround = customary && byDefault ? isWide && isScattered : isWide || isScattered;
    return isGround ? plain : suggests;
  };
  const meanings = paints.map(meaningOf);
  const isDefault = paints.every(({ byDefault }, i) => byDefault?.name === meanings[i].name);
  // A mask with no walls may load only when its palette is spelt out.
  if (isDefault)
    return classifyMask(pixels).findings.length > 0 ? { ...defaultPalette, ...newSurfaces(pixels) } : undefined;

  const palette: Surfaces = {};
  for (const [i, { color }] of paints.entries()) addSurface(palette, color, meanings[i]);
  return { ...palette, ...newSurfaces(pixels, palette) };
}

/** A surface, under a name that the palette lacks, for each colour of the mask that it does not know. */
export function newSurfaces(pixels: LoadedImage, palette: Palette = defaultPalette): Palette {
  const added: Surfaces = {};
  for (const color of unknownColors(pixels, palette).slice(0, MAX_COLORS)) {
    addSurface(added, color, suggestedBy(color) ?? { name: colorName(color), kind: 'walkable' }, palette);
  }
  return added;
}

/** The first surface with a meaning takes its name. Later ones are named for their colour. */
function addSurface(surfaces: Surfaces, paint: Rgba | undefined, meaning: Meaning, taken: Palette = {}): void {
  const color = paint === undefined ? 'other' : formatColor(paint);
  const own = paint === undefined ? 'art' : colorName(paint);
  const isTaken = (name: string): boolean => Object.hasOwn(surfaces, name) || Object.hasOwn(taken, name);
  const name = isTaken(meaning.name) ? freeName(own, isTaken) : meaning.name;
  const blocks = meaning.name.endsWith('-barrier') ? { blocks: meaning.blocks } : {};
  surfaces[name] = Object.hasOwn(defaultPalette, name) ? color : { color, kind: meaning.kind, ...blocks };
}

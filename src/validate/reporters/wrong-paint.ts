import { createLabeller, MATCHED } from '../../classify/labels.js';
import { colorAt, type Raster } from '../../classify/raster.js';
import type { Point } from '../../core/shapes.js';
import { loadPixels } from '../../load/image.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT } from '../../mask/grid.js';
import { GridBuilder } from '../../mask/grid-builder.js';
import { type Extent, findPatches, type Patches } from '../../mask/patches.js';
import { colorDistance, type Rgba } from '../../palette/color.js';
import type { Level, LevelMap } from '../level.js';

// What a pixel is, as far as its colour goes.
const [CLEAN, UNKNOWN, STRAY, SOFT] = [0, 1, 2, 3];

/** The pixels of a mask that are not what they are read as. A loaded mask has forgotten them, so this reads it again. */
export class WrongPaint {
  private readonly verdicts: Uint8Array;
  private readonly unknown: Map<Rgba, Extent[]> = new Map();
  private patches?: Patches;

  private constructor(
    readonly pixels: Raster,
    { palette, absorbed }: LevelMap,
    samples: readonly Point[],
  ) {
    const { width, height, lossy } = pixels;
    const verdicts = new Uint8Array(width * height);
    this.verdicts = verdicts;
    for (const [spots, verdict] of [[absorbed.softPixels, SOFT] as const, [absorbed.strayPixels, STRAY] as const]) {
      for (let i = 0; i < spots.size; i++) verdicts[spots.y(i) * width + spots.x(i)] = verdict;
    }
    for (const { x, y } of samples) this.unknown.set(colorAt(pixels, x, y), []);
    if (samples.length === 0) return;
    const labelOf = createLabeller(palette.swatches, lossy);
    this.patches = patchesWhere(pixels, (x, y) => {
      const color = colorAt(pixels, x, y);
      if (verdicts[y * width + x] !== CLEAN || (labelOf(color) & MATCHED && !this.unknown.has(color))) return false;
      verdicts[y * width + x] = UNKNOWN;
      return true;
    });
    for (const patch of this.patches.list()) this.unknown.get(this.nearestUnknown(patch))?.push(patch);
  }

  /** Undefined for a mask with no unknown colour and no speck. Soft edges count only if asked for. */
  static async of(level: Level, map: LevelMap, withSoftEdges: boolean): Promise<WrongPaint | undefined> {
    const { absorbed, file, mask, name } = map;
    const samples = level.findings
      .filter((finding) => finding.rule === 'unknown-color' && finding.map === name)
      .map(({ x = 0, y = 0 }) => ({ x: Math.round(x / mask.scale), y: Math.round(y / mask.scale) }));
    if (samples.length === 0 && absorbed.specks.length === 0 && !(withSoftEdges && absorbed.softEdges))
      return undefined;
    return new WrongPaint(await loadPixels(file, { allowRgb: true }), map, samples);
  }

  /** The colour of a whole mask pixel that is in an unknown patch or a speck. */
  wrongAt(x: number, y: number): Rgba | undefined {
    const verdict = this.verdictAt(x, y);
    return verdict === UNKNOWN || verdict === STRAY ? colorAt(this.pixels, x, y) : undefined;
  }

  /** The same for soft edges too. */
  offPaletteAt(x: number, y: number): Rgba | undefined {
    return this.verdictAt(x, y) === CLEAN ? undefined : colorAt(this.pixels, x, y);
  }

  /** Every patch of the unknown colour at a whole mask pixel, starting with the one that holds it. */
  patchesLike(pixel: Point): Extent[] {
    const { patches } = this;
    const own = patches?.indexAt(pixel.x, pixel.y) ?? -1;
    const alike = this.unknown.get(this.nearestUnknown(pixel)) ?? [];
    const first = alike.find(({ x, y }) => patches?.indexAt(x, y) === own);
    // Where two unknown colours touch they make one patch, which is listed under only one of them.
    const speck = { ...pixel, left: pixel.x, top: pixel.y, right: pixel.x + 1, bottom: pixel.y + 1, pixels: 1 };
    return [first ? { ...first, ...pixel } : speck, ...alike.filter((patch) => patch !== first)];
  }

  private verdictAt(x: number, y: number): number {
    const { width, height } = this.pixels;
    return x >= 0 && y >= 0 && x < width && y < height ? this.verdicts[y * width + x] : CLEAN;
  }

  private nearestUnknown({ x, y }: Point): Rgba {
    const own = colorAt(this.pixels, x, y);
    let [nearest, least] = [own, Infinity];
    for (const color of this.unknown.keys()) {
      const distance = colorDistance(color, own);
      if (distance < least) [nearest, least] = [color, distance];
    }
    return nearest;
  }
}

function patchesWhere({ width, height }: Raster, isIn: (x: number, y: number) => boolean): Patches {
  const builder = new GridBuilder(width, height, 2);
  const block = new Uint8Array(BLOCK_AREA);
  for (let row = 0; row < builder.rows; row++) {
    for (let column = 0; column < builder.columns; column++) {
      for (let i = 0; i < BLOCK_AREA; i++) {
        const x = (column << BLOCK_SHIFT) + (i & BLOCK_MASK);
        const y = (row << BLOCK_SHIFT) + (i >> BLOCK_SHIFT);
        block[i] = x < width && y < height && isIn(x, y) ? 1 : 0;
      }
      builder.setBlock(column, row, block);
    }
  }
  return findPatches(builder.finish(), [0, 1]);
}

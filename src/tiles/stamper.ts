import { withCapacity } from '../core/arrays.js';
import { remember } from '../core/collections.js';
import { invalidArgument, MaskmapError } from '../core/errors.js';
import { countSurfaces, leastCover } from '../mask/coverage.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, Grid, indexInBlock } from '../mask/grid.js';
import { Mask } from '../mask/mask.js';
import { OUTSIDE, type SurfaceTable } from '../palette/surface.js';

export type RunVisitor = (y: number, left: number, right: number, surface: number) => void;

/** What one tile puts on a mask. */
export class Stamp {
  /** Its pieces, by where in a block it is put. */
  readonly cuts: Piece[][] = [];

  /** `forEachRun` gives its pixels, in whole steps from where it is put. */
  constructor(readonly forEachRun: (visit: RunVisitor) => void) {}
}

/** The part of a stamp that falls in one block. */
interface Piece {
  column: number;
  row: number;
  /** 0 where the stamp leaves the mask as it is. */
  pixels: Uint8Array;
  /** What it turns each pattern into. */
  results: Map<number, number>;
}

/** Beyond this many patterns the map has proved too varied to share them, and blocks are changed in place. */
const MAX_SHARED_PATTERNS = 65_536;

/** The index of the surface that lies where nothing else does. */
export function floorOf({ surfaces }: SurfaceTable): number {
  const floors = surfaces.filter(({ kind, name }) => kind === 'walkable' && name !== 'outside');
  if (floors.length > 0) return surfaces.indexOf(floors.find(({ name }) => name === 'walkable') ?? floors[0]);
  throw new MaskmapError('invalid-palette', 'The palette has no surface for open ground. Add "walkable" to it.');
}

/** The index of the surface that the option `field` names. */
export function surfaceOnMap(palette: SurfaceTable, field: string, name: string): number {
  if (palette.indexOf(name) !== OUTSIDE) return palette.indexOf(name);
  throw invalidArgument(field, name, 'a surface that can lie on the map');
}

export function hasWalls(mask: Mask): boolean {
  const { grid, palette } = mask;
  const stops = Uint8Array.from(palette.surfaces, ({ blocks }) => +(blocks.length > 0));
  return leastCover(grid, stops) > 0 || countSurfaces(grid).some((count, surface) => count > 0 && stops[surface]);
}

/**
 * Assembles a mask from stamps. A block is the number of its pattern of pixels, and each piece of a stamp remembers what
 * it made of a pattern, so a tile that has been seen in the same surroundings costs a lookup for each block.
 */
export class Stamper {
  private readonly grid: Grid;
  private readonly patternOf: Int32Array;
  /** 1 for a block whose pattern is its own. */
  private readonly isOwn: Uint8Array;
  /** It opens with one flat pattern for each surface. */
  private patterns: Uint8Array;
  private patternCount: number;
  private readonly isWall: Uint8Array;
  /** A trap, a trigger or a barrier to birds that is drawn loosely over a wall must not open it. */
  private readonly sparesWalls: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
    private readonly palette: SurfaceTable,
    background: number,
  ) {
    const { surfaces } = palette;
    this.grid = new Grid(width, height, surfaces.length);
    this.patternOf = new Int32Array(this.grid.columns * this.grid.rows).fill(background);
    this.isOwn = new Uint8Array(this.patternOf.length);
    this.patternCount = surfaces.length;
    this.patterns = new Uint8Array(surfaces.length * BLOCK_AREA).map((_, i) => i / BLOCK_AREA);
    this.isWall = palette.blockers('ground');
    this.sparesWalls = this.isWall.map((isWall, i) => +(!isWall && !/walkable|teleport/.test(surfaces[i].kind)));
  }

  /** `x` and `y` are whole, and may be off the map. */
  stamp(stamp: Stamp, x: number, y: number): void {
    const { columns, rows } = this.grid;
    const phase = indexInBlock(x, y);
    stamp.cuts[phase] ??= cut(stamp, x & BLOCK_MASK, y & BLOCK_MASK);
    for (const piece of stamp.cuts[phase]) {
      const column = (x >> BLOCK_SHIFT) + piece.column;
      const row = (y >> BLOCK_SHIFT) + piece.row;
      if (column < 0 || row < 0 || column >= columns || row >= rows) continue;
      const block = row * columns + column;
      this.patternOf[block] = piece.results.get(this.patternOf[block]) ?? this.merge(block, piece);
    }
  }

  /** Sets a run of pixels that lies on the map. */
  fill(y: number, left: number, right: number, surface: number): void {
    for (let x = left; x < right; x = (x | BLOCK_MASK) + 1) {
      const block = (y >> BLOCK_SHIFT) * this.grid.columns + (x >> BLOCK_SHIFT);
      if (this.patternOf[block] === surface) continue;
      const start = this.own(block) * BLOCK_AREA + indexInBlock(x, y);
      const end = start + Math.min(right, (x | BLOCK_MASK) + 1) - x;
      for (let i = start; i < end; i++) this.put(i, surface);
    }
  }

  finish<Name extends string>(): Mask<Name> {
    const { grid, patternOf } = this;
    const { columns, surfaceCount } = grid;
    const firstBlocks = new Int32Array(this.patternCount).fill(-1);
    for (let row = 0, block = 0; row < grid.rows; row++) {
      for (let column = 0; column < columns; column++, block++) {
        const pattern = patternOf[block];
        const first = firstBlocks[pattern];
        // A block that hangs over the edge gets padded, so it cannot be shared.
        const isWhole = (column + 1) * BLOCK_SIZE <= this.width && (row + 1) * BLOCK_SIZE <= this.height;
        if (pattern < surfaceCount) grid.setUniform(block, pattern);
        else if (isWhole && first >= 0) grid.repeatBlock(block, first);
        else grid.writeBlock(column, row, this.patterns.slice(pattern * BLOCK_AREA, (pattern + 1) * BLOCK_AREA));
        if (isWhole) firstBlocks[pattern] = block;
      }
    }
    return new Mask(grid.seal(), this.palette, 1);
  }

  private put(at: number, surface: number): void {
    if (!(this.sparesWalls[surface] && this.isWall[this.patterns[at]])) this.patterns[at] = surface;
  }

  /** The pattern of a block with a piece laid over it. */
  private merge(block: number, { pixels, results }: Piece): number {
    const before = this.patternOf[block];
    const isShared = !this.isOwn[block] && this.patternCount < MAX_SHARED_PATTERNS;
    let after = isShared ? this.copy(before) : this.own(block);
    const start = after * BLOCK_AREA;
    let isFlat = true;
    for (let i = 0; i < BLOCK_AREA; i++) {
      if (pixels[i]) this.put(start + i, pixels[i]);
      isFlat &&= this.patterns[start + i] === this.patterns[start];
    }
    if (!isShared) return after;
    if (isFlat) {
      after = this.patterns[start];
      this.patternCount--;
    }
    results.set(before, after);
    return after;
  }

  private own(block: number): number {
    if (!this.isOwn[block]) this.patternOf[block] = this.copy(this.patternOf[block]);
    this.isOwn[block] = 1;
    return this.patternOf[block];
  }

  private copy(pattern: number): number {
    this.patterns = withCapacity(this.patterns, (this.patternCount + 1) * BLOCK_AREA);
    this.patterns.copyWithin(this.patternCount * BLOCK_AREA, pattern * BLOCK_AREA, (pattern + 1) * BLOCK_AREA);
    return this.patternCount++;
  }
}

function cut(stamp: Stamp, shiftX: number, shiftY: number): Piece[] {
  const pieces = new Map<number, Piece>();
  stamp.forEachRun((y, left, right, surface) => {
    const row = (y + shiftY) >> BLOCK_SHIFT;
    const line = ((y + shiftY) & BLOCK_MASK) << BLOCK_SHIFT;
    for (let x = left + shiftX; x < right + shiftX; x = (x | BLOCK_MASK) + 1) {
      const column = x >> BLOCK_SHIFT;
      const blank = (): Piece => ({ column, row, pixels: new Uint8Array(BLOCK_AREA), results: new Map() });
      const end = Math.min(BLOCK_SIZE, right + shiftX - column * BLOCK_SIZE);
      remember(pieces, row * 65_536 + column, blank).pixels.fill(surface, line + (x & BLOCK_MASK), line + end);
    }
  });
  return [...pieces.values()];
}

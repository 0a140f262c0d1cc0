import type { Pixels, Point } from 'maskmap';
import { FLOOR, TRAP, WALL, words } from '../masks.js';

// What a game would write for itself on `getImageData`, written to be fast.

export class ByHand {
  private readonly data: Uint8Array | Uint8ClampedArray;
  private readonly width: number;
  private readonly height: number;
  private readonly names = new Map([
    [FLOOR & 0xffffff, 'walkable'],
    [WALL & 0xffffff, 'obstacle'],
    [TRAP & 0xffffff, 'trap'],
  ]);

  constructor({ data, width, height }: Pixels) {
    this.data = data;
    this.width = width;
    this.height = height;
  }

  pickColor(x: number, y: number): string | undefined {
    const { data, width } = this;
    if (x < 0 || y < 0 || x >= width || y >= this.height) return 'outside';
    const i = ((y | 0) * width + (x | 0)) * 4;
    return this.names.get(data[i] | (data[i + 1] << 8) | (data[i + 2] << 16));
  }

  isWall(x: number, y: number): boolean {
    const { data, width } = this;
    if (x < 0 || y < 0 || x >= width || y >= this.height) return true;
    const i = ((y | 0) * width + (x | 0)) * 4;
    return data[i] === 0 && data[i + 1] === 0 && data[i + 2] === 0;
  }

  /** One axis at a time, in steps of at most 1 px, testing `probes` (x, y pairs about the centre) after each. */
  move(body: Point, probes: Float64Array, dx: number, dy: number): void {
    for (let steps = Math.ceil(Math.abs(dx)), i = 0; i < steps; i++) {
      if (this.hits(body.x + dx / steps, body.y, probes)) break;
      body.x += dx / steps;
    }
    for (let steps = Math.ceil(Math.abs(dy)), i = 0; i < steps; i++) {
      if (this.hits(body.x, body.y + dy / steps, probes)) break;
      body.y += dy / steps;
    }
  }

  /** The distance to the first wall, in 1 px steps, or -1. */
  raycast(from: Point, to: Point): number {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.sqrt(dx * dx + dy * dy);
    const [stepX, stepY] = [dx / length, dy / length];
    for (let along = 0; along <= length; along++) {
      if (this.isWall(from.x + stepX * along, from.y + stepY * along)) return along;
    }
    return -1;
  }

  private hits(x: number, y: number, probes: Float64Array): boolean {
    for (let i = 0; i < probes.length; i += 2) if (this.isWall(x + probes[i], y + probes[i + 1])) return true;
    return false;
  }
}

/** The same with the image boiled down to a byte a pixel when it is loaded. */
export class ByteMap {
  private readonly names = ['walkable', 'obstacle', 'trap'];
  private readonly bytes: Uint8Array;
  private readonly width: number;
  private readonly height: number;

  constructor(pixels: Pixels) {
    const colors = words(pixels);
    this.bytes = new Uint8Array(colors.length).map((_, i) => (colors[i] === FLOOR ? 0 : colors[i] === WALL ? 1 : 2));
    this.width = pixels.width;
    this.height = pixels.height;
  }

  pickColor(x: number, y: number): string {
    const { width } = this;
    if (x < 0 || y < 0 || x >= width || y >= this.height) return 'outside';
    return this.names[this.bytes[(y | 0) * width + (x | 0)]];
  }
}

/** Eight probes round a circle, or on a box's corners and sides. */
export function eightProbes(half: number, isCircle: boolean): Float64Array {
  const corner = isCircle ? half * Math.SQRT1_2 : half;
  return Float64Array.from([-1, 1].flatMap((a) => [a * half, 0, 0, a * half, a * corner, corner, a * corner, -corner]));
}

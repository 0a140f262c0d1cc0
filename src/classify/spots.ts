import { withCapacity } from '../core/arrays.js';

/** A list of pixels that grows as needed. */
export class Spots {
  size = 0;
  /** Each is x + y × 65536. */
  private packed = new Int32Array(16);

  add(x: number, y: number): void {
    if (this.size === this.packed.length) this.packed = withCapacity(this.packed, this.size + 1);
    this.packed[this.size++] = x | (y << 16);
  }

  /** Makes this pixel the only one. */
  restart(x: number, y: number): void {
    this.size = 0;
    this.add(x, y);
  }

  x(index: number): number {
    return this.packed[index] & 65535;
  }

  y(index: number): number {
    return this.packed[index] >> 16;
  }
}

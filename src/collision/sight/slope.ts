import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import type { Outline } from '../outline.js';
import { CHUNK_SHIFT } from '../window.js';

const TO_CHUNK = CHUNK_SHIFT + 1;

/** The wall as it was drawn, at a place on a pixel's edge: the chord of the outline that lies over the stairs there. */
export class Slope {
  /** The place, in mask pixels, and the way that the ray came. Set these before `find`. */
  x: number = UNSET;
  y: number = UNSET;
  dx: number = UNSET;
  dy: number = UNSET;
  /** Before `find`, any vector out of the pixel's face. After it, a unit vector out of the chord, or else as it was. */
  normalX: number = UNSET;
  normalY: number = UNSET;
  /** How far under the chord the place is. */
  private depth: number = UNSET;

  /** Takes the outermost chord that faces the ray, as a body would meet it. False if there is none. */
  find(outline: Outline): boolean {
    const { x, y } = this;
    return this.findAt(outline, (Math.floor(x) + Math.ceil(x)) | 0, (Math.floor(y) + Math.ceil(y)) | 0);
  }

  /** `find`, given twice the place, made odd unless it is whole. That compares with corners as the place itself does. */
  findAt(outline: Outline, twiceX: number, twiceY: number): boolean {
    const { x, y, dx, dy, normalX: faceX, normalY: faceY } = this;
    const start = outline.listAt(twiceX >> TO_CHUNK, twiceY >> TO_CHUNK);
    const { pool } = outline;
    let deepest = -1;
    for (let i = start + 1, end = i + pool[start]; i < end; i += 4) {
      const ax = pool[i];
      const ay = pool[i + 1];
      const bx = pool[i + 2];
      const by = pool[i + 3];
      const inX = Math.imul(twiceX - 2 * ax, 2 * bx - twiceX);
      if ((inX | Math.imul(twiceY - 2 * ay, 2 * by - twiceY)) < 0) continue;
      const outX = by - ay;
      const outY = ax - bx;
      if (outX === 0 || outY === 0 || outX * faceX + outY * faceY <= 0 || outX * dx + outY * dy >= 0) continue;
      const under = (ax - x) * outX + (ay - y) * outY;
      if (under < -1e-6 || under >= Math.abs(outX) + Math.abs(outY)) continue;
      const perLength = 1 / Math.sqrt(outX * outX + outY * outY);
      if (under * perLength <= deepest) continue;
      deepest = under * perLength;
      this.normalX = outX * perLength;
      this.normalY = outY * perLength;
    }
    this.depth = deepest;
    return deepest > -1;
  }

  /** How far under the line of the chord that was found another place is. */
  depthOf({ x, y }: Point): number {
    return this.depth + (this.x - x) * this.normalX + (this.y - y) * this.normalY;
  }
}

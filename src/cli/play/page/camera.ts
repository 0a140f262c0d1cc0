import { clamp } from '../../../core/clamp.js';
import type { Size } from '../../../core/rects.js';
import type { Bounds, Point } from '../../../core/shapes.js';

const MAX_ZOOM = 32;
/** The closest that it goes to a finding by itself. */
const CLOSE_ZOOM = 6;

/** Keeps the hero, or a place that is being looked at, in the middle of the canvas, as far as the map's edges allow. */
export class Camera {
  /** CSS pixels to a map pixel. */
  zoom = 1;
  private chosenZoom?: number;
  /** Stands in for `chosenZoom` during a close look. */
  private closeZoom?: number;
  private left = 0;
  private top = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  zoomBy(factor: number): void {
    if (this.closeZoom === undefined) this.chosenZoom = this.zoom * factor;
    else this.closeZoom = this.zoom * factor;
  }

  /** Zooms to show these bounds with space round them, or a single place from close by. */
  closeIn({ left, top, right, bottom }: Bounds = { left: 0, top: 0, right: 0, bottom: 0 }): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.closeZoom = Math.min(CLOSE_ZOOM, clientWidth / (right - left) / 1.5, clientHeight / (bottom - top) / 1.5);
  }

  backOut(): void {
    this.closeZoom = undefined;
  }

  /** Sizes the canvas to its box, clears it and sets the transform. A small map is enlarged to fill the box. */
  follow(context: CanvasRenderingContext2D, target: Point, map: Size): void {
    const { canvas } = this;
    const { clientWidth, clientHeight } = canvas;
    const whole = Math.min(clientWidth / map.width, clientHeight / map.height);
    this.zoom = Math.max(
      Math.min(1, whole),
      Math.min(MAX_ZOOM, this.closeZoom ?? this.chosenZoom ?? Math.max(1, whole)),
    );
    const start = (centre: number, shown: number, size: number): number =>
      shown >= size ? (size - shown) / 2 : clamp(centre - shown / 2, 0, size - shown);
    this.left = start(target.x, clientWidth / this.zoom, map.width);
    this.top = start(target.y, clientHeight / this.zoom, map.height);

    const [width, height] = [clientWidth, clientHeight].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = this.zoom * devicePixelRatio;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, -Math.round(this.left * scale), -Math.round(this.top * scale));
    context.imageSmoothingEnabled = scale < 2;
  }

  toMap({ offsetX, offsetY }: MouseEvent): Point {
    return { x: this.left + offsetX / this.zoom, y: this.top + offsetY / this.zoom };
  }
}

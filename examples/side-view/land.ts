import type { Mask, PaintShape } from 'maskmap';

/** A level's mask and its art, which lose the same pixels to a blast. */
export class Land {
  readonly canvas: OffscreenCanvas;
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly whole: Mask;

  constructor(
    readonly mask: Mask,
    art: HTMLImageElement,
  ) {
    this.whole = mask.clone();
    this.canvas = new OffscreenCanvas(art.width, art.height);
    this.context = this.canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    this.context.drawImage(art, 0, 0);
  }

  /** Only earth gives way. The mask's scale is 1, so its pixels and the art's pair up. */
  blast(crater: PaintShape): void {
    const area = this.mask.paint(crater, 'walkable', { only: ['earth'] });
    if (!area) return;
    const [now, before] = [this.mask.read(area).data, this.whole.read(area).data];
    const art = this.context.getImageData(area.left, area.top, area.width, area.height);
    for (let i = 0; i < now.length; i++) if (now[i] !== before[i]) art.data[i * 4 + 3] = 0;
    this.context.putImageData(art, area.left, area.top);
  }
}

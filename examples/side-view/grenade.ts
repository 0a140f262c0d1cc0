import { type Mask, move, type Point } from 'maskmap';

export const BLAST_RADIUS = 30;
/** Seconds before the blast, and of the flash after it. */
const FUSE = 1.6;
const FLASH = 0.3;
const GRAVITY = 700;
/** What a bounce leaves of the speed into the ground, and what a second of rolling takes of the rest. */
const BOUNCE = 0.55;
const FRICTION = 5;

/** A bare body: it needs no actor, since it should spring no traps. */
export class Grenade {
  readonly radius = 4;
  x: number;
  y: number;
  private fuse = FUSE;

  constructor(
    from: Point,
    private speedX: number,
    private speedY: number,
  ) {
    this.x = from.x;
    this.y = from.y;
  }

  get isSpent(): boolean {
    return this.fuse < -FLASH;
  }

  /** Returns whether it has just gone off. */
  update(mask: Mask, dt: number): boolean {
    const wasLive = this.fuse > 0;
    this.fuse -= dt;
    if (this.fuse <= 0) return wasLive;
    this.speedY += GRAVITY * dt;
    const contact = move(mask, this, this.speedX * dt, this.speedY * dt, { nudge: 0 });
    if (!contact) return false;
    const { normalX, normalY } = contact;
    const into = Math.min(0, this.speedX * normalX + this.speedY * normalY);
    const kept = Math.max(0, 1 - FRICTION * dt + into / 1500);
    this.speedX = (this.speedX - into * normalX) * kept - BOUNCE * into * normalX;
    this.speedY = (this.speedY - into * normalY) * kept - BOUNCE * into * normalY;
    return false;
  }

  draw(context: CanvasRenderingContext2D): void {
    const disc = (x: number, y: number, radius: number, color: string): void => {
      context.fillStyle = color;
      context.beginPath();
      context.arc(this.x + x, this.y + y, radius, 0, 2 * Math.PI);
      context.fill();
    };
    if (this.fuse > 0) {
      disc(0, 0, this.radius + 1, this.fuse < 0.6 && this.fuse % 0.2 < 0.1 ? '#e0483f' : '#2a1f33');
      disc(-1.5, -1.5, 1.5, '#b9b7bb');
      return;
    }
    const age = Math.min(1, -this.fuse / FLASH);
    for (let i = 0; i < 9; i++) {
      const reach = BLAST_RADIUS * (0.5 + age * (0.5 + (i % 3) / 4));
      disc(Math.cos(i * 0.7) * reach, Math.sin(i * 0.7) * reach, 14 * (1 - age), i % 2 ? '#f47b2a' : '#ffd95a');
    }
    disc(0, 0, BLAST_RADIUS * (1 - age * age), '#fffbe0');
  }
}

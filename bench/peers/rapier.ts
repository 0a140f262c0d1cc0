import RAPIER from '@dimforge/rapier2d-compat';
import type { Mask, Point } from 'maskmap';
import { wallsOf } from '../../dist/collision/walls.js';

/** Rapier on one polyline collider. It is handed maskmap's own outline, which has far fewer segments than pixel stairs. */
export class RapierLevel {
  private readonly world = new RAPIER.World({ x: 0, y: 0 });
  private readonly controller = this.world.createCharacterController(0.01);
  private readonly ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });

  static async create(mask: Mask): Promise<RapierLevel> {
    await RAPIER.init();
    return new RapierLevel(mask);
  }

  private constructor(mask: Mask) {
    const { outline } = wallsOf(mask, 'ground');
    const segments = new Set<string>();
    for (let row = 0; row < outline.rows; row++) {
      for (let column = 0; column < outline.columns; column++) {
        const start = outline.listAt(column, row);
        const chunk = outline.pool.subarray(start + 1, start + 1 + outline.pool[start]);
        for (let i = 0; i < chunk.length; i += 4) segments.add(chunk.subarray(i, i + 4).join());
      }
    }
    const vertices = Float32Array.from([...segments].flatMap((segment) => segment.split(',').map(Number)));
    const indices = Uint32Array.from({ length: vertices.length / 2 }, (_, i) => i);
    this.world.createCollider(RAPIER.ColliderDesc.polyline(vertices, indices));
    this.world.step();
    this.controller.setMaxSlopeClimbAngle(Math.PI);
    this.controller.setMinSlopeSlideAngle(0);
  }

  /** One collider serves every body, so that bodies neither meet nor crowd the broad phase. */
  createMover(half: number, isCircle: boolean): (body: Point, dx: number, dy: number) => void {
    const shape = isCircle ? RAPIER.ColliderDesc.ball(half) : RAPIER.ColliderDesc.cuboid(half, half);
    const collider = this.world.createCollider(shape);
    return (body, dx, dy) => {
      collider.setTranslation(body);
      this.controller.computeColliderMovement(collider, { x: dx, y: dy });
      const { x, y } = this.controller.computedMovement();
      body.x += x;
      body.y += y;
    };
  }

  /** For a side view: gravity points down, and it takes steps and keeps to slopes as maskmap's controller does. */
  standUpright(step: number, maxSlope: number): () => boolean {
    const { controller } = this;
    controller.setUp({ x: 0, y: -1 });
    controller.enableAutostep(step, 1, false);
    controller.enableSnapToGround(step);
    controller.setMaxSlopeClimbAngle((maxSlope * Math.PI) / 180);
    controller.setMinSlopeSlideAngle((maxSlope * Math.PI) / 180);
    return () => controller.computedGrounded();
  }

  /** The share of the way at which the ray hits, or -1. */
  raycast(from: Point, to: Point): number {
    this.ray.origin = from;
    this.ray.dir = { x: to.x - from.x, y: to.y - from.y };
    return this.world.castRay(this.ray, 1, true)?.timeOfImpact ?? -1;
  }

  free(): void {
    this.world.free();
  }
}

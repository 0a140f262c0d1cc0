import { clamp } from '../core/clamp.js';
import { invalidArgument } from '../core/errors.js';
import { requirePositive } from '../sprites/frame.js';

export interface LoopOptions {
  /** The most seconds that one frame reports, however long it took. The default is 0.1. */
  maxStep?: number;
}

/** Calls `tick` before every repaint with the seconds since the last call. Returns a function that stops it. */
export function startLoop(tick: (dt: number) => void, { maxStep = 0.1 }: LoopOptions = {}): () => void {
  if (typeof tick !== 'function') throw invalidArgument('tick', tick, 'a function');
  requirePositive('maxStep', maxStep);
  let last: number | undefined;
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame);
    // A hidden tab gets no frames, so its first one back is capped like any other long one.
    const dt = clamp((now - (last ?? now)) / 1000, 0, maxStep);
    last = now;
    tick(dt);
  };
  let request = requestAnimationFrame(frame);
  return () => cancelAnimationFrame(request);
}

import type { Input } from '../shared/protocol.js';

/** Inputs arrive in bunches, so this many may wait. */
const MAX_WAITING = 8;
/** A snapshot is costly, so a client gets one only this often, in ticks. */
const SNAPSHOT_GAP = 30;

/** What the server holds for one client, outside the world. */
export class Seat {
  needsSnapshot = true;
  private nextSnapshotTick = 0;
  private readonly waiting: Input[] = [];

  add(input: Input): void {
    this.waiting.push(input);
    if (this.waiting.length > MAX_WAITING) this.waiting.shift();
  }

  /** One for each tick, so a client whose clock runs fast gains nothing. */
  takeInput(): Input | undefined {
    // A queue is lag. Nobody misses a tick of standing still, so those are dropped to shorten it.
    while (this.waiting.length > 2 && isIdle(this.waiting[0])) this.waiting.shift();
    return this.waiting.shift();
  }

  takeSnapshotRequest(tick: number): boolean {
    if (!this.needsSnapshot || tick < this.nextSnapshotTick) return false;
    this.needsSnapshot = false;
    this.nextSnapshotTick = tick + SNAPSHOT_GAP;
    return true;
  }
}

function isIdle({ x, y, blast }: Input): boolean {
  return x === 0 && y === 0 && !blast;
}

/** All that a platformer remembers between updates. It is flat, plain data, which snapshots keep. */
export type PlatformerState = {
  stance: 'air' | 'ground' | 'ladder';
  speedX: number;
  speedY: number;
  /** How far the ground under it falls for each pixel to the right. */
  gradient: number;
  /** What that ground multiplies its speed by. */
  groundSpeed: number;
  /** Seconds for which it may still jump after leaving the ground, and for which a press of jump still counts. */
  ledgeGrace: number;
  pressGrace: number;
  isJumpHeld: boolean;
  /** Its `speedY` while it rises from its own jump, and otherwise 0. A speed that the game has set is never cut short. */
  jumpSpeed: number;
  /** Where the last update left it. */
  x: number;
  y: number;
  /** The id of the actor that it stands on, or '', and where that was. */
  carrier: string;
  carrierX: number;
  carrierY: number;
};

export function createState(x: number, y: number): PlatformerState {
  return {
    stance: 'air',
    speedX: 0,
    speedY: 0,
    gradient: 0,
    groundSpeed: 1,
    ledgeGrace: 0,
    pressGrace: 0,
    isJumpHeld: false,
    jumpSpeed: 0,
    x,
    y,
    carrier: '',
    carrierX: 0,
    carrierY: 0,
  };
}

/** Lays over a fresh state whatever a snapshot holds of the right type. */
export function readState(state: PlatformerState, saved: Record<string, unknown> | null): PlatformerState {
  const kept = Object.entries(state).filter(([key, value]) => typeof saved?.[key] === typeof value);
  return Object.assign(state, Object.fromEntries(kept.map(([key]) => [key, saved?.[key]])));
}

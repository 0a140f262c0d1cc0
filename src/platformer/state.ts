/** All that a platformer remembers between updates. It is flat, plain data, which snapshots keep. */
export type PlatformerState = typeof AT_REST;

const AT_REST = {
  stance: 'air' as 'air' | 'ground' | 'ladder',
  speedX: 0,
  speedY: 0,
  /** How far the ground under it falls for each pixel to the right. */
  gradient: 0,
  /** What that ground multiplies its speed by. */
  groundSpeed: 1,
  /** Seconds for which it may still jump after leaving the ground, and for which a press of jump still counts. */
  ledgeGrace: 0,
  pressGrace: 0,
  isJumpHeld: false,
  /** Its `speedY` while it rises from its own jump, and otherwise 0. A speed that the game has set is never cut short. */
  jumpSpeed: 0,
  /** Where the last update left it. */
  x: 0,
  y: 0,
  /** The id of the actor that it stands on, or '', and where that was. */
  carrier: '',
  carrierX: 0,
  carrierY: 0,
};

/** A state at rest at a place, under whatever a snapshot holds of the right type. */
export function createState(x: number, y: number, saved: Record<string, unknown> | null = null): PlatformerState {
  const state = { ...AT_REST, x, y };
  if (saved === null) return state;
  const kept = Object.entries(saved).filter(
    ([key, value]) => typeof value === typeof AT_REST[key as keyof PlatformerState],
  );
  return Object.assign(state, Object.fromEntries(kept));
}

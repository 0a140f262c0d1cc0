export type SurfaceKind = 'walkable' | 'obstacle' | 'teleport' | 'trap' | 'trigger' | 'door' | 'platform' | 'ladder';

/** What a pixel is. There is one frozen object for each name in a palette. */
export interface Surface<Name extends string = string> {
  readonly name: Name;
  readonly kind: SurfaceKind;
  /** Its first colour as `#rrggbb`, or `transparent`; null when it has none, as for `outside`. */
  readonly color: string | null;
  /** The channels that it stops. A platform stops them only from above. */
  readonly blocks: readonly string[];
  /** What it multiplies an actor's speed by. */
  readonly speed: number;
  /** The channels that its events and speed apply to. */
  readonly affects: readonly string[];
  /** The default `data` of its regions. */
  readonly data?: Readonly<Record<string, unknown>>;
  /** The default `repeat` of its regions, in seconds. */
  readonly repeat?: number;
}

/** The index of the surface beyond the map's edge. */
export const OUTSIDE = 0;

/** What masks, motion and worlds need of a palette. A grid's pixels are indices into `surfaces`. */
export interface SurfaceTable {
  /** The palette's own surfaces, which are all that users see. */
  readonly listed: readonly Surface[];
  /** `listed`, and then for each door a twin that blocks nothing. An open door's pixels hold the twin. */
  readonly surfaces: readonly Surface[];
  /** By surface index, the one of `listed` that users are told of. Unfrozen, which engines index faster. */
  readonly lookup: Surface[];
  /** By surface index, that of the same surface with any door shut, or open. */
  readonly whenShut: Uint8Array;
  readonly whenOpen: Uint8Array;
  readonly channels: readonly string[];
  /** Throws `unknown-surface`. */
  indexOf(name: string): number;
  /** By surface index, 1 where the channel is stopped. Always the same array for a channel. Throws `unknown-channel`. */
  blockers(channel: string): Uint8Array;
  /** The same for the platforms that carry the channel, which are no blockers; null if the palette has none. */
  platforms(channel: string): Uint8Array | null;
  /** Blockers and platforms together: what a path goes round. It is `blockers` itself where there are no platforms. */
  barriers(channel: string): Uint8Array;
}

import type { Severity } from '../../core/findings.js';
import type { BodyShape } from '../../core/shapes.js';
import type { Mask } from '../../mask/mask.js';
import type { Palette } from '../../palette/palette.js';

/** `[x, y]` in map pixels. Typed loosely, so that an imported JSON file fits. */
export type Coordinates = readonly number[];

/** How a side-view body runs and jumps. Lengths are in map pixels, and times in seconds. */
export interface PlatformerOptions {
  speed?: number;
  /** The height of a full jump. */
  jump?: number;
  gravity?: number;
  /** The steepest ground that it stands on, in degrees. */
  maxSlope?: number;
  /** The highest step that it gets up without a jump. */
  step?: number;
  acceleration?: number;
  maxFall?: number;
}

/** A shape, and how it behaves in a world. */
export interface ActorBody extends BodyShape {
  /** Solid actors on one channel block each other, unless they name two different groups. */
  solid?: boolean | string;
  /** What puts it in a region: its `centre`, or any part of its `body`. Any string fits, for imported JSON's sake. */
  sense?: 'centre' | 'body' | (string & {});
  platformer?: PlatformerOptions;
}

export interface RegionDefinition<Data extends object = object> {
  /** Names the patch under this point. */
  at?: Coordinates;
  /** Names the teleport, trap and trigger pixels in this range. */
  rect?: { left: number; top: number; width: number; height: number };
  /** The spawn that it sends actors to: `map/spawn`, or `spawn` on the same map. */
  to?: string;
  /** The condition that unlocks it. */
  when?: string;
  /** Seconds between a trap's firings while an actor stays on it. */
  repeat?: number;
  /** For a door: it starts open. */
  open?: boolean;
  data?: Partial<Data>;
}

export interface MapDefinition<Source = string | Mask, Data extends object = object> {
  mask: Source;
  image?: string;
  palette?: Palette;
  scale?: number;
  spawns?: Readonly<Record<string, Coordinates>>;
  regions?: Readonly<Record<string, RegionDefinition<Data>>>;
  /** Findings that the validator should pass over. */
  ignore?: readonly { rule: string; at?: Coordinates; reason?: string }[];
}

/** What a world file holds. */
export interface WorldDefinition<Source = string | Mask, Data extends object = object> {
  $schema?: string;
  palette?: Palette;
  scale?: number;
  bodies?: Readonly<Record<string, ActorBody>>;
  /** Where actors spawn unless told: `map/spawn`. */
  start?: string;
  maps: Readonly<Record<string, MapDefinition<Source, Data>>>;
  /** Severities by rule name. */
  rules?: Readonly<Record<string, Severity | 'off'>>;
}

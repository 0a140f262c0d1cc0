import type { Snapshot } from 'maskmap';

/** The types of the messages that a client sends, as bytes. */
export const INPUT = 0;
export const ASK_FOR_SNAPSHOT = 1;

/** What a player holds down. A client sends nothing else, so it has no way to claim a place or a speed. */
export interface Controls {
  /** -1, 0 or 1. */
  x: number;
  y: number;
  blast: boolean;
}

export interface Input extends Controls {
  /** Counts a client's inputs, so that it can tell which of them the server has played. */
  sequence: number;
}

/** All that happens in one tick. Whoever plays it on the same world gets the same result. */
export interface Turn {
  tick: number;
  joins: { id: string; name: string }[];
  leaves: string[];
  inputs: Record<string, Input | undefined>;
}

/** The server's `turn` message. */
export interface PlayedTurn extends Turn {
  checksum: number;
}

/** The server's `snapshot` message: the world after a tick. */
export interface Baseline {
  tick: number;
  snapshot: Snapshot;
}

const INPUT_BYTES = 7;

export function encodeInput({ sequence, x, y, blast }: Input): Uint8Array {
  const bytes = Uint8Array.of(0, 0, 0, 0, x, y, Number(blast));
  new DataView(bytes.buffer).setUint32(0, sequence);
  return bytes;
}

/** Any bytes of the right length give an input that an honest player could have sent. */
export function decodeInput(bytes: Uint8Array): Input | null {
  if (bytes.length !== INPUT_BYTES) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [x, y] = [Math.sign(view.getInt8(4)), Math.sign(view.getInt8(5))];
  return { sequence: view.getUint32(0), x, y, blast: bytes[6] !== 0 };
}

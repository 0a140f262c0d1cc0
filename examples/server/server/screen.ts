import type { Server } from 'node:http';
import { Protocol } from '@colyseus/core';

const MAX_BODY_BYTES = 4096;
/** A type below this is a single byte, so it cannot be cut short. */
const SHORT_TYPES = 128;

/** Joining, leaving, or a message of bytes. Colyseus throws on some others, where nothing catches it. */
export function isSafeToDecode([code, type]: Uint8Array): boolean {
  if (code === Protocol.ROOM_DATA_BYTES) return type < SHORT_TYPES;
  return code === Protocol.JOIN_ROOM || code === Protocol.LEAVE_ROOM;
}

/** The matchmaker reads a request whole, however long it is. Call this once it has taken over the server. */
export function screenRequests(server: Server): void {
  server.prependListener('request', (request) => {
    const isShort = Number(request.headers['content-length']) <= MAX_BODY_BYTES;
    if (request.method === 'POST' && !isShort) request.destroy();
  });
}

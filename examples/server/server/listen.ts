import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ArenaRoom } from './arena-room.js';
import { servePages } from './pages.js';
import { screenRequests } from './screen.js';

export interface ServerOptions {
  host: string;
  port: number;
  monsters: number;
  /** Processes with the same Redis share their list of rooms. */
  redis?: string;
  /** Where clients reach this process, when another has sent them to one of its rooms. */
  publicAddress?: string;
}

/** Starts a server, and returns its URL. */
export async function listen({ host, port, monsters, redis, publicAddress }: ServerOptions): Promise<string> {
  const hostname = host.includes(':') ? `[${host}]` : host;
  const http = createServer(await servePages());
  const server = new Server({
    transport: new WebSocketTransport({ server: http }),
    greet: false,
    ...(redis && {
      presence: new RedisPresence(redis),
      driver: new RedisDriver(redis),
      publicAddress: publicAddress ?? `${hostname}:${port}`,
    }),
  });
  screenRequests(http);
  // These options win over a client's.
  server.define('arena', ArenaRoom, { monsters });
  await server.listen(port, host);
  return `http://${hostname}:${(http.address() as AddressInfo).port}/`;
}

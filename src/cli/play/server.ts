import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fingerprint } from '../../validate/stamp.js';
import { usageError } from '../terminal.js';
import type { Edition, Images } from './edition.js';

const LOOPBACK = '127.0.0.1';
/** A steady address lets an open page find the server again after a restart. */
const USUAL_PORT = 4820;
/** Any other name may be a web site's own, pointed at this machine in order to read from it. */
const OWN_HOST = /^(?:localhost|127\.0\.0\.1)(?::\d+)?$/i;

const PAGE = new Map([
  ['/', ['index.html', 'text/html']],
  ['/main.js', ['main.js', 'text/javascript']],
  ['/style.css', ['style.css', 'text/css']],
]);

const HEADERS = new Map([
  ['Cache-Control', 'no-store'],
  ['Content-Security-Policy', "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
]);

/** Serves the page, the level's images and news of each save. No part of a URL ever becomes a file's path. */
export class PlayServer {
  private readonly http: Server = createServer((request, response) => {
    this.answer(request, response).catch(() => refuse(response, 404, 'That file cannot be read just now.'));
  });
  private images: Images = new Map();
  private update?: { json: string; tag: string };

  constructor(private readonly pageFolder: URL) {}

  /** Returns the page's URL. */
  async listen(port?: number): Promise<string> {
    try {
      await once(this.http.listen(port ?? USUAL_PORT, LOOPBACK), 'listening');
    } catch (error) {
      if (port === undefined) return this.listen(0);
      const { code } = error as NodeJS.ErrnoException;
      throw usageError(
        `Port ${port} is ${code === 'EADDRINUSE' ? 'in use' : `closed (${code})`}. Pass another --port.`,
      );
    }
    return `http://${LOOPBACK}:${(this.http.address() as AddressInfo).port}/`;
  }

  publish({ update, images }: Edition): void {
    const json = JSON.stringify(update);
    this.update = { json, tag: `"${fingerprint(json)}"` };
    this.images = images;
  }

  close(): void {
    this.http.close().closeAllConnections();
  }

  private async answer({ headers, method, url = '' }: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(HEADERS);
    if (!OWN_HOST.test(headers.host ?? '')) return refuse(response, 403, `Open this page at ${LOOPBACK} or localhost.`);
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'This server only reads.');
    const [path] = url.split('?');
    // Pages ask again and again, since a browser allows only six open connections to a server among all its tabs.
    if (path === '/update') {
      const { update } = this;
      if (!update || update.tag === headers['if-none-match']) return response.writeHead(304).end();
      return response.writeHead(200, { 'Content-Type': 'application/json', ETag: update.tag }).end(update.json);
    }
    const [name, type] = PAGE.get(path) ?? [];
    if (name) {
      const text = await readFile(new URL(name, this.pageFolder));
      return response.writeHead(200, { 'Content-Type': `${type}; charset=utf-8` }).end(text);
    }
    const image = this.images.get(path);
    if (!image) return refuse(response, 404, 'There is nothing here.');
    return response.writeHead(200, { 'Content-Type': image.type }).end(image.bytes);
  }
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
}

import { parseArgs } from 'node:util';
import { listen } from './listen.js';

/** The level's nests have room for this many. */
const MAX_MONSTERS = 100;

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`--${flag} takes a whole number from ${least} to ${most}.`);
}

try {
  const { values } = parseArgs({
    options: {
      host: { type: 'string', default: '127.0.0.1' },
      port: { type: 'string', default: '2567' },
      monsters: { type: 'string', default: '50' },
      redis: { type: 'string' },
      'public-address': { type: 'string' },
    },
  });
  const { host, redis, 'public-address': publicAddress } = values;
  // Node takes an empty host for every interface.
  if (!host) throw new Error('--host takes an address, such as 0.0.0.0.');
  if (redis && !publicAddress && ['0.0.0.0', '::'].includes(host)) {
    throw new Error(`Clients cannot be sent to ${host}. Give this process a --public-address.`);
  }
  const port = wholeNumber('port', values.port, 1, 65_535);
  const monsters = wholeNumber('monsters', values.monsters, 0, MAX_MONSTERS);
  console.log(`Play at ${await listen({ host, port, monsters, redis, publicAddress })}`);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

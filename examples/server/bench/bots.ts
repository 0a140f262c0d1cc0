import { Client } from 'colyseus.js';
import { encodeInput, INPUT, type Input, type PlayedTurn } from '../shared/protocol.js';
import { MAX_PLAYERS, TICK } from '../shared/rules.js';

// Fills rooms with players who wander and blast. They keep no world, so that they leave the processor to the server.
// Asked for a number of rooms, it answers when it has that many. Asked for nothing, it answers with the ticks so far.

const client = new Client(process.argv[2]);
const ticks: number[] = [];
const bots: (() => void)[] = [];

let seed = 1;
function random(): number {
  seed = (seed * 16_807) % 2_147_483_647;
  return seed / 2_147_483_647;
}

async function addRoom(): Promise<void> {
  const index = ticks.push(0) - 1;
  let roomId: string | undefined;
  for (let i = 0; i < MAX_PLAYERS; i++) {
    const room = await (roomId ? client.joinById(roomId) : client.create('arena'));
    roomId = room.roomId;
    room.onMessage('snapshot', () => {});
    room.onMessage('turn', ({ tick }: PlayedTurn) => {
      ticks[index] = tick;
    });
    const input: Input = { sequence: 0, x: 0, y: 0, blast: false };
    bots.push(() => {
      // About once a second a new way, and a blast every two.
      if (random() < TICK) [input.x, input.y] = [Math.floor(random() * 3) - 1, Math.floor(random() * 3) - 1];
      input.blast = random() < TICK / 2;
      input.sequence++;
      room.sendBytes(INPUT, encodeInput(input));
    });
  }
}

setInterval(() => {
  for (const play of bots) play();
}, TICK * 1000);

process.on('message', async ({ rooms = 0 }: { rooms?: number }) => {
  await Promise.all(Array.from({ length: Math.max(0, rooms - ticks.length) }, addRoom));
  process.send?.(ticks);
});
process.on('disconnect', () => process.exit());
process.send?.(ticks);

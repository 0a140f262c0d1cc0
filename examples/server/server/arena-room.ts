import { type Client, type ClientPrivate, ClientState, Room } from '@colyseus/core';
import { ASK_FOR_SNAPSHOT, type Baseline, decodeInput, INPUT, type PlayedTurn, type Turn } from '../shared/protocol.js';
import { type Arena, addMonsters, checksumOf, loadLevel, MAX_PLAYERS, playTurn, TICK } from '../shared/rules.js';
import { isSafeToDecode } from './screen.js';
import { Seat } from './seat.js';

const MAX_NAME_LENGTH = 24;
/** A room that is further behind than this many ticks lets the time go. */
const MAX_CATCH_UP = 4;
const HANDSHAKE_MS = 10_000;

/** Loaded once. Every room shares its pixels and caches until it paints. */
const level = await loadLevel(new URL('../level/world.json', import.meta.url));

export class ArenaRoom extends Room {
  override maxClients = MAX_PLAYERS;
  private readonly world: Arena = level.clone();
  private readonly seats = new Map<Client, Seat>();
  private turn: Turn = { tick: 1, joins: [], leaves: [], inputs: {} };

  override onCreate({ monsters }: { monsters: number }): void {
    addMonsters(this.world, monsters);
    // The world is the state, so Colyseus has no patches to send.
    this.patchRate = 0;

    this.onMessage('*', () => {});
    this.onMessage(INPUT, (client, bytes: Uint8Array) => {
      const input = decodeInput(bytes);
      if (input) this.seats.get(client)?.add(input);
    });
    this.onMessage(ASK_FOR_SNAPSHOT, (client) => {
      const seat = this.seats.get(client);
      if (seat) seat.needsSnapshot = true;
    });

    let ticksOwed = 0;
    this.setSimulationInterval((milliseconds) => {
      ticksOwed = Math.min(MAX_CATCH_UP, ticksOwed + milliseconds / 1000 / TICK);
      for (; ticksOwed >= 1; ticksOwed--) this.tick();
    }, TICK * 1000);
  }

  override onJoin(client: Client, options?: { name?: unknown }): void {
    const name = typeof options?.name === 'string' ? options.name.trim() : '';
    this.turn.joins.push({ id: client.sessionId, name: [...name].slice(0, MAX_NAME_LENGTH).join('') || 'Player' });
    this.seats.set(client, new Seat());
    // Colyseus holds every message for a client until it finishes joining.
    this.clock.setTimeout(() => client.state === ClientState.JOINING && client.leave(), HANDSHAKE_MS);
  }

  override onLeave(client: Client): void {
    this.seats.delete(client);
    this.turn.leaves.push(client.sessionId);
  }

  /** Without this, an error in one room would end the process and all its rooms. */
  override onUncaughtException(error: Error): void {
    console.error(error);
    this.disconnect();
  }

  protected override _onMessage(client: Client & ClientPrivate, bytes: Buffer): void {
    if (isSafeToDecode(bytes)) super._onMessage(client, bytes);
  }

  private tick(): void {
    const { world, turn } = this;
    const { tick } = turn;
    this.turn = { tick: tick + 1, joins: [], leaves: [], inputs: {} };
    for (const [client, seat] of this.seats) {
      const input = seat.takeInput();
      if (input) turn.inputs[client.sessionId] = input;
    }
    playTurn(world, turn);
    this.broadcast('turn', { ...turn, checksum: checksumOf(world) } satisfies PlayedTurn);

    let baseline: Baseline | undefined;
    for (const [client, seat] of this.seats) {
      if (!seat.takeSnapshotRequest(tick)) continue;
      baseline ??= { tick, snapshot: world.snapshot() };
      client.send('snapshot', baseline);
    }
  }
}

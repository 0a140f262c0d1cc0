import type { Baseline, Controls, Input, PlayedTurn, Turn } from '../shared/protocol.js';
import { type Arena, checksumOf, isPlayer, type News, type Player, playTurn } from '../shared/rules.js';

/** With this many inputs unanswered, the game waits for the server. */
const MAX_UNCONFIRMED = 30;

/** A client's two worlds: the server's past, and a guess at its future. */
export class Prediction {
  /** The server's world, as of the last turn that has arrived. It plays each turn once. */
  readonly confirmed: Arena;
  /** That, and the inputs that the server has yet to answer. Draw this one, and put handlers on it. */
  readonly world: Arena;
  /** False before the first snapshot, and from a wrong checksum until the next. */
  isInStep = false;
  private tick = 0;
  private sequence = 0;
  private unconfirmed: Input[] = [];
  private lastInputs: Turn['inputs'] = {};
  private isOutdated = false;

  constructor(
    level: Arena,
    readonly id: string,
  ) {
    this.confirmed = level.clone();
    this.world = level.clone();
  }

  get player(): Player | undefined {
    return this.world.actors.filter(isPlayer).find(({ id }) => id === this.id);
  }

  startFrom({ tick, snapshot }: Baseline): void {
    const [change] = this.confirmed.restore(snapshot);
    if (change) throw new Error(`The server has another level. ${change.message}`);
    this.tick = tick;
    this.isInStep = this.isOutdated = true;
  }

  confirm(turn: PlayedTurn): News[] {
    const played = turn.inputs[this.id]?.sequence ?? 0;
    this.unconfirmed = this.unconfirmed.filter(({ sequence }) => sequence > played);
    if (!this.isInStep) return [];
    const news = playTurn(this.confirmed, turn);
    this.tick = turn.tick;
    this.lastInputs = turn.inputs;
    this.isOutdated = true;
    this.isInStep = checksumOf(this.confirmed) === turn.checksum;
    return news;
  }

  /** Plays one tick at once, and returns the input to send, or null if the game has to wait. */
  advance(controls: Controls): Input | null {
    if (!this.isInStep || this.unconfirmed.length >= MAX_UNCONFIRMED) return null;
    if (this.isOutdated) this.rollBack();
    const input = { ...controls, sequence: ++this.sequence };
    playTurn(this.world, this.guessTurn(input, this.unconfirmed.length));
    this.unconfirmed.push(input);
    return input;
  }

  /** The handlers have heard these ticks already, so the replay is silent. */
  private rollBack(): void {
    this.world.restore(this.confirmed.snapshot());
    for (const [i, input] of this.unconfirmed.entries()) playTurn(this.world, this.guessTurn(input, i), true);
    this.isOutdated = false;
  }

  /** The others are taken to hold the same keys as before. */
  private guessTurn(input: Input, index: number): Turn {
    return { tick: this.tick + 1 + index, joins: [], leaves: [], inputs: { ...this.lastInputs, [this.id]: input } };
  }
}

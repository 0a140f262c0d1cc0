import { invalidArgument, MaskmapError, quote } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import type { Actor, ActorData, Blockage, RouteStatus } from './actors/actor.js';
import type { Destination, Place, Region, RegionData } from './regions/region.js';

export interface RegionEvent<Data extends object = RegionData, Own extends object = ActorData> {
  actor: Actor<Data, Own>;
  region: Region<Data>;
}

/** What each event's handlers receive. */
export interface WorldEvents<Data extends object = RegionData, Own extends object = ActorData> {
  blocked: Omit<Blockage<Data>, 'actor'> & { actor: Actor<Data, Own> };
  bump: { actor: Actor<Data, Own>; other: Actor<Data, Own>; normalX: number; normalY: number };
  enter: RegionEvent<Data, Own>;
  exit: RegionEvent<Data, Own>;
  trap: RegionEvent<Data, Own>;
  teleport: RegionEvent<Data, Own> & { from: Place; to: Readonly<Destination> };
  arrive: { actor: Actor<Data, Own>; status: RouteStatus };
}

type EventName = keyof WorldEvents;

const EVENT_NAMES = ['blocked', 'bump', 'enter', 'exit', 'trap', 'teleport', 'arrive'];

interface Listener {
  name: EventName;
  /** Undefined once it is switched off. */
  handler?: (event: never) => void;
}

/** Holds events back until the world's state is whole, then delivers them first in, first out. */
export class EventQueue {
  /** Whether there were handlers for any event so far. */
  isHeard = false;
  /** While time is replayed. */
  isMuted = false;
  private listeners: readonly Listener[] = [];
  /** Names and events in turn. */
  private readonly pending: unknown[] = [];
  /** Where in `pending` the events start that no handler has had yet. */
  private next = 0;
  private owed?: RegionEvent[];
  private failure?: { error: unknown };
  private isDelivering = false;

  on(name: EventName, handler: (event: never) => void): () => void {
    if (!EVENT_NAMES.includes(name)) {
      throw new MaskmapError('unknown-event', `There is no event ${quote(name)}. ${suggest(name, EVENT_NAMES)}`);
    }
    if (typeof handler !== 'function') throw invalidArgument('handler', handler, 'a function');
    const listener: Listener = { name, handler };
    this.listeners = [...this.listeners, listener];
    return () => {
      listener.handler = undefined;
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  /** False if no event is worth making. */
  get isListenedTo(): boolean {
    return this.listeners.length > 0 && !this.isMuted;
  }

  add<Name extends EventName>(name: Name, event: WorldEvents[Name]): void {
    if (!this.isListenedTo) return;
    this.isHeard = true;
    this.pending.push(name, event);
  }

  /** Drops the events that wait. Returns the enters and exits among them, the last first. */
  dropWaiting(): (RegionEvent & { isExit: boolean })[] {
    const dropped = this.pending.splice(this.next);
    const crossings = dropped.flatMap((name, i) =>
      name === 'enter' || name === 'exit' ? { ...(dropped[i + 1] as RegionEvent), isExit: name === 'exit' } : [],
    );
    return crossings.reverse();
  }

  /** Keeps the `exit` of an actor that `restore` removed, for the next call that may fire events. */
  owe(exit: RegionEvent): void {
    this.owed ??= [];
    this.owed.push(exit);
  }

  addOwed(): void {
    if (this.owed === undefined || this.isMuted) return;
    for (const exit of this.owed) this.add('exit', exit);
    this.owed = undefined;
  }

  /** Keeps the first error of the user's code for `finish` to throw. */
  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Within a handler it does nothing: the delivery under way will get to the new events. */
  deliver(): void {
    if (this.isDelivering) return;
    this.isDelivering = true;
    const { pending } = this;
    for (let i = 0; i < pending.length; i += 2) {
      this.next = i + 2;
      for (const { name, handler } of this.listeners) {
        try {
          if (name === pending[i]) handler?.(pending[i + 1] as never);
        } catch (error) {
          this.fail(error);
        }
      }
    }
    // Setting the length would be slower, and would give up the array's memory each time.
    while (pending.length > 0) pending.pop();
    this.next = 0;
    this.isDelivering = false;
  }

  /** Ends a call from the user. */
  finish(): void {
    if (this.pending.length > 0) this.deliver();
    const { failure } = this;
    if (failure === undefined || this.isDelivering) return;
    this.failure = undefined;
    throw failure.error;
  }
}

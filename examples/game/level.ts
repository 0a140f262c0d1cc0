import { type Actor, createWorld, type World } from 'maskmap';
import definition from './world.json?world';

/** What this game keeps in its regions' `data`. */
export interface Data {
  damage: number;
  monsters: number;
  /** A line for each number of treasures found. The last one stands for any more. */
  says: string[];
  /** What a lock says while it is shut. */
  shut: string;
}

export type Level = World<Data>;
export type Creature = Actor<Data>;

export const { maps } = definition;

/** Vite has already checked and classified the masks, so there is nothing to wait for. */
export function createLevel(bag: ReadonlySet<string>): Level {
  return createWorld<Data>(definition, {
    conditions: { hasKey: () => bag.has('key'), hasCrown: () => bag.has('crown') },
  });
}

import type { Marked } from '../../validate/reporters/pin-layout.js';
import type { WorldDefinition } from '../../world/level/definition.js';

export interface ListedFinding extends Marked {
  /** Its map and place, or else its file. */
  where: string;
}

/** A level that can be walked, with the server's URLs for paths. */
export interface Playable {
  world: WorldDefinition<string>;
  /** The name of the body to start with. */
  hero: string;
}

/** What the server tells the page of the latest save. */
export interface Update {
  title: string;
  /** The last level that could be walked, which after a broken save is an earlier one. */
  level?: Playable;
  isBroken: boolean;
  findings: ListedFinding[];
  summary: string;
  /** Why a game would refuse to load these files. */
  errors: string[];
}

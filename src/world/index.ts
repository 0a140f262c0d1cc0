export type {
  Actor,
  ActorData,
  ActorMoveOptions,
  Blockage,
  CastOptions,
  ChaseOptions,
  Hit,
  Route,
  Target,
  WalkOptions,
} from './actors/actor.js';
export type { WorldEvents } from './events.js';
export type {
  ActorBody,
  MapDefinition,
  PlatformerOptions,
  RegionDefinition,
  WorldDefinition,
} from './level/definition.js';
export type { Destination, Place, Region } from './regions/region.js';
export type { RestoreChange, Snapshot } from './save/format.js';
export { createWorld, type SpawnOptions, type World, type WorldOptions } from './world.js';
export type { WorldMap } from './world-map.js';
export type { Condition } from './world-state.js';

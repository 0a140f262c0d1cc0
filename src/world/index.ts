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
} from './actor.js';
export type { ActorBody, MapDefinition, PlatformerOptions, RegionDefinition, WorldDefinition } from './definition.js';
export type { WorldEvents } from './events.js';
export type { Destination, Place, Region } from './region.js';
export type { RestoreChange, Snapshot } from './save/format.js';
export { createWorld, type SpawnOptions, type World, type WorldOptions } from './world.js';
export type { WorldMap } from './world-map.js';
export type { Condition } from './world-state.js';

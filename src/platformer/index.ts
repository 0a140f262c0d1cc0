export type { PlatformerOptions } from '../world/level/definition.js';
export { createPlatformer, type Platformer } from './platformer.js';
export type { PlatformerInput } from './step.js';

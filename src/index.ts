export { MaskmapError } from './core/errors.js';
export type { Finding, Severity } from './core/findings.js';
export type { Body, BodyShape, Pixels, Point } from './core/shapes.js';
export { overlaps } from './geometry/separation.js';
export { loadMask } from './load/load-mask.js';
export { type LoadWorldOptions, loadWorld } from './load/load-world.js';
export type { Source } from './load/source.js';
export type { PaintShape } from './mask/brushes.js';
export { createMask, type MaskOptions } from './mask/create-mask.js';
export type { Mask, PaintOptions, PaintResult } from './mask/mask.js';
export type { Contact } from './motion/contact.js';
export { fits, touching } from './motion/fits.js';
export { type MoveOptions, move } from './motion/move.js';
export { nearestFit } from './motion/nearest-fit.js';
export { type RayHit, type RayOptions, raycast } from './motion/raycast.js';
export { turn } from './motion/turn.js';
export {
  type DefaultPalette,
  defaultPalette,
  type Palette,
  type SurfaceDefinition,
  type SurfaceName,
} from './palette/palette.js';
export type { Surface, SurfaceKind } from './palette/surface.js';
export { findPath, type PathOptions, preparePaths } from './paths/find-path.js';
export type { Path } from './paths/plan.js';
export * from './world/index.js';

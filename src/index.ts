/// <reference path="../vite-imports.d.ts" preserve="true" />
export { createMask, type MaskOptions } from './classify/create-mask.js';
export type { Contact } from './collision/contact.js';
export { fits, touching } from './collision/fits.js';
export { type MoveOptions, move } from './collision/move.js';
export { nearestFit } from './collision/nearest-fit.js';
export { type RayHit, type RayOptions, raycast } from './collision/raycast.js';
export { type TraceOptions, traceWalls, type WallPolygon } from './collision/rings/trace-walls.js';
export { type VisibilityOptions, visibility } from './collision/sight/visibility.js';
export { turn } from './collision/turn.js';
export { MaskmapError } from './core/errors.js';
export type { Finding, Severity } from './core/findings.js';
export type { Body, BodyShape, Pixels, Point } from './core/shapes.js';
export { overlaps } from './geometry/separation.js';
export { loadMask } from './load/load-mask.js';
export { type LoadWorldOptions, loadWorld } from './load/load-world.js';
export type { Source } from './load/source.js';
export type { PaintShape } from './mask/brushes.js';
export type { EncodingOptions } from './mask/codec/format.js';
/** @internal */
export { unpackMask } from './mask/codec/unpack.js';
export { decodeMask } from './mask/decode.js';
export { encodeMask } from './mask/encode.js';
export type { Mask, PaintOptions, PaintResult } from './mask/mask.js';
export type { MaskArea, SurfacePixels } from './mask/read.js';
export { findPath, type PathOptions, preparePaths } from './nav/find-path.js';
export type { Path } from './nav/plan.js';
export {
  type DefaultPalette,
  defaultPalette,
  type Palette,
  type SurfaceDefinition,
  type SurfaceName,
} from './palette/palette.js';
export type { Surface, SurfaceKind } from './palette/surface.js';
export * from './world/index.js';

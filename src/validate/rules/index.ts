import type { Level } from '../level.js';
import { NOT_CHECKED, type Report } from '../problem.js';
import { pits } from '../side-view/pits.js';
import { unreachedLedges } from '../side-view/unreached.js';
import { destinationBlocked, spawnBlocked } from './blocked-spawns.js';
import { deadEnd } from './dead-end.js';
import { softEdge, strayPixel } from './flawed-pixels.js';
import { lossyFormat } from './lossy-format.js';
import { narrowGap } from './narrow-gap.js';
import { noWalls } from './no-walls.js';
import { notChecked } from './not-checked.js';
import { paletteTooClose } from './palette-too-close.js';
import { sizeMismatch } from './size-mismatch.js';
import { teleportLoop } from './teleport-loop.js';
import { teleportUnlinked } from './teleport-unlinked.js';
import { unknownChannel } from './unknown-channel.js';
import { unreachableArea } from './unreachable-area.js';
import { unreachableMap } from './unreachable-map.js';
import { unreachableRegion } from './unreachable-region.js';
import { wallCrack } from './wall-crack.js';

/** Causes come before their effects. Reading a level finds `unknown-color` and the two `-missing` rules. */
export const RULES: Readonly<Record<string, (level: Level) => Iterable<Report>>> = {
  [NOT_CHECKED]: notChecked,
  'size-mismatch': sizeMismatch,
  'lossy-format': lossyFormat,
  'palette-too-close': paletteTooClose,
  'no-walls': noWalls,
  'unknown-channel': unknownChannel,
  'spawn-blocked': spawnBlocked,
  'destination-blocked': destinationBlocked,
  'teleport-unlinked': teleportUnlinked,
  'teleport-loop': teleportLoop,
  'narrow-gap': narrowGap,
  'unreachable-map': unreachableMap,
  'unreachable-region': unreachableRegion,
  'unreachable-area': (level) => [...unreachableArea(level), ...unreachedLedges(level)],
  'dead-end': (level) => [...deadEnd(level), ...pits(level)],
  'wall-crack': wallCrack,
  'soft-edge': softEdge,
  'stray-pixel': strayPixel,
};

import { invalidArgument, requireFinite } from '../core/errors.js';
import { type Body, checkPoint } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import type { Source } from './candidates.js';
import * as cells from './cells.js';
import type { Contact } from './contact.js';
import type { Trace } from './motion.js';
import { solve } from './solve.js';
import * as tolerances from './tolerances.js';
import { wallsOf } from './walls.js';
import { Workspace } from './workspace.js';

const OPEN = cells.OPEN;
const SHORT_MOVE = tolerances.SHORT_MOVE;

export interface MoveOptions {
  /** False stops the body dead at its first contact. */
  slide?: boolean;
  /** How far a body that clips a corner may be steered round it. The default is a quarter of its width. */
  nudge?: number;
}

export interface TravelOptions extends MoveOptions {
  /** With `slide: false`, stops at the outline itself: it neither steps into a notch nor skims a slope. */
  isProbe?: boolean;
  /** How far above the body's foot the end of a platform catches it from the side. Negative passes through platforms. */
  lip?: number;
}

/** Carries a move's `dx` and `dy` to `readSolveWrite`, since a fraction that is passed to a function costs an allocation. */
const asked: Float64Array = /* @__PURE__ */ new Float64Array(2);
/** A move that starts inside another, from a getter or a source, finds this busy and replaces it. */
let latest: Workspace = /* @__PURE__ */ new Workspace();

/** Moves a body as far as walls allow, sliding along them, and updates its `x` and `y`. Returns the first contact. */
export function move<Name extends string>(
  mask: Mask<Name>,
  body: Body,
  dx: number,
  dy: number,
  options?: MoveOptions,
): Contact<Name> | null {
  return travel(mask, body, dx, dy, options, null, null);
}

/** `move`, which also meets what `source` adds to the walls, and tells `trace` how it went. */
export function travel<Name extends string>(
  mask: Mask<Name>,
  body: Body,
  dx: number,
  dy: number,
  options: TravelOptions | undefined,
  trace: Trace | null,
  source: Source | null,
): Contact<Name> | null {
  if (!Number.isFinite(dx)) requireFinite('dx', dx);
  if (!Number.isFinite(dy)) requireFinite('dy', dy);
  asked[0] = dx;
  asked[1] = dy;
  return readSolveWrite(mask, body, options, trace, source);
}

/** Too long for V8 to inline, which keeps `travel` short enough to be inlined, so that its numbers are never boxed. */
function readSolveWrite<Name extends string>(
  mask: Mask<Name>,
  body: Body,
  options: TravelOptions | undefined,
  trace: Trace | null,
  source: Source | null,
): Contact<Name> | null {
  const dx = asked[0];
  const dy = asked[1];
  if (body == null) checkPoint('body', body);
  const { x, y, channel } = body;
  if (!(Number.isFinite(x) && Number.isFinite(y))) checkPoint('body', typeof body === 'object' ? { x, y } : body);
  const nudge = options?.nudge;
  if (nudge !== undefined && !(Number.isFinite(nudge) && nudge >= 0))
    throw invalidArgument('nudge', nudge, '0 or more');
  const walls = wallsOf(mask, channel ?? 'ground');
  if (latest.isBusy === true) latest = new Workspace();
  const workspace = latest;
  const { scene, collider, motion } = workspace;
  workspace.isBusy = true;
  // Read back as a fraction, so that V8 does not divide whole numbers, which is slow.
  scene.scale = mask.scale;
  const { scale } = scene;
  collider.setShape(body, scale);

  // Most moves are far from any wall, which one look at the cell under their middle shows.
  const half = Math.sqrt(dx * dx + dy * dy) / 2 / scale;
  const start =
    half <= SHORT_MOVE / 2 ? walls.cells.listAt(collider, (x + dx / 2) / scale, (y + dy / 2) / scale, half) : undefined;
  let contact: Contact<Name> | null = null;
  let endX = x + dx;
  let endY = y + dy;
  if (start !== OPEN || source !== null || walls.platforms !== null) {
    scene.walls = walls;
    scene.source = source;
    motion.trace = trace;
    scene.lip = options?.lip ?? 0;
    motion.x = x;
    motion.y = y;
    motion.dx = dx;
    motion.dy = dy;
    motion.isSliding = options?.slide !== false;
    motion.isProbe = options?.isProbe === true;
    motion.nudge = motion.isSliding ? (nudge ?? -1) : 0;
    contact = solve(mask, workspace, start);
    endX = motion.x;
    endY = motion.y;
    // It must not keep a world alive.
    scene.source = motion.trace = null;
  }

  workspace.isBusy = false;
  if (endX !== x) body.x = endX;
  if (endY !== y) body.y = endY;
  return contact;
}

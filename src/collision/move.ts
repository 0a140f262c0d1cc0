import { invalidArgument, requireFinite } from '../core/errors.js';
import { type Body, checkPoint } from '../core/shapes.js';
import { checkMask, Mask } from '../mask/mask.js';
import type { Source } from './candidates.js';
import type { Contact } from './contact.js';
import type { Trace } from './motion.js';
import { solve, Workspace } from './solve.js';
import { wallsOf } from './walls.js';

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

/** A move takes this for itself, so that one which starts inside it, from a getter or a source, makes another. */
let spare: Workspace | null = null;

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
  const workspace = spare ?? new Workspace();
  spare = null;
  workspace.motion.dx = dx;
  workspace.motion.dy = dy;
  return readSolveWrite(mask, body, options, trace, source, workspace);
}

/** Too long for V8 to inline, which keeps `travel` short enough to be inlined, so that its numbers are never boxed. */
function readSolveWrite<Name extends string>(
  mask: Mask<Name>,
  body: Body,
  options: TravelOptions | undefined,
  trace: Trace | null,
  source: Source | null,
  workspace: Workspace,
): Contact<Name> | null {
  const { scene, collider, motion } = workspace;
  if (!(mask instanceof Mask)) checkMask(mask);
  if (typeof body !== 'object' || body === null) checkPoint('body', body);
  const { x, y, channel } = body;
  if (!Number.isFinite(x)) requireFinite('body.x', x);
  if (!Number.isFinite(y)) requireFinite('body.y', y);
  collider.setShape(body, mask.scale);
  const nudge = options?.nudge;
  if (nudge !== undefined && !(Number.isFinite(nudge) && nudge >= 0))
    throw invalidArgument('nudge', nudge, '0 or more');
  motion.x = x;
  motion.y = y;
  motion.isSliding = options?.slide !== false;
  motion.nudge = motion.isSliding ? (nudge ?? -1) : 0;
  motion.isProbe = options?.isProbe === true;
  motion.trace = trace;
  scene.lip = options?.lip ?? 0;
  scene.walls = wallsOf(mask, channel ?? 'ground');
  scene.scale = mask.scale;
  scene.source = source;
  scene.openNotches(null);

  const contact = solve(mask, workspace);

  if (motion.x !== x) body.x = motion.x;
  if (motion.y !== y) body.y = motion.y;
  // The spare one must not keep a world alive.
  workspace.scene.source = workspace.motion.trace = null;
  spare = workspace;
  return contact;
}

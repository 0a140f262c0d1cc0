import { remember } from '../../core/collections.js';
import type { PlatformerState } from '../../platformer/state.js';
import type { Place } from '../../world/regions/region.js';
import { findCircuits } from './circuits.js';
import type { Ground, Ledge } from './ground.js';
import { type Keys, LONGEST_HOLD, NO_KEYS, type Pilot, type Pose } from './pilot.js';
import { Steering } from './steering.js';

const SIDES = [1, -1];
const DROP: Keys = { x: 0, y: 1, jump: true };
const JUMP: Keys = { x: 0, y: 0, jump: true };
/** How often a body that is left to itself may slide off again, or be transported, before it is given up. */
const MAX_BOUNCES = 16;

/** A moment from which the search moves on: at rest on the ground or a ladder, or just put in mid-air. */
export interface Node {
  pose: Pose;
  ledge: Ledge | undefined;
  /** Where its moves end. */
  next: Set<Node>;
  /** Whether one of them ends in a trap, off the map, or at a teleport that is not followed. */
  hasWayOut: boolean;
}

/** By node, the flights that have yet to be steered. */
type TakeOffs = Map<Node, Pose[]>;

const isDown = ({ stance }: PlatformerState): boolean => stance !== 'air';
const isStillOrFalling = ({ stance, speedX }: PlatformerState): boolean => speedX === 0 || stance === 'air';

/**
 * Finds where a body can get to by playing. Each node keeps the exact moment at which it was first reached, and moves
 * start from that, so any chain of them replays. Later arrivals in the same cell only add an edge.
 */
export class Search {
  readonly nodes: Node[] = [];
  /** The first moment on each ledge. */
  readonly ledges: Map<Ledge, Pose> = new Map();
  /** False once it has run out of ticks. */
  isWhole = true;
  private readonly byKey = new Map<string, Node>();
  private readonly byLedge = new Map<Ledge, Node>();
  private changesMaps = true;

  constructor(
    private readonly pilot: Pilot,
    private readonly groundOf: (map: string) => Ground,
    private readonly maxTicks: number,
  ) {}

  /** Adds all that can be reached from a place. Returns the nodes at which a body ends up there with no keys pressed. */
  explore(place: Place, changesMaps: boolean): Node[] {
    const { nodes, pilot } = this;
    this.changesMaps = changesMaps;
    let done = nodes.length;
    const origin: Node = { pose: pilot.start(place), ledge: undefined, next: new Set(), hasWayOut: false };
    this.settle(origin, origin.pose, true);
    this.settle(origin, origin.pose);
    while (done < nodes.length && this.hasTicks()) {
      const takeOffs: TakeOffs = new Map();
      for (; done < nodes.length && this.hasTicks(); done++) takeOffs.set(nodes[done], this.expand(nodes[done]));
      for (const circuit of findCircuits([...takeOffs.keys()])) this.steer(circuit, takeOffs);
    }
    return [...origin.next];
  }

  private hasTicks(): boolean {
    this.isWhole &&= this.pilot.ticks < this.maxTicks;
    return this.isWhole;
  }

  /** Makes the plain moves, with one direction held, which go furthest. Returns the take-offs that are worth steering. */
  private expand(node: Node): Pose[] {
    const { pilot } = this;
    const { pose } = node;
    const { stance } = pose.state;
    const takeOffs = [stance === 'air' ? pose : pilot.hold(pose, JUMP, 1)];
    if (stance === 'ground') {
      const drop = pilot.hold(pose, DROP, 1);
      if (drop.state.speedY >= 0 && !isDown(drop.state)) takeOffs.push(drop);
    }
    const { ladders } = this.groundOf(pose.map).figure;
    for (const y of ladders && stance !== 'air' ? SIDES : []) this.settle(node, this.stride(pose, { ...NO_KEYS, y }));
    for (const x of SIDES) {
      const keys = { ...NO_KEYS, x };
      if (stance !== 'ground') this.leap(node, takeOffs[0], { ...keys, jump: stance === 'ladder' });
      if (stance === 'air') continue;
      const step = this.stride(pose, keys);
      this.settle(node, step);
      for (const y of ladders && stance === 'ground' ? SIDES : []) {
        const grab = this.stride(pose, { ...keys, y });
        if (grab.state.stance === 'ladder') this.settle(node, grab);
      }
      takeOffs.push(...this.runAndJump(node, step, keys));
    }
    return takeOffs;
  }

  /** Goes as far as the next cell, or until the stance changes. */
  private stride(from: Pose, keys: Keys): Pose {
    const { cellWidth } = this.pilot.grain;
    const axis = keys.x === 0 ? 'y' : 'x';
    const cell = Math.floor(from[axis] / cellWidth);
    const isDone = (state: PlatformerState): boolean =>
      state.stance !== from.state.stance || Math.floor(state[axis] / cellWidth) !== cell;
    return this.pilot.hold(from, keys, LONGEST_HOLD, isDone);
  }

  /** Runs up to full speed, and jumps there, at an edge or just short of a trap. Returns the take-offs at an edge. */
  private runAndJump(node: Node, step: Pose, keys: Keys): Pose[] {
    const { pilot } = this;
    const isFast = ({ stance, speedX }: PlatformerState): boolean =>
      stance !== 'ground' || Math.abs(speedX) >= pilot.tuning.speed;
    const isRunning = ({ ending, state }: Pose): boolean => ending === null && state.stance === 'ground';
    let run = isRunning(step) && !isFast(step.state) ? pilot.hold(step, keys, LONGEST_HOLD, isFast) : step;
    if (isRunning(run)) run = this.stride(run, keys);
    if (run.ending !== null) {
      this.settle(node, run);
      run = pilot.hold(run.before as Pose, keys, run.ticks - 1);
    } else if (isDown(run.state)) {
      this.leap(node, run, { ...keys, jump: true });
      return [];
    }
    // This is the first tick past an edge. The rest of the time in which a late jump counts is the player's margin.
    const jump = pilot.hold(run, { ...keys, jump: true }, 1);
    this.leap(node, jump, { ...keys, jump: true });
    if (isDown(run.state)) return [jump];
    this.leap(node, run, keys);
    return [jump, run];
  }

  /** Holds keys until it is down again, and takes hold of any ladder on the way. */
  private leap(node: Node, from: Pose, keys: Keys): void {
    const { pilot } = this;
    const end = from.ending === null ? pilot.hold(from, keys, LONGEST_HOLD, isDown) : from;
    const { hasPassedLadder } = pilot;
    this.settle(node, end);
    if (hasPassedLadder && end !== from) this.settle(node, pilot.hold(from, { ...keys, y: -1 }, LONGEST_HOLD, isDown));
  }

  private steer(circuit: Node[], takeOffs: TakeOffs): void {
    const steerings = new Map<string, Steering>();
    for (const node of circuit.sort((a, b) => a.pose.y - b.pose.y)) {
      const { map } = node.pose;
      const steering = remember(steerings, map, () => new Steering(this.pilot, this.groundOf(map).map.mask.width));
      for (const takeOff of takeOffs.get(node) ?? []) {
        if (this.hasTicks()) steering.fly(takeOff, (end) => this.settle(node, end));
      }
    }
  }

  /** Lets go of the keys until the body is at rest or has been put in mid-air, and makes that the end of a move. */
  private settle(node: Node, last: Pose, isPut = false): void {
    const { pilot } = this;
    for (let pose = last, bounces = 0; bounces < MAX_BOUNCES; bounces++) {
      const { ending, state } = pose;
      if (ending === 'left' || (pose.map !== node.pose.map && !this.changesMaps)) {
        node.hasWayOut = true;
        return;
      }
      const ledge = state.stance === 'ground' ? this.groundOf(pose.map).ledgeAt(pose) : undefined;
      if (ledge && !this.ledges.has(ledge)) this.ledges.set(ledge, pose);
      if (ending === null && (isDown(state) ? state.speedX === 0 && !state.isJumpHeld : isPut)) {
        this.link(node, pose, ledge);
        return;
      }
      isPut = ending === 'teleport';
      const isDone = isDown(state) ? isStillOrFalling : isDown;
      pose = pilot.hold(pose, NO_KEYS, isPut ? 1 : LONGEST_HOLD, isDone);
    }
  }

  private link(from: Node, pose: Pose, ledge: Ledge | undefined): void {
    const { cellWidth } = this.pilot.grain;
    const { map, x, y, state } = pose;
    const row = ledge ? `#${ledge.id}` : Math.floor(y / cellWidth);
    const speeds = state.stance === 'air' ? `${Math.sign(state.speedX)} ${Math.sign(state.speedY)}` : state.stance;
    const key = `${Math.floor(x / cellWidth)} ${row} ${speeds} ${map}`;
    let node = this.byKey.get(key);
    if (!node) {
      node = { pose, ledge, next: new Set(), hasWayOut: false };
      this.byKey.set(key, node);
      this.nodes.push(node);
      if (ledge) this.join(node, ledge);
    }
    from.next.add(node);
  }

  /** A ledge can be walked both ways, though a fast body's strides may skip some of its cells. */
  private join(node: Node, ledge: Ledge): void {
    const first = remember(this.byLedge, ledge, () => node);
    first.next.add(node);
    node.next.add(first);
  }
}

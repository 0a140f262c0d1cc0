import { Collider } from '../geometry/collider.js';
import { Sweep } from '../geometry/sweep.js';
import { Motion } from './motion.js';
import { Scene } from './scene.js';

/** The objects that one move works in. */
export class Workspace {
  readonly scene: Scene = new Scene();
  readonly collider: Collider = new Collider();
  readonly sweep: Sweep = new Sweep();
  readonly motion: Motion = new Motion();
  isBusy = false;
}

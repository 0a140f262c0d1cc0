import { withCapacity } from './arrays.js';

/** Joins numbers into connected components. A component goes by its smallest number. */
export class DisjointSets {
  private parents: Int32Array;
  private count = 0;

  /** Starts with the numbers below `count`, each on its own. */
  constructor(count = 0) {
    this.parents = new Int32Array(Math.max(count, 64));
    while (this.count < count) this.add();
  }

  /** Adds the next number, and returns it. */
  add(): number {
    if (this.count === this.parents.length) this.parents = withCapacity(this.parents, this.count + 1);
    this.parents[this.count] = this.count;
    return this.count++;
  }

  componentOf(number: number): number {
    const { parents } = this;
    let root = number;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  /** False when the two were joined already. */
  join(one: number, other: number): boolean {
    const a = this.componentOf(one);
    const b = this.componentOf(other);
    this.parents[Math.max(a, b)] = Math.min(a, b);
    return a !== b;
  }
}

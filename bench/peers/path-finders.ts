import EasyStar from 'easystarjs';
import createPlanner from 'l1-path-finder';
import type { Pixels, Point } from 'maskmap';
import ndarray from 'ndarray';
import PF from 'pathfinding';
import { WALL, words } from '../masks.js';

/** Whether a path was found between two cells. */
export type Finder = (from: Point, to: Point) => boolean;

export function wallsOf(pixels: Pixels): Uint8Array {
  return Uint8Array.from(words(pixels), (color) => (color === WALL ? 1 : 0));
}

export function buildL1(walls: Uint8Array, { width, height }: Pixels): Finder {
  const planner = createPlanner(ndarray(walls, [width, height], [1, width]));
  return (from, to) => planner.search(from.x, from.y, to.x, to.y, []) < Infinity;
}

function toRows(walls: Uint8Array, { width, height }: Pixels): number[][] {
  return Array.from({ length: height }, (_, y) => Array.from(walls.subarray(y * width, (y + 1) * width)));
}

/** Jump point search. It dirties its grid, so only the nodes that it touched are reset, which is far quicker than a clone. */
export function buildJumpPoint(walls: Uint8Array, pixels: Pixels): Finder {
  const grid = new PF.Grid(toRows(walls, pixels));
  const finder = new PF.JumpPointFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const touched: { opened: boolean; closed: boolean; parent: unknown; h: number; isTouched: boolean }[] = [];
  const getNodeAt = grid.getNodeAt.bind(grid);
  grid.getNodeAt = (x: number, y: number) => {
    const node = getNodeAt(x, y);
    if (!node.isTouched) touched.push(node);
    node.isTouched = true;
    return node;
  };
  return (from, to) => {
    const path = finder.findPath(from.x, from.y, to.x, to.y, grid);
    for (const node of touched.splice(0))
      Object.assign(node, { opened: false, closed: false, parent: null, h: 0, isTouched: false });
    return path.length > 0;
  };
}

export function buildEasyStar(walls: Uint8Array, pixels: Pixels): Finder {
  const star = new EasyStar.js();
  star.setGrid(toRows(walls, pixels));
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  return (from, to) => {
    let isFound = false;
    star.findPath(from.x, from.y, to.x, to.y, (path: unknown) => {
      isFound = path !== null;
    });
    star.calculate();
    return isFound;
  };
}

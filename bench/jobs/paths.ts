import { createMask, findPath, type Pixels, type Point, preparePaths } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { type Context, check, geometricMean, type Job, type Row, race } from '../harness.js';
import { FLOOR, WALL, words } from '../masks.js';
import { buildEasyStar, buildJumpPoint, buildL1, type Finder, wallsOf } from '../peers/path-finders.js';
import { freePlaces } from '../places.js';

const QUERIES = 300;
/** The grid searches are slow enough for a sample of the queries to do. */
const GRID_QUERIES = 12;
/** Beyond this the peers need minutes and gigabytes. */
const MAX_PIXELS = 2048 * 2048;

interface Course {
  name: string;
  pixels: Pixels;
  /** Whole cells, with a way between them. */
  queries: { from: Point; to: Point }[];
}

const centre = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });
const spread = <T>(all: T[], count: number): T[] =>
  Array.from(
    { length: Math.min(count, all.length) },
    (_, i) => all[Math.floor(((i + 0.5) * all.length) / Math.min(count, all.length))],
  );

async function* courses({ scenes, seed, corpus }: Context): AsyncGenerator<Course> {
  for await (const { name, pixels } of scenes()) {
    if (pixels.width * pixels.height > MAX_PIXELS) continue;
    // Every finder gets the same job: the peers know nothing of traps.
    const colors = words(pixels);
    colors.set(colors.map((color) => (color === WALL ? WALL : FLOOR)));
    const [mask, random, queries] = [createMask(pixels), seeded(seed), [] as Course['queries']];
    while (queries.length < QUERIES) {
      const [from, to] = freePlaces(mask, {}, 2, random).map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
      if (findPath(mask, centre(from), centre(to)).status === 'found') queries.push({ from, to });
    }
    yield { name, pixels, queries };
  }
  if (!corpus) return;
  const reader = '../../test/support/movingai.js';
  const { movingAiMaps } = await import(reader);
  for (const { name, rows, queries } of movingAiMaps(`${corpus}/movingai`)) {
    const colors = Uint32Array.from(rows.join(''), (cell) => (cell === '#' ? WALL : FLOOR));
    const pixels = { width: rows[0].length, height: rows.length, data: new Uint8Array(colors.buffer) };
    yield { name, pixels, queries: spread(queries, QUERIES) };
  }
}

function askAll(finder: Finder, queries: Course['queries']): void {
  for (const { from, to } of queries) check(finder(from, to), 'a path was not found');
}

export const run: Job = async (context) => {
  const rows: Row[] = [];
  const report = (row: Row): void => {
    rows.push(row);
    context.report(row);
  };
  for await (const { name: input, pixels, queries } of courses(context)) {
    const walls = wallsOf(pixels);
    const masks = Array.from({ length: 3 }, () => createMask(pixels));
    let [mask, l1] = [masks[0], (() => false) as Finder];
    const buildOurs = (): void => {
      mask = masks.pop() ?? mask;
      preparePaths(mask);
    };
    const buildTheirs = (): void => {
      l1 = buildL1(walls, pixels);
    };
    const [build, l1Build] = await race([buildOurs, buildTheirs], masks.length);
    report({ job: 'preparePaths', input, ours: build, peer: 'l1-path-finder', theirs: l1Build, unit: 'ms', target: 1 });

    const ours: Finder = (from, to) => findPath(mask, centre(from), centre(to)).status === 'found';
    const sample = spread(queries, GRID_QUERIES);
    for (const [peer, finder, asked, rounds, target] of [
      ['l1-path-finder', l1, queries, 8, 1],
      ['PathFinding.js', buildJumpPoint(walls, pixels), sample, 2, 1],
      ['easystarjs', buildEasyStar(walls, pixels), sample, 2, 1],
    ] as const) {
      const times = await race([() => askAll(ours, asked), () => askAll(finder, asked)], rounds);
      const [query, theirs] = times.map((ms) => (ms * 1000) / asked.length);
      report({ job: 'findPath', input, ours: query, peer, theirs, unit: 'µs', target });
    }

    if (pixels.width * pixels.height < MAX_PIXELS) continue;
    const edits = [];
    for (const { from, to } of sample) {
      const door = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width: 32, height: 8 };
      const editThenAsk = (): unknown => {
        mask.paint(door, mask.pickColor(door.x, door.y).name === 'obstacle' ? 'walkable' : 'obstacle');
        return findPath(mask, centre(from), centre(to));
      };
      edits.push(...(await race([editThenAsk], 2)));
    }
    const edit = edits.reduce((sum, ms) => sum + ms) / edits.length;
    context.report({
      job: 'a door, then findPath',
      input,
      ours: edit,
      peer: 'our full build',
      theirs: build,
      unit: 'ms',
      target: 10,
    });
  }

  for (const [job, peer, target] of [
    ['preparePaths', 'l1-path-finder', 1],
    ['findPath', 'l1-path-finder', 2],
    ['findPath', 'PathFinding.js', 100],
    ['findPath', 'easystarjs', 100],
  ] as const) {
    const group = rows.filter((row) => row.job === job && row.peer === peer);
    const [ours, theirs] = (['ours', 'theirs'] as const).map((side) => geometricMean(group.map((row) => row[side])));
    context.report({ ...group[0], input: `geometric mean of ${group.length} maps`, ours, theirs, target });
  }
};

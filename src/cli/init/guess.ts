import { percent } from '../../core/percent.js';
import type { Point } from '../../core/shapes.js';
import type { LoadedImage } from '../../load/image.js';
import { formatColor, TRANSPARENT } from '../../palette/color.js';
import type { Palette } from '../../palette/palette.js';
import { usageError } from '../terminal.js';
import { colorName } from './colors.js';
import { findPaints, type Paint, type Painting } from './paints.js';
import { toPalette } from './palette.js';
import { chooseReading } from './reading.js';

/** Mask pixels that the owner says are floor or wall. */
export interface Points {
  floor?: Point[];
  wall?: Point[];
}

/** What the owner has said of the colours, and the way to learn more. */
export interface Owner extends Points {
  isSideView?: boolean;
  /** Whether each colour is a wall. It grows with every answer, so that the next mask needs no second asking. */
  said: Map<Paint['color'], boolean>;
  /** Puts a question, and returns one of the choices. The first is the default. */
  ask?: (question: string, choices: readonly string[]) => Promise<string>;
}

export interface Guess {
  /** Undefined when the default one reads the mask rightly. */
  palette?: Palette;
  /** A sentence for each colour that may be the other way round, with the flag that settles it. */
  doubts: string[];
}

export async function guessPalette(file: string, pixels: LoadedImage, owner: Owner): Promise<Guess> {
  const { said, ask } = owner;
  checkPoints(file, pixels, owner);
  const painting = findPaints(pixels, owner);
  for (const [{ color }, isWall] of pointedAt(file, painting, owner)) said.set(color, isWall);
  for (;;) {
    const answered = painting.paints.filter(({ color }) => said.has(color));
    const answers = new Map(answered.map((paint) => [paint, said.get(paint.color) as boolean]));
    const { walls, doubts } = chooseReading(painting, answers);
    const choicesFor = (paint: Paint): string[] => (walls.has(paint) ? ['wall', 'floor'] : ['floor', 'wall']);
    if (!ask || doubts.length === 0) {
      const sentences = doubts.map((paint) => {
        const [taken, other] = choicesFor(paint);
        return `In doubt: ${describe(paint)} is taken for ${taken}. If it is ${other}, run again with --${other} ${pointName(paint.at)}`;
      });
      return { palette: toPalette(pixels, painting, walls), doubts: sentences };
    }
    const [paint] = doubts;
    const question = `In ${file}, what is ${describe(paint)}, as at ${pointName(paint.at)}?`;
    said.set(paint.color, (await ask(question, choicesFor(paint))) === 'wall');
  }
}

export function hasPoints(points: Points): boolean {
  return listPoints(points).length > 0;
}

export function listPoints({ floor = [], wall = [] }: Points): { point: Point; isWall: boolean; flag: string }[] {
  return [
    ...floor.map((point) => ({ point, isWall: false, flag: `--floor ${pointName(point)}` })),
    ...wall.map((point) => ({ point, isWall: true, flag: `--wall ${pointName(point)}` })),
  ];
}

export function checkPoints(file: string, { width, height }: LoadedImage, points: Points): void {
  const outside = listPoints(points).find(({ point }) => point.x >= width || point.y >= height);
  if (!outside) return;
  const corner = pointName({ x: width - 1, y: height - 1 });
  throw usageError(`${outside.flag} is outside ${file}. Pass a pixel of the mask, from 0,0 to ${corner}.`);
}

function pointedAt(file: string, painting: Painting, points: Points): Map<Paint, boolean> {
  const listed = listPoints(points).map((one) => ({ ...one, paint: painting.paintAt(one.point) as Paint }));
  for (const { paint, isWall, flag } of listed) {
    const clash = listed.find((other) => other.paint === paint && other.isWall !== isWall);
    if (!clash) continue;
    throw usageError(
      `${flag} and ${clash.flag} are both on ${describe(paint)} in ${file}. A colour has one meaning: move a point, or repaint.`,
    );
  }
  const answers = new Map(listed.map(({ paint, isWall }) => [paint, isWall]));
  if (painting.paints.every((paint) => answers.get(paint))) {
    throw usageError(`--wall is on every colour of ${file}, which leaves no floor. Leave one out.`);
  }
  return answers;
}

function describe({ color, fraction }: Paint): string {
  const part = `${percent(fraction)} of the map`;
  if (color === undefined) return `the art (${part})`;
  return color === TRANSPARENT ? `transparent (${part})` : `${formatColor(color)} (${colorName(color)}, ${part})`;
}

function pointName({ x, y }: Point): string {
  return `${x},${y}`;
}

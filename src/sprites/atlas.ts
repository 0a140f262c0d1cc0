import { MaskmapError, quote } from '../core/errors.js';
import type { Pixels } from '../core/shapes.js';
import { refuseName } from '../core/suggest.js';
import { type Animation, createAnimation } from './animation.js';
import type { PlacedTag } from './aseprite-tags.js';
import { type AtlasFile, checkFrameCount, readAtlasFile } from './atlas-file.js';
import { invalidAtlas } from './atlas-schema.js';
import type { Frame } from './frame.js';

/** Named frames and animations, from one or several packed images. */
export interface Atlas<Image = Pixels> {
  /** In the order of the files. */
  readonly frames: readonly Frame<Image>[];
  /** The names of the animations that the files define. */
  readonly animations: readonly string[];
  frame(name: string): Frame<Image>;
  /** An animation that the files define, or else the frames named `name` and a number, in the numbers' order. */
  animation(name: string): Animation<Image>;
}

/** Reads parsed atlas JSON, or an array of it for a multi-pack. Each frame's `image` is a path: nothing is loaded. */
export function createAtlas(json: object | readonly object[]): Atlas<string> {
  const files = Array.isArray(json)
    ? json.map((each, i) => readAtlasFile(each, `atlas[${i}]`))
    : [readAtlasFile(json, 'atlas')];
  return assemble(files);
}

export function assemble<Image>(files: AtlasFile<Image>[]): Atlas<Image> {
  if (files.length === 0) throw invalidAtlas('atlas', 'the list of files is empty');
  const frames = files.flatMap((file) => file.frames);
  checkFrameCount(files[0].name, frames.length);
  // Where names repeat, the first wins.
  const byName = new Map(frames.toReversed().map((frame) => [frame.name, frame]));
  const animations = defineAnimations(files, byName);
  const defined = [...animations.keys()];
  let series: Map<string, Frame<Image>[]> | undefined;
  return {
    frames,
    animations: defined,
    frame: (name) => byName.get(name) ?? refuseName('atlas', 'frame', name, [...byName.keys()]),
    animation(name) {
      let animation = animations.get(name);
      if (animation) return animation;
      for (const file of files) {
        const doubt = file.tags.find((tag) => tag.name === name)?.doubt;
        if (doubt) throw new MaskmapError('invalid-atlas', `${file.name}: the tag ${quote(name)} ${doubt}.`);
      }
      series ??= numberedSeries(frames);
      const steps = series.get(name) ?? refuseName('atlas', 'animation', name, [...defined, ...series.keys()]);
      animation = createAnimation(steps);
      animations.set(name, animation);
      return animation;
    },
  };
}

function defineAnimations<Image>(
  files: AtlasFile<Image>[],
  byName: Map<string, Frame<Image>>,
): Map<string, Animation<Image>> {
  const animations = new Map<string, Animation<Image>>();
  let total = 0;
  for (const file of files) {
    const define = (name: string, length: number, frameAt: (step: number) => Frame<Image>, loop: boolean): void => {
      if (length === 0 || animations.has(name)) return;
      total += length;
      checkFrameCount(file.name, total);
      const frames = Array.from({ length }, (_, step) => frameAt(step));
      animations.set(name, createAnimation(frames, { loop }));
    };
    for (const tag of file.tags) {
      define(tag.name, stepsOf(tag), (step) => file.frames[indexAt(tag, step)], tag.repeat === 0);
    }
    for (const [name, names] of file.sequences) {
      const frameAt = (step: number): Frame<Image> => {
        const frame = byName.get(names[step]);
        if (frame) return frame;
        const problem = `the animation ${quote(name)} shows ${quote(names[step])}, which is in none of the given files`;
        throw invalidAtlas(file.name, problem);
      };
      define(name, names.length, frameAt, true);
    }
  }
  return animations;
}

/** A ping-pong shows each end once at a turn, and counts each way as one repeat. */
function stepsOf({ places, direction, repeat }: PlacedTag): number {
  const span = places.length - 1;
  if (!direction.startsWith('pingpong') || span <= 0) return (span + 1) * (repeat || 1);
  return repeat ? span * repeat + 1 : span * 2;
}

function indexAt({ places, direction }: PlacedTag, step: number): number {
  const span = places.length - 1;
  const bounces = direction.startsWith('pingpong') && span > 0;
  const along = bounces ? span - Math.abs((step % (span * 2)) - span) : step % (span + 1);
  return places[direction.endsWith('reverse') ? span - along : along];
}

/** Groups names such as `walk-2.png` and `walk.010` under `walk`. */
function numberedSeries<Image>(frames: Frame<Image>[]): Map<string, Frame<Image>[]> {
  const numbered = frames.flatMap((frame) => {
    const match = /(?<!\d)(\d+)(?:\.[a-z]+)?$/i.exec(frame.name);
    if (!match) return [];
    return { frame, stem: frame.name.slice(0, match.index).replace(/[-_./ ]$/, ''), number: Number(match[1]) };
  });
  const series = new Map<string, Frame<Image>[]>();
  for (const { frame, stem } of numbered.sort((a, b) => a.number - b.number)) {
    if (!series.get(stem)?.push(frame)) series.set(stem, [frame]);
  }
  return series;
}

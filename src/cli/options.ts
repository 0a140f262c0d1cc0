import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_BODY_SIZE } from '../core/limits.js';
import { between, positive, type Schema } from '../core/schema.js';
import type { Point } from '../core/shapes.js';
import type { MaskSettings } from '../validate/bare-mask.js';
import { usageError } from './terminal.js';

/** A parser for an option's number. */
export function numberOption({ accepts, expected }: Schema): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && accepts(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Pass ${expected}.`);
  };
}

export function paletteOption(): Option {
  return new Option('--palette <file>', 'a JSON or world file, JSON, or obstacle=000000+ff0000/walkable=ffffff');
}

export function radiusOption(description: string): Option {
  return new Option('--radius <px>', description).argParser(numberOption(between(0, MAX_BODY_SIZE / 2)));
}

/** Adds the options that stand in for a world file. They arrive as `MaskSettings`. */
export function addMaskOptions(command: Command): Command {
  return command
    .optionsGroup('For a bare mask:')
    .addOption(paletteOption())
    .addOption(radiusOption("the hero's radius"))
    .option('--image <file>', "the map's art")
    .option('--scale <factor>', 'map pixels to a mask pixel', numberOption(positive))
    .option('--side-view', 'the hero runs and jumps')
    .optionsGroup('Options:');
}

/** Throws if any of them is given. */
export function refuseMaskOptions(given: MaskSettings, worldFile: string): void {
  const option = (['palette', 'radius', 'image', 'scale', 'sideView'] as const).find((key) => given[key] !== undefined);
  if (option)
    throw usageError(
      `--${option.replace('sideView', 'side-view')} is for a bare mask. Set it in ${worldFile} instead.`,
    );
}

export function pointOption(name: 'floor' | 'wall'): Option {
  const description = `a pixel of the mask whose colour is ${name}; repeat it for more colours`;
  return new Option(`--${name} <x,y>`, description).conflicts('palette').argParser((text, earlier: Point[] = []) => {
    const match = /^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text);
    if (!match) throw new InvalidArgumentError('Pass a pixel of the mask as X,Y with no space, such as 120,45.');
    return [...earlier, { x: Math.floor(Number(match[1])), y: Math.floor(Number(match[2])) }];
  });
}

export function addPair(text: string, pairs: [string, string][] = []): [string, string][] {
  const match = /^(.+)=([^=]+)$/s.exec(text);
  if (!match) throw new InvalidArgumentError('Pass a word and a surface, such as wall=obstacle.');
  return [...pairs, [match[1], match[2].trim()]];
}

export function addWord(word: string, words: string[] = []): string[] {
  return [...words, word];
}

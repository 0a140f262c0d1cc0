import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_BODY_SIZE } from '../core/limits.js';

/** A parser for an option's number. */
export function numberOption(accepts: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && accepts(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Pass ${expected}.`);
  };
}

export function paletteOption(): Option {
  return new Option('--palette <file>', 'a JSON or world file, JSON, or obstacle=000000+ff0000/walkable=ffffff');
}

export function radiusOption(description: string): Option {
  const most = MAX_BODY_SIZE / 2;
  const parse = numberOption((radius) => radius >= 0 && radius <= most, `a number from 0 to ${most}`);
  return new Option('--radius <px>', description).argParser(parse);
}

/** Adds the options that stand in for a world file. They arrive as `MaskSettings`. */
export function addMaskOptions(command: Command): Command {
  const scale = numberOption((value) => value > 0 && value < Infinity, 'a number above 0');
  return command
    .optionsGroup('For a bare mask:')
    .addOption(paletteOption())
    .addOption(radiusOption("the hero's radius"))
    .option('--image <file>', "the map's art")
    .option('--scale <factor>', 'map pixels to a mask pixel', scale)
    .option('--side-view', 'the hero runs and jumps')
    .optionsGroup('Options:');
}

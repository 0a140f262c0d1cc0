import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Point } from '../core/shapes.js';
import type { InitFlags } from './init/run.js';
import { paletteOption, radiusOption } from './options.js';
import { ask, canAsk } from './terminal.js';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a world file for masks, or add their new patches to one')
    .argument('<masks...>', 'the masks, one a map')
    .option('--out <world.json>', 'the world file (default: world.json, here or already beside the masks)')
    .addOption(paletteOption())
    .addOption(pointOption('floor'))
    .addOption(pointOption('wall'))
    .addOption(radiusOption("the hero's radius in a new world (default: 8)"))
    .option('--side-view', 'the maps are seen from the side, and the hero runs and jumps')
    .action(async (masks: string[], flags: InitFlags) => {
      const { runInit } = await import('./init/run.js');
      await runInit(masks, flags, canAsk() ? ask : undefined);
    });
}

function pointOption(name: 'floor' | 'wall'): Option {
  const description = `a pixel of the mask whose colour is ${name}; repeat it for more colours`;
  return new Option(`--${name} <x,y>`, description).conflicts('palette').argParser((text, earlier: Point[] = []) => {
    const match = /^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text);
    if (!match) throw new InvalidArgumentError('Pass a pixel of the mask as X,Y with no space, such as 120,45.');
    return [...earlier, { x: Math.floor(Number(match[1])), y: Math.floor(Number(match[2])) }];
  });
}

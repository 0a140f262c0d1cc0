import { type Command, InvalidArgumentError, Option } from 'commander';
import type { BakeFlags } from './bake/run.js';
import { paletteOption, radiusOption } from './options.js';

function addPair(text: string, pairs: [string, string][] = []): [string, string][] {
  const match = /^(.+)=([^=]+)$/s.exec(text);
  if (!match) throw new InvalidArgumentError('Pass a word and a surface, such as wall=obstacle.');
  return [...pairs, [match[1], match[2].trim()]];
}

export function register(program: Command): void {
  program
    .command('bake')
    .description('turn tile maps into art, masks and a world file')
    .argument('<maps...>', 'Tiled maps (.tmx, .tmj, .json) or tile-array files')
    .requiredOption('--out <folder>', 'where to write')
    .option('--force', 'overwrite what has been edited there since the last bake')
    .addOption(paletteOption())
    .addOption(radiusOption("the hero's radius in a new world (default: a quarter of a tile, at most 8)"))
    .optionsGroup('For Tiled maps:')
    .option(
      '--surface <word=surface>',
      'a class, the name of a layer or object, or a true property that means a surface; repeatable',
      addPair,
    )
    .option(
      '--ignore <word>',
      'a layer or class that leaves the mask alone; repeatable',
      (word, words: string[] = []) => [...words, word],
    )
    .option('--empty <surface>', 'the surface of cells that hold no tile')
    .addOption(
      new Option('--tile-shapes <how>', 'in a collision layer, whether a tile blocks as it is drawn or whole').choices([
        'auto',
        'drawn',
        'whole',
      ]),
    )
    .optionsGroup('Options:')
    .action(async (maps: string[], flags: BakeFlags) => {
      const { runBake } = await import('./bake/run.js');
      await runBake(maps, flags);
    });
}

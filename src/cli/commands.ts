import { type Command, Option } from 'commander';
import { whole } from '../core/schema.js';
import { addMaskOptions, addPair, addWord, numberOption, paletteOption, pointOption, radiusOption } from './options.js';
import { ask, canAsk } from './terminal.js';

/** Each command's code is loaded only when it runs, so that the others do not slow its start. */
export function addCommands(program: Command): void {
  const validate = program
    .command('validate')
    .description('check that masks are cleanly painted and that the hero can finish the level')
    .argument('<files...>', 'world files, bare masks, or folders of them')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json', 'github']).default('text'))
    .option('--max-warnings <count>', 'fail when there are more warnings than this', numberOption(whole(0)))
    .option('--overlay <out.png>', 'draw the masks over their art, with the findings numbered')
    .option('--report <out.html>', 'write a page with every map and a close-up of each finding')
    .option('--force', 'let --overlay and --report replace files that they did not write')
    .option('--watch', 'run again on each save')
    .addHelpText('after', '\nExits with 0 for no errors, 1 for errors or too many warnings, 2 when it could not run.')
    .action(async (files, flags) => (await import('./validate/run.js')).runValidate(files, flags));
  addMaskOptions(validate);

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
    .action(async (masks, flags) => (await import('./init/run.js')).runInit(masks, flags, canAsk() ? ask : undefined));

  program
    .command('fix')
    .description('write a mask as a small PNG of exact palette colours that the game reads just the same')
    .argument('<files...>', 'masks, or world files for all their masks')
    .addOption(new Option('--out <file.png>', 'where to write the one mask').conflicts('write'))
    .option('--write', 'replace each mask')
    .option('--force', 'let --out replace a file that fix did not write')
    .addOption(paletteOption())
    .action(async (files, flags) => (await import('./fix/run.js')).runFix(files, flags));

  const shapes = new Option(
    '--tile-shapes <how>',
    'in a collision layer, whether a tile blocks as it is drawn or whole',
  );
  const word = 'a class, the name of a layer or object, or a true property';
  program
    .command('bake')
    .description('turn tile maps into art, masks and a world file')
    .argument('<maps...>', 'Tiled maps (.tmx, .tmj, .json) or tile-array files')
    .requiredOption('--out <folder>', 'where to write')
    .option('--force', 'overwrite what has been edited there since the last bake')
    .addOption(paletteOption())
    .addOption(radiusOption("the hero's radius in a new world (default: a quarter of a tile, at most 8)"))
    .optionsGroup('For Tiled maps:')
    .option('--surface <word=surface>', `${word} that means a surface; repeatable`, addPair)
    .option('--ignore <word>', 'a layer or class that leaves the mask alone; repeatable', addWord)
    .option('--empty <surface>', 'the surface of cells that hold no tile')
    .addOption(shapes.choices(['auto', 'drawn', 'whole']))
    .optionsGroup('Options:')
    .action(async (maps, flags) => (await import('./bake/run.js')).runBake(maps, flags));

  const play = program
    .command('play')
    .description('walk a level in the browser; saving a file reloads it')
    .argument('<file>', 'a world file or a bare mask')
    .option('--port <number>', 'where to listen (default: 4820, or any free one)', numberOption(whole(0, 65_535)))
    .action(async (file, flags) => (await import('./play/run.js')).runPlay(file, flags));
  addMaskOptions(play);
}

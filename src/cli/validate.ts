import { type Command, Option } from 'commander';
import { addMaskOptions, numberOption } from './options.js';
import type { ValidateFlags } from './validate/run.js';

export function register(program: Command): void {
  const count = numberOption((value) => Number.isInteger(value) && value >= 0, 'a whole number, 0 or more');
  const command = program
    .command('validate')
    .description('check that masks are cleanly painted and that the hero can finish the level')
    .argument('<files...>', 'world files, bare masks, or folders of them')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json', 'github']).default('text'))
    .option('--max-warnings <count>', 'fail when there are more warnings than this', count)
    .option('--overlay <out.png>', 'draw the masks over their art, with the findings numbered')
    .option('--report <out.html>', 'write a page with every map and a close-up of each finding')
    .option('--force', 'let --overlay and --report replace files that they did not write')
    .option('--watch', 'run again on each save')
    .addHelpText('after', '\nExits with 0 for no errors, 1 for errors or too many warnings, 2 when it could not run.');
  addMaskOptions(command).action(async (files: string[], flags: ValidateFlags) => {
    const { runValidate } = await import('./validate/run.js');
    await runValidate(files, flags);
  });
}

import { type Command, Option } from 'commander';
import type { FixFlags } from './fix/run.js';
import { paletteOption } from './options.js';

export function register(program: Command): void {
  program
    .command('fix')
    .description('write a mask as a small PNG of exact palette colours that the game reads just the same')
    .argument('<files...>', 'masks, or world files for all their masks')
    .addOption(new Option('--out <file.png>', 'where to write the one mask').conflicts('write'))
    .option('--write', 'replace each mask')
    .option('--force', 'let --out replace a file that fix did not write')
    .addOption(paletteOption())
    .action(async (files: string[], flags: FixFlags) => {
      const { runFix } = await import('./fix/run.js');
      await runFix(files, flags);
    });
}

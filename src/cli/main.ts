#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { addCommands } from './commands.js';
import { COULD_NOT_RUN, printError } from './terminal.js';

const { version, description } = createRequire(import.meta.url)('../../package.json');
const program = new Command('maskmap')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see how to use it.')
  .exitOverride();
addCommands(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printError(error);
  process.exitCode = COULD_NOT_RUN;
});

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own errors, and throws for --help and --version too.
  if (!(error instanceof CommanderError)) printError(error);
  if (!(error instanceof CommanderError && error.exitCode === 0)) process.exitCode = COULD_NOT_RUN;
}

import { dirname } from 'node:path';
import { DEFAULT_RADIUS, isWorldFile, type MaskSettings } from '../../validate/bare-mask.js';
import { findArt, isFolder } from '../../validate/find-inputs.js';
import { checkAll, type Outcome } from '../../validate/outcome.js';
import { refuseMaskOptions } from '../options.js';
import { print, printError, usageError, withProgress } from '../terminal.js';
import { watch } from '../validate/watch.js';
import { type Edition, toEdition } from './edition.js';
import { PlayServer } from './server.js';

export interface PlayFlags extends MaskSettings {
  port?: number;
}

const MAX_PRINTED_ERRORS = 5;

export async function runPlay(file: string, { port, ...given }: PlayFlags): Promise<void> {
  if (await isFolder(file)) throw usageError(`${file} is a folder. Pass a world file or a mask.`);
  if (isWorldFile(file)) refuseMaskOptions({ ...given, sideView: undefined }, file);
  const { failures, levels } = await check(file, given);
  if (failures.length > 0) throw failures[0].error;
  if (given.sideView && levels[0].definition && !levels[0].bodies[0].shape.platformer) {
    throw usageError(`The hero of ${file} does not jump. Give it "platformer": {} under "bodies", and play again.`);
  }

  const server = new PlayServer(new URL('public/', import.meta.url));
  const address = await server.listen(port);
  let edition: Edition | undefined;
  await watch([file], async () => {
    const outcome = await check(file, given);
    edition = await toEdition(file, outcome, edition);
    server.publish(edition);
    print(`Playing ${file} at ${address}`);
    const { errors } = edition.update;
    if (errors.length > 0) printError(errors.slice(0, MAX_PRINTED_ERRORS).join('\n'));
    return outcome.files;
  });
}

async function check(file: string, given: MaskSettings): Promise<Outcome> {
  if (isWorldFile(file)) return withProgress((onStep) => checkAll([file], given, onStep));
  // A missing folder is reported when the mask is read.
  const image = given.image ?? (await findArt(file).catch(() => undefined));
  const radius = given.sideView ? undefined : DEFAULT_RADIUS;
  const outcome = await withProgress((onStep) => checkAll([file], { radius, ...given, image }, onStep));
  // Art that is saved later shows as a change to the folder.
  if (image === undefined) outcome.files.add(dirname(file));
  return outcome;
}

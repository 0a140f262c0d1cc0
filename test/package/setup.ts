import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectFiles, root, run, scratchFolder, writeFiles } from './support.js';

/** Too heavy to be development dependencies. Parcel 2.16 crashes at start with a later @lezer/lr. */
const BUNDLERS = ['parcel@2', '@lezer/lr@1.4.2', 'vite@7', 'webpack@5'];

/**
 * Installs the package as the README says, once for the whole suite. The scratch folder then holds `maskmap`, a clone
 * with no dist; `tarball` and `git`, a project for each route; and `bundlers`.
 */
export default async function setup({ provide }) {
  const scratch = scratchFolder('package');
  const teardown = () => rm(scratch, { recursive: true });
  const shell = (folder, command) =>
    run(join(scratch, folder), 'sh', '-c', `${command} --prefer-offline --no-audit --no-fund`);
  try {
    const readme = readFileSync(join(root, 'README.md'), 'utf8');
    const [pack, fromTarball, fromGit] = readme.match(/(?<=`)npm (?:pack|install)[^`]*/g);
    for (const path of projectFiles()) cpSync(join(root, path), join(scratch, 'maskmap', path));
    symlinkSync(join(root, 'node_modules'), join(scratch, 'maskmap/node_modules'));
    shell('maskmap', pack);

    const installs = {
      tarball: fromTarball,
      git: fromGit.replace('<repository URL>', pathToFileURL(root).href),
      bundlers: `npm install ${BUNDLERS.join(' ')}`,
    };
    for (const [folder, command] of Object.entries(installs)) {
      writeFiles(join(scratch, folder), { 'package.json': { type: 'module' } });
      cpSync(join(root, 'masks'), join(scratch, folder, 'masks'), { recursive: true });
      shell(folder, command);
    }
  } catch (error) {
    await teardown();
    throw error;
  }
  provide('scratch', scratch);
  return teardown;
}

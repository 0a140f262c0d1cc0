import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';

// All are bundled from what tsc wrote, because that is where the package's `#platform` import leads.

// `alias` lists the entry points for browsers again, because Parcel reads no `exports` by default.
const { main, alias } = JSON.parse(readFileSync('package.json', 'utf8'));
const browserEntries: string[] = [main, ...Object.values(alias)];

/** Bundles one file, and ends it with the licence of each package that it took code from. */
async function bundleWithLicences(outfile: string, options: BuildOptions): Promise<void> {
  const { metafile, outputFiles } = await build({
    ...options,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    write: false,
  });
  const folders = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@.+?\/)?.+?\//.exec(path) ?? []);
  const licences = [...new Set(folders)].map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) as string;
    return `/*! ${folder.replace(/.*node_modules\/|\/$/g, '')}\n${readFileSync(join(folder, file), 'utf8').trim()}\n*/\n`;
  });
  writeFileSync(outfile, outputFiles[0].text + licences.join(''));
}

await bundleWithLicences('dist/load/jsonc.js', { entryPoints: ['src/load/jsonc.ts'] });

await bundleWithLicences('dist/maskmap.browser.js', {
  stdin: {
    contents: browserEntries.map((path) => `export * from '${path}';`).join(''),
    resolveDir: '.',
  },
  minify: true,
});

rmSync('dist/bin', { recursive: true, force: true });

// Node starts the command sooner from a few files than from a hundred.
await build({
  entryPoints: ['dist/cli/main.js'],
  outdir: 'dist/bin',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

await build({
  entryPoints: [
    { in: 'dist/cli/play/page/main.js', out: 'main' },
    { in: 'src/cli/play/page/index.html', out: 'index' },
    { in: 'src/cli/play/page/style.css', out: 'style' },
  ],
  outdir: 'dist/bin/public',
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
});

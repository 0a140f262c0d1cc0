import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { MaskmapError, shortened } from '../core/errors.js';
import type { Finding, Severity } from '../core/findings.js';
import { compilePalette } from '../palette/compile.js';
import type { Palette } from '../palette/palette.js';
import { isWorldFile } from '../validate/bare-mask.js';
import { checkAll } from '../validate/outcome.js';
import { whereOf } from '../validate/reporters/summary.js';
import { printable } from '../validate/words.js';
import { maskModule, worldModule } from './modules.js';

export interface PluginOptions {
  /** The palette of every `?mask` import. A world file has its own. */
  palette?: Palette;
}

const QUERY = /^(.+)\?(mask|world)$/;

/** What a program imported. */
interface LevelModule {
  kind: string;
  path: string;
  /** Every file that was looked for when it was last read, found or not. */
  files: readonly string[];
}

/** Lets a Vite project import `./village.mask.png?mask` and `./world.json?world`, validated and classified. */
export default function maskmap(options?: PluginOptions): Plugin {
  const palette = options?.palette;
  compilePalette(palette);
  return {
    ...importLevels(palette),
    // A build gives workers plugins of their own.
    config: () => ({ worker: { plugins: () => [importLevels(palette)] } }),
  };
}

function importLevels(palette?: Palette): Plugin {
  const modules = new Map<string, LevelModule>();
  return {
    name: 'maskmap',
    enforce: 'pre',

    async resolveId(source, importer) {
      const [, target, kind] = QUERY.exec(source) ?? [];
      // A request to the development server comes as if from index.html. Only code may name a file to be read.
      if (!target || !importer || importer.endsWith('.html')) return;
      const resolved = await this.resolve(target, importer);
      // A file that is missing is still watched for, and reported as the validator would.
      const path = resolved?.id ?? (target.startsWith('.') ? resolve(dirname(importer), target) : undefined);
      if (path === undefined) return;
      // Vite's own plugins would take an id that ends as the file does for JSON or an image.
      const key = Buffer.from(relative(this.environment.config.root, path)).toString('base64url');
      const id = `\0maskmap/${key}/${kind}.js`;
      if (!modules.has(id)) modules.set(id, { kind, path, files: [] });
      return id;
    },

    async load(id) {
      const module = modules.get(id);
      if (!module) return;
      const { kind, path } = module;
      const file = relative('.', path);
      if (isWorldFile(file) !== (kind === 'world')) {
        throw new MaskmapError(
          'invalid-argument',
          `${file}?${kind}: import an image with ?mask, and a JSON file with ?world.`,
        );
      }
      const { levels, findings, failures, files } = await checkAll([file], kind === 'mask' ? { palette } : {});
      module.files = Array.from(files, (name) => resolve(name));
      for (const name of module.files) this.addWatchFile(name);
      const errors = failures[0]?.error.message ?? describe(findings, 'error');
      if (errors) return this.error({ message: errors, id: path, stack: '' });
      const warnings = describe(findings, 'warning');
      if (warnings) this.warn(warnings);
      return kind === 'mask' ? maskModule(levels[0]) : worldModule(levels[0]);
    },

    // Vite links a module to its files only once it has loaded, so by itself it would not hear of a mended level.
    hotUpdate({ file }) {
      const { moduleGraph, hot } = this.environment;
      const stale = [...modules].flatMap(
        ([id, { files }]) => (files.includes(resolve(file)) && moduleGraph.getModuleById(id)) || [],
      );
      if (stale.length === 0) return;
      for (const module of stale) moduleGraph.invalidateModule(module);
      hot.send({ type: 'full-reload' });
      return [];
    },
  };
}

function describe(findings: readonly Finding[], severity: Severity): string {
  const lineOf = (finding: Finding): string =>
    printable(`${[finding.rule, whereOf(finding), finding.file].filter(Boolean).join('  ')}: ${finding.message}`);
  const lines = findings.filter((finding) => finding.severity === severity).map(lineOf);
  return shortened(lines, ', which maskmap validate lists').join('\n');
}

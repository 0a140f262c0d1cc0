import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { compilePalette } from '../palette/compile.js';
import type { Palette } from '../palette/palette.js';
import { checkImport, type LevelImport } from './check.js';
import { maskModule, worldModule } from './modules.js';

export interface PluginOptions {
  /** The palette of every `?mask` import. A world file has its own. */
  palette?: Palette;
}

const QUERY = /^(.+)\?(mask|world)$/;

interface LevelModule extends LevelImport {
  /** What it was last read from. */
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
      if (!modules.has(id)) modules.set(id, { kind: kind as LevelImport['kind'], path, files: [] });
      return id;
    },

    async load(id) {
      const module = modules.get(id);
      if (!module) return;
      const { level, errors, warnings, files } = await checkImport(module, palette);
      module.files = files;
      for (const file of files) this.addWatchFile(file);
      if (!level) return this.error({ message: errors, id: module.path, stack: '' });
      if (warnings) this.warn(warnings);
      return module.kind === 'mask' ? maskModule(level) : worldModule(level);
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

import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** Suites that need more than `npm ci` provides, each with its own `npm run test:<name>`. */
const suites = ['browser', 'corpus', 'engines', 'package', 'server'];

export default defineConfig({
  resolve: { alias: { '#platform': fileURLToPath(new URL('src/load/node.ts', import.meta.url)) } },
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: suites.map((name) => `test/${name}/**`) },
      },
      ...suites.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: name === 'package' ? 'test/package/setup.ts' : [],
        },
      })),
    ],
  },
});

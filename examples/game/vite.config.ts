import maskmap from 'maskmap/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [maskmap()],
  // Examples that run at once would spoil a shared cache.
  cacheDir: '../../node_modules/.vite/game',
});

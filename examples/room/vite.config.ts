// Examples that run at once would spoil a shared cache.
export default { cacheDir: '../../node_modules/.vite/room' };

// Parcel reads no `imports` by default, so the package's `browser` field replaces this whole file for it.
export { decode, readFile } from '#platform';

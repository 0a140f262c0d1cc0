import { MaskmapError } from '../core/errors.js';
import { type PlacedTag, placeTags } from './aseprite-tags.js';
import {
  type AtlasJson,
  check,
  type FrameEntry,
  fileSchema,
  frameSchema,
  invalidAtlas,
  namesSchema,
  type Slice,
} from './atlas-schema.js';
import { CENTRE, DEFAULT_DURATION, type Frame, MAX_FRAMES } from './frame.js';

/** One JSON file of an atlas. As it is read, each frame's `image` is the path that the file gives, or '' if it gives none. */
export interface AtlasFile<Image = string> {
  name: string;
  frames: Frame<Image>[];
  /** Aseprite's animations. */
  tags: PlacedTag[];
  /** PixiJS's animations, as names of frames in any file of the pack. */
  sequences: [name: string, frames: string[]][];
  /** The other files of a multi-pack. */
  related: string[];
}

export function checkFrameCount(file: string, count: number): void {
  if (count <= MAX_FRAMES) return;
  throw new MaskmapError('too-large', `${file} has over ${MAX_FRAMES} frames, which is the limit. Split the atlas.`);
}

export function readAtlasFile(json: unknown, name: string): AtlasFile {
  const { frames: listed, textures, animations, meta } = check<AtlasJson>(fileSchema, json, name);
  const pages = textures ?? (listed ? [{ image: meta?.image, frames: listed }] : []);
  const entries: { name: string; image: string; entry: FrameEntry }[] = [];
  for (const { image = '', frames } of pages) {
    const values = Object.entries(frames);
    checkFrameCount(name, entries.length + values.length);
    // An object lists "10" before "09", whatever order the file had.
    if (values.every(([key]) => /^\d+$/.test(key))) values.sort(([a], [b]) => Number(a) - Number(b));
    for (const [key, value] of values) {
      const entry = check<FrameEntry>(frameSchema, value, name, ['frames', key]);
      entries.push({ name: Array.isArray(frames) ? String(entry.filename ?? key) : key, image, entry });
    }
  }
  if (entries.length === 0) throw invalidAtlas(name, 'there are no "frames"');
  checkFrameCount(
    name,
    (meta?.frameTags ?? []).reduce((sum, { from, to }) => sum + Math.abs(to - from) + 1, 0),
  );
  const { tags, numbers } = placeTags(
    entries.map(({ name }) => name),
    meta ?? {},
    name,
  );
  const keys = pivotKeys(meta?.slices ?? [], numbers);
  const frames = entries.map(({ name, image, entry }, i) => toFrame(name, image, entry, keys.get(numbers[i])));
  const sequences = Object.entries(animations ?? {}).map(([key, names]): [string, string[]] => [
    key,
    check<string[]>(namesSchema, names, name, ['animations', key]),
  ]);
  return { name, frames, tags, sequences, related: meta?.related_multi_packs ?? [] };
}

/** Aseprite keeps pivots on slices. The first slice that has one gives every frame's, each key until the next. */
function pivotKeys(slices: Slice[], numbers: number[]): Map<number, Slice['keys'][number]> {
  const slice = slices.find(({ keys }) => keys.some(({ pivot }) => pivot));
  const keys = slice?.keys.toSorted((a, b) => a.frame - b.frame) ?? [];
  let next = 0;
  return new Map(
    numbers
      .toSorted((a, b) => a - b)
      .map((number) => {
        while (keys[next]?.frame <= number) next++;
        return [number, keys[next - 1]];
      }),
  );
}

function toFrame(name: string, image: string, entry: FrameEntry, slice?: Slice['keys'][number]): Frame<string> {
  const { x, y, w, h } = entry.frame;
  const rotated = entry.rotated ?? false;
  const { x: left, y: top } = (entry.trimmed !== false && entry.spriteSourceSize) || { x: 0, y: 0 };
  const [width, height] = [entry.sourceSize?.w || left + w, entry.sourceSize?.h || top + h];
  const slicePivot = slice?.pivot && {
    x: (slice.bounds.x + slice.pivot.x) / (width || 1),
    y: (slice.bounds.y + slice.pivot.y) / (height || 1),
  };
  const pivot = entry.pivot ?? entry.anchor ?? slicePivot ?? CENTRE;
  return {
    name,
    image,
    width,
    height,
    source: { left: x, top: y, width: rotated ? h : w, height: rotated ? w : h },
    rotated,
    trim: { left, top, width: w, height: h },
    pivot: { x: pivot.x, y: pivot.y },
    duration: entry.duration ? entry.duration / 1000 : DEFAULT_DURATION,
  };
}

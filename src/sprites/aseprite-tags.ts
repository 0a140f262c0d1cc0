import { quote } from '../core/errors.js';
import { findWords, groupBySprite, lengthOf, readStrips, type Strip, tagsOfStrips } from './aseprite-names.js';
import { invalidAtlas, type Meta, type Tag } from './atlas-schema.js';

export interface PlacedTag extends Tag {
  /** Where its frames stand in the file. None if they were not exported. */
  places: number[];
  /** Why the file does not tell which frames it has. */
  doubt?: string;
}

export interface Placement {
  tags: PlacedTag[];
  /** Each frame's number in its sprite. */
  numbers: number[];
}

const MAX_LAYERS = 256;
const FIX = 'Export it with "Split Tags", or with {tag} in the frames\' names';
const PART_DOUBT = `is in an export of only some frames, and their names do not say which. ${FIX}`;
const SPRITE_DOUBT = `could belong to several of the sprites in this export. ${FIX}`;

const range = ({ from, to }: Tag): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const endOf = (tags: readonly Tag[]): number => tags.reduce((end, { to }) => Math.max(end, to), -1);
const lastOf = (strips: readonly Strip[]): number => strips.reduce((end, { last }) => Math.max(end, last), 0);

/**
 * Aseprite lists every tag of every sprite with the sprite's own frame numbers, even when the export leaves frames out
 * or repeats them for each layer or tag. Only the frames' names tell which frames are there.
 */
export function placeTags(names: readonly string[], meta: Meta, file: string): Placement {
  const { frameTags = [], app, layers, image = '' } = meta;
  const tags = frameTags.map(
    ({ name, from, to, direction = 'forward', repeat = 0 }): Tag => ({
      name,
      from,
      to,
      direction,
      repeat: Number(repeat),
    }),
  );
  const byPlace = (): Placement => {
    const stray = tags.find(({ from, to }) => from > to || to >= names.length);
    if (!stray) return { tags: tags.map((tag) => ({ ...tag, places: range(tag) })), numbers: [...names.keys()] };
    const problem = `runs from frame ${stray.from} to ${stray.to}, but the frames are 0 to ${names.length - 1}`;
    throw invalidAtlas(file, `the tag ${quote(stray.name)} ${problem}`);
  };
  // Tools that imitate the format count places in the list.
  if (typeof app !== 'string' || !/aseprite|libresprite/i.test(app) || tags.some(({ from, to }) => from > to))
    return byPlace();

  const strips = readStrips(names);
  const owners = tagsOfStrips(strips, tags);
  const fits = endOf(tags) < names.length;
  const sprites = groupBySprite(strips, new Set(Array.isArray(layers) ? layers.map((layer) => layer?.name) : []));
  const isNamedByTag = strips.some(({ stem }, i) => owners[i] && (stem.includes(' #') || !/\.ase/.test(stem)));
  if (isNamedByTag || (owners.every(Boolean) && tags.length > 1)) {
    const isInPlace = ({ places }: Strip, { from, to }: Tag): boolean =>
      [...places.values()].every((place) => place >= from && place <= to);
    const isWhole = strips.every((strip, i) => !owners[i] || (isInPlace(strip, owners[i]) && !hasGaps(strip)));
    return fits && isWhole ? byPlace() : byTagName(strips, owners, tags);
  }
  // Names that count nothing, unless this is the one frame of a tag.
  if (strips.length === names.length && names.length > 1) return byPlace();
  if (sprites.size === 1) return ofOneSprite(strips, tags, image);
  const isOverAll = fits && endOf(tags) > lastOf(strips) && splitTags(tags, startsOver).length === 1;
  return isOverAll ? byPlace() : ofSeveralSprites(strips, sprites, tags);
}

function hasGaps({ first, last, places }: Strip): boolean {
  return last - first >= places.size;
}

function numbersOf(strips: readonly Strip[], offsetOf: (strip: Strip, index: number) => number): number[] {
  return strips.flatMap((strip, i) => [...strip.places.keys()].map((number) => number + offsetOf(strip, i)));
}

/** The frames of the first layer that has any of the tag's. "Ignore Empty" leaves the others out. */
function inSprite(layers: readonly Strip[], tag: Tag, offset = 0): PlacedTag {
  const layer = layers
    .slice(0, MAX_LAYERS)
    .find(({ first, last }) => first + offset <= tag.to && last + offset >= tag.from);
  return { ...tag, places: range(tag).flatMap((number) => layer?.places.get(number - offset) ?? []) };
}

function byTagName(strips: readonly Strip[], owners: readonly (Tag | undefined)[], tags: readonly Tag[]): Placement {
  const numbers = numbersOf(strips, ({ first, last }, i) => {
    const tag = owners[i];
    if (!tag || (first >= tag.from && last <= tag.to)) return 0;
    return tag.from - Math.max(0, last + 1 - lengthOf(tag));
  });
  const own = new Map(strips.map(({ places }, i) => [owners[i], places] as const).reverse());
  const byNumber = new Map(numbers.map((number, place) => [number, place] as const).reverse());
  const place = (tag: Tag): PlacedTag => {
    const named = [...(own.get(tag)?.values() ?? [])];
    // A tag within another, or round others, has frames under their names.
    const shared = range(tag).flatMap((number) => byNumber.get(number) ?? []);
    const isNested =
      named.length > 0 ? shared[0] === named[0] && shared.length > named.length : shared.length === lengthOf(tag);
    return { ...tag, places: isNested ? shared : named };
  };
  return { tags: tags.map(place), numbers };
}

function ofOneSprite(layers: readonly Strip[], tags: readonly Tag[], image: string): Placement {
  const [first, last] = [layers.reduce((least, strip) => Math.min(least, strip.first), Infinity), lastOf(layers)];
  const end = endOf(tags);
  // Names may count from 1. Aseprite's own count from 0, so there the first frames were empty, unless the tags say not.
  const tagged = new Set(tags.flatMap(range));
  const isTiled = tagged.size === last - first + 1 && end === last - first;
  const start = isTiled || (!/ \.ase/.test(layers[0].stem) && end !== last) ? first : 0;
  const placed = (offset: number, kept = tags): Placement => ({
    tags: kept.map((tag) => inSprite(layers, tag, offset)),
    numbers: numbersOf(layers, () => offset),
  });
  const count = last - start + 1;
  if (end < count) return placed(-start);

  // An export of one tag counts its frames from 0.
  let exported = tags.filter((tag) => lengthOf(tag) === count);
  if (exported.length === 0 && tags.every(({ from }) => from < count)) return placed(-start);
  if (exported.length > 1) {
    const named = findWords(image, new Set(exported.map(({ name }) => name)));
    exported = exported.filter(({ name }) => name === named);
  }
  if (exported.length === 0) {
    return { ...placed(-start), tags: tags.map((tag) => ({ ...tag, places: [], doubt: PART_DOUBT })) };
  }
  const [{ from, to }] = exported;
  return placed(
    from - start,
    tags.filter((tag) => tag.from >= from && tag.to <= to),
  );
}

/** A sprite's tags are listed by their first frame, the longer one first. */
function startsOver(tag: Tag, before: Tag): boolean {
  return tag.from < before.from || (tag.from === before.from && tag.to >= before.to);
}

function splitTags(tags: readonly Tag[], isNewSprite: typeof startsOver): Tag[][] {
  const groups: Tag[][] = [];
  for (const [i, tag] of tags.entries()) {
    if (i === 0 || isNewSprite(tag, tags[i - 1])) groups.push([]);
    groups[groups.length - 1].push(tag);
  }
  return groups;
}

function ofSeveralSprites(strips: readonly Strip[], byTitle: Map<string, Strip[]>, tags: readonly Tag[]): Placement {
  const sprites = [...byTitle.values()];
  const lasts = sprites.map(lastOf);
  // Tags that overlap are nested, unless that leaves sprites without any.
  const splits = [startsOver, (a: Tag, b: Tag) => a.from <= b.from, (a: Tag, b: Tag) => a.from <= b.to].map((test) =>
    splitTags(tags, test),
  );
  const animated = lasts.filter((last) => last > 0).length;
  const groups = splits.find(({ length }) => length === sprites.length || length === animated) ?? splits[0];
  const ends = groups.map(endOf);
  const earliest = matchInOrder(ends, lasts);
  const latest = matchInOrder(ends.toReversed(), lasts.toReversed()).reverse();
  const placed = groups.flatMap((group, i) =>
    group.map((tag): PlacedTag => {
      const isCertain = earliest[i] < sprites.length && earliest[i] === sprites.length - 1 - latest[i];
      const inOrder = groups.length === sprites.length ? sprites[i] : isCertain && sprites[earliest[i]];
      const title = findWords(tag.name, byTitle);
      const sprite = inOrder || (title && byTitle.get(title));
      return sprite ? inSprite(sprite, tag) : { ...tag, places: [], doubt: SPRITE_DOUBT };
    }),
  );
  return { tags: placed, numbers: numbersOf(strips, () => 0) };
}

/** For each group of tags, the first sprite that is long enough and follows the sprite of the group before. */
function matchInOrder(ends: readonly number[], lasts: readonly number[]): number[] {
  let next = 0;
  return ends.map((end) => {
    while (lasts[next] < end) next++;
    return next++;
  });
}

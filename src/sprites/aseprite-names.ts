import { groupBy } from '../core/collections.js';
import type { Tag } from './atlas-schema.js';

/** Frames that Aseprite exported together: those of one sprite, or of one of its layers or tags. */
export interface Strip {
  /** Their name without its number. */
  stem: string;
  /** Their places in the file, by the numbers in their names, which rise. */
  places: Map<number, number>;
  first: number;
  last: number;
}

const MAX_NAME_LENGTH = 256;
const MAX_WORDS = 8;

export function lengthOf({ from, to }: Tag): number {
  return to - from + 1;
}

/** A name's last number is its frame's. Aseprite gives none to a sprite or tag of one frame. */
export function readStrips(names: readonly string[]): Strip[] {
  const strips: Strip[] = [];
  for (const [place, name] of names.entries()) {
    // A digit that ends a tag's name, as in `hero #hit2.aseprite`, counts nothing.
    const match = / #[^ #]*[a-z]\d+\.ase\w*$/i.test(name) ? null : /(?<!\d)(\d{1,6})(\D*)$/.exec(name);
    const [stem, number] = match ? [name.slice(0, match.index) + match[2], Number(match[1])] : [name, 0];
    const strip = strips.at(-1);
    if (strip?.stem === stem && number > strip.last) {
      strip.places.set(number, place);
      strip.last = number;
    } else strips.push({ stem, places: new Map([[number, place]]), first: number, last: number });
  }
  return strips;
}

/** The longest of `known` that stands in `text` as whole words. */
export function findWords(text: string, known: { has(words: string): boolean }): string | undefined {
  const words = [...text.slice(0, MAX_NAME_LENGTH).matchAll(/\p{L}+|\p{N}+|\S/gu)];
  let found = '';
  for (const [i, { index: start }] of words.entries()) {
    for (const last of words.slice(i, i + MAX_WORDS)) {
      const part = text.slice(start, last.index + last[0].length);
      if (part.length > found.length && known.has(part)) found = part;
    }
  }
  return found || undefined;
}

/** The tag that each strip is named after, as in `hero #run 0` or `run_0`. */
export function tagsOfStrips(strips: readonly Strip[], tags: readonly Tag[]): (Tag | undefined)[] {
  const byName = new Map(tags.toReversed().map((tag) => [tag.name, tag]));
  return strips.map(({ stem, places }) => {
    // In Aseprite's own names, only what follows # is a tag.
    const marked = /^[^#]* #(.*)/.exec(stem)?.[1];
    const name = findWords(marked ?? stem.replace(/ \([^()]*\)/, ''), byName);
    const tag = name === undefined ? undefined : byName.get(name);
    return tag && places.size <= lengthOf(tag) ? tag : undefined;
  });
}

/** Groups the strips of each sprite's layers. */
export function groupBySprite(strips: readonly Strip[], layers: ReadonlySet<string>): Map<string, Strip[]> {
  return groupBy(strips, (strip) => {
    const stem = strip.stem.slice(0, MAX_NAME_LENGTH).replace(/ ?\.[a-z]+$/i, '');
    return / \(.*\)$/.test(stem) ? stem.replace(/ \(.*/, '') : stem.replace(findWords(stem, layers) ?? '', '');
  });
}

import type { Sharp } from 'sharp';
import { printable } from '../words.js';

/** HTML or SVG that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | undefined | false | readonly Part[];

/** A template whose values are all plain text, unless they are themselves markup. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, next, i) => text + toText(parts[i - 1]) + next));
}

export async function toDataUrl(image: Sharp): Promise<Markup> {
  return new Markup(`data:image/png;base64,${(await image.png().toBuffer()).toString('base64')}`);
}

function toText(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(toText).join('');
  if (typeof part === 'number') return String(Number(part.toFixed(2)));
  if (typeof part !== 'string') return '';
  // XML, unlike HTML, refuses the two noncharacters.
  return printable(part.replace(/[\ufffe\uffff]/g, '\ufffd')).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

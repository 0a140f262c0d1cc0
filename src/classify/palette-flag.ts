import { formatColor, type Rgba } from '../palette/color.js';
import type { Palette } from '../palette/palette.js';

// `obstacle=ff0000+000000/walkable=ffffff`: sh, cmd and PowerShell all pass these signs on without quotes.

const ENTRY = /^([\w-]+)=([\w#]+(?:\+[\w#]+)*)$/;

/** The option that gives these colours to built-in surfaces. */
export function paletteFlag(colors: ReadonlyMap<string, readonly Rgba[]>): string {
  const spell = (color: Rgba): string => formatColor(color).replace('#', '');
  return `--palette ${Array.from(colors, ([name, list]) => `${name}=${list.map(spell).join('+')}`).join('/')}`;
}

/** Undefined when the text has another form. The names and colours are not checked. */
export function parsePaletteFlag(text: string): Palette | undefined {
  const colors = new Map<string, string[]>();
  for (const entry of text.split('/')) {
    const [, name, list] = ENTRY.exec(entry) ?? [];
    if (!name) return undefined;
    colors.set(name, [...(colors.get(name) ?? []), ...list.split('+')]);
  }
  return Object.fromEntries(colors);
}

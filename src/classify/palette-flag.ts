import type { Palette } from '../palette/palette.js';

// `obstacle=ff0000+000000/walkable=ffffff`: sh, cmd and PowerShell all pass these signs on without quotes.

const ENTRY = /^([\w-]+)=([\w#]+(?:\+[\w#]+)*)$/;

/** The option that gives these colours to built-in surfaces. */
export function paletteFlag(colors: Record<string, readonly string[]>): string {
  const entries = Object.entries(colors).map(([name, list]) => `${name}=${list.join('+').replaceAll('#', '')}`);
  return `--palette ${entries.join('/')}`;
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

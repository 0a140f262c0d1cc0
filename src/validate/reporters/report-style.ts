import { Markup } from './markup.js';
import { SEVERITY_COLORS } from './pin-strokes.js';

/** The widths that each map is drawn for, in CSS pixels. The page shows the widest that fits. */
export const MAP_WIDTHS: readonly number[] = [300, 500, 700];

const WIDTH_RULES = MAP_WIDTHS.map((width, i) => {
  const range = `${i > 0 ? width : 0}px <= width < ${MAP_WIDTHS[i + 1] ?? 1e5}px`;
  return `@container (${range}) { .map > .from-${width} { display: block; } }`;
});

export const REPORT_STYLE: Markup = new Markup(`
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1d2027; --soft: #5d6472; --line: #d9dce3; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15171c; --card: #1f222a; --ink: #e8eaee; --soft: #9aa2b1; --line: #363b47; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1360px; padding: 24px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 36px 0 6px; font-size: 20px; }
small, .note { color: var(--soft); font-size: 13px; font-weight: normal; }
p { margin: 6px 0; }
a { color: inherit; }
.keys { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 6px 0 12px; font-size: 13px; }
.keys i { display: inline-block; width: 12px; height: 12px; margin-right: 5px; vertical-align: -1px;
  border: 1px solid var(--soft); border-radius: 3px; }
.keys svg { margin-right: 5px; vertical-align: -3px; background: #fff; }
.keys .spawn { width: 9px; height: 9px; rotate: 45deg; border-radius: 0; background: #fff; }
.columns { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 20px; align-items: start; }
.view { position: sticky; top: 12px; min-height: 80px; container-type: inline-size; }
.map { position: relative; }
.map > svg { display: none; width: 100%; overflow: visible; }
${WIDTH_RULES.join('\n')}
.map .small image, .crop img { image-rendering: pixelated; }
@media (resolution < 2x) { .fine { display: none; } }
.place { position: absolute; width: 44px; height: 44px; margin: -22px; visibility: hidden; border: 4px solid #111;
  border-radius: 50%; outline: 3px solid #fff; box-shadow: 0 0 0 8px #ff2bd6; font-size: 0; scroll-margin: 45vh 0; }
.place:target { visibility: visible; }
@media (max-width: 900px), (max-height: 560px) {
  body { padding: 16px; }
  .columns { grid-template-columns: minmax(0, 1fr); }
  .view { position: relative; top: 0; }
}
.error { --tone: ${SEVERITY_COLORS.error}; }
.warning { --tone: ${SEVERITY_COLORS.warning}; }
.info { --tone: ${SEVERITY_COLORS.info}; }
.finding { display: flex; flex-wrap: wrap; gap: 8px 14px; align-items: start; margin-bottom: 10px; padding: 12px; border-radius: 8px;
  background: var(--card); border: 1px solid var(--line); border-left: 4px solid var(--tone); scroll-margin: 12px; }
.finding > div:last-child { flex: 1 1 160px; min-width: 0; }
.unchecked { border-style: dashed; border-color: var(--tone); }
#not-checked { margin-top: 12px; }
ul { margin: 4px 0 0; padding-left: 20px; }
code { padding: 1px 4px; border-radius: 4px; background: var(--page); font-size: 13px; user-select: all; }
.back { font-size: 13px; }
.finding:target { outline: 2px solid var(--tone); }
.finding p { font-size: 14px; }
.number { padding: 1px 9px; border-radius: 12px; background: var(--tone); color: #fff; font-weight: bold; }
.crop { position: relative; flex: none; }
.crop img { display: block; border-radius: 4px; }
.crop::after { content: ''; position: absolute; inset: var(--inset, 32%); border: 2px solid var(--tone);
  border-radius: var(--round, 50%); box-shadow: 0 0 0 1px #fff, inset 0 0 0 1px #fff; }
.graph { display: block; margin: auto; font-size: 13px; }
.panel { overflow: auto; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.graph text { fill: var(--ink); text-anchor: middle; dominant-baseline: central; }
.way path { fill: none; stroke: var(--soft); stroke-width: 1.6; }
.way text { paint-order: stroke; stroke: var(--card); stroke-width: 6; stroke-linejoin: round; }
.locked path { stroke-dasharray: 6 4; }
.node rect { fill: var(--page); stroke: var(--soft); stroke-width: 1.2; }
.node text { font-weight: bold; }
.start rect { stroke: var(--ink); stroke-width: 3; }
.missed path, .missed rect { stroke: ${SEVERITY_COLORS.error}; }
`);

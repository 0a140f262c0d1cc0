import sharp, { type OverlayOptions } from 'sharp';
import { groupBy } from '../../core/collections.js';
import type { Outcome } from '../outcome.js';
import { pinFindings } from './marks.js';
import { type Markup, markup } from './markup.js';
import { MapPicture } from './picture.js';

const MAX_SIDE = 4096;
const MAX_SHEET_SIDE = 8192;
const GUTTER = 16;
const CAPTION = 28;
/** Markers grow on a picture larger than this, since it will be looked at zoomed out. */
const MARKED_SIDE = 1400;

/** A PNG of one map at its own size, or of several side by side under their names. */
export async function drawOverlay(outcome: Outcome): Promise<Uint8Array> {
  const maps = outcome.levels.flatMap((level) => level.maps.map((map) => ({ level, map })));
  const findings = groupBy(pinFindings(outcome.findings), ({ onMap }) => onMap);
  const columns = Math.ceil(Math.sqrt(maps.length));
  const [gutter, caption] = maps.length > 1 ? [GUTTER, CAPTION] : [0, 0];
  const layers: OverlayOptions[] = [];
  let [left, top, width, height] = [gutter, gutter, 0, 0];
  for (const [index, { level, map }] of maps.entries()) {
    if (index > 0 && index % columns === 0) [left, top] = [gutter, height];
    const picture = await MapPicture.of(level, map);
    const view = picture.whole(Math.min(MAX_SIDE, Math.floor(MAX_SHEET_SIDE / columns)));
    const growth = Math.max(1, Math.max(view.width, view.height) / MARKED_SIDE);
    const shrunk = { zoom: view.zoom / growth, width: view.width / growth, height: view.height / growth };
    const markings = markup`<g transform="scale(${growth})">${picture.drawMarkings(findings.get(map) ?? [], shrunk)}</g>`;
    const raw = { width: view.width, height: view.height, channels: 3 } as const;
    layers.push(
      { input: await picture.draw(view).raw().toBuffer(), raw, left, top: top + caption },
      { input: toSvg(view.width, view.height, markings), left, top: top + caption },
    );
    if (caption > 0) {
      const name = markup`<text y="18" font-family="sans-serif" font-size="17" font-weight="bold" fill="#fff">${map.name}</text>`;
      layers.push({ input: toSvg(view.width, caption, name), left, top });
    }
    left += view.width + gutter;
    width = Math.max(width, left);
    height = Math.max(height, top + caption + view.height + gutter);
  }
  return sharp({ create: { width, height, channels: 3, background: '#1d2027' } })
    .composite(layers)
    .png()
    .toBuffer();
}

function toSvg(width: number, height: number, content: Markup): Buffer {
  return Buffer.from(
    markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`.text,
  );
}

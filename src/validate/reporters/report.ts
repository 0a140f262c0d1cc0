import type { Sharp } from 'sharp';
import { percent } from '../../core/percent.js';
import type { Point } from '../../core/shapes.js';
import { sharesOf } from '../../mask/shares.js';
import type { Level, LevelMap } from '../level.js';
import type { Outcome } from '../outcome.js';
import { NOT_CHECKED } from '../problem.js';
import { placeName, rounded } from '../words.js';
import { drawMarkers, isPlaced, type Numbered, numberFindings } from './markers.js';
import { Markup, markup } from './markup.js';
import { inkOf, MapPicture, REACHED_TINT } from './picture.js';
import { REPORT_STYLE } from './report-style.js';
import { summaryOf } from './summary.js';
import { drawTeleportGraph } from './teleport-graph.js';

const MAX_SIDE = 2048;
/** Markers are sized for a map shown this wide. */
const SHOWN_SIDE = 800;
const CROP_SIDE = 144;
/** What a close-up spans at least, in mask pixels: of single pixels, and of anything else. */
const [PIXEL_SPAN, SPAN] = [24, 72];
const PIXEL_RULES = ['soft-edge', 'stray-pixel', 'wall-crack'];
/** The ring on a close-up is this many percent from each edge. */
const RING_INSET = 32;
const MAX_CROPS = 1000;

/** One HTML page that needs no other file and runs no script. */
export async function formatReport(outcome: Outcome): Promise<string> {
  const { levels, failures } = outcome;
  const findings = numberFindings(outcome);
  const anchors = new Map(levels.flatMap(({ maps }) => maps).map((map, index) => [map, `map-${index + 1}`]));
  const anchorOf = (map: LevelMap): string => anchors.get(map) as string;
  const sections: Markup[] = [];
  for (const level of levels) {
    const loose = findings.get(level)?.map((finding) => describeFinding(finding));
    if (loose) sections.push(markup`<h2>${level.file}</h2>${loose}`);
    const isPartial = outcome.findings.some((finding) => finding.level === level && finding.rule === NOT_CHECKED);
    const clean = isPartial
      ? 'Nothing found on this map, but not every check could run.'
      : 'Nothing to mend on this map.';
    for (const map of level.maps) {
      sections.push(await describeMap(level, map, findings.get(map) ?? [], anchorOf(map), clean));
    }
    const graph = drawTeleportGraph(level, anchorOf);
    if (!graph) continue;
    sections.push(markup`<h2>Teleports <small>${level.file}</small></h2>
<p class="note">The start has a heavy frame. Dashed ways are locked, and the hero cannot get to red ones.</p>
<div class="panel">${graph}</div>`);
  }
  const title = levels.length === 1 ? levels[0].file : `${levels.length} files`;
  const links = Array.from(
    anchors,
    ([map, anchor]) => markup`<a href="#${anchor}">${map.name} (${findings.get(map)?.length ?? 0})</a>`,
  );
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}: maskmap report</title>
<style>${REPORT_STYLE}</style>
<h1>${summaryOf(outcome)} <small>${title}</small></h1>
${failures.map(({ error }) => markup`<p class="finding error">Not checked: ${error.message}</p>`)}
${links.length > 1 && markup`<nav class="keys">${links}</nav>`}
${sections}
</html>
`.text;
}

async function describeMap(
  level: Level,
  map: LevelMap,
  findings: readonly Numbered[],
  anchor: string,
  noteIfClean: string,
): Promise<Markup> {
  level.onStep(`Drawing ${map.name}`);
  const { mask } = map;
  const picture = await MapPicture.of(level, map);
  const cards: Markup[] = [];
  for (const finding of findings) {
    if (!isPlaced(finding) || cards.length >= MAX_CROPS) {
      cards.push(describeFinding(finding));
      continue;
    }
    cards.push(describeFinding(finding, await drawCloseUp(picture, map, finding)));
  }
  const zoom = SHOWN_SIDE / Math.max(mask.width, mask.height);
  const [width, height] = [mask.width * zoom, mask.height * zoom];
  const key = (ink: readonly number[], label: string): Markup =>
    markup`<span><i style="background: rgb(${ink.join()})"></i>${label}</span>`;
  const shares = sharesOf(mask).map(({ surface, share }) => key(inkOf(surface), `${surface.name} ${percent(share)}`));
  const spawnKey = Object.keys(map.spawns).length > 0 && markup`<span><i class="spawn"></i>spawn</span>`;
  return markup`<h2 id="${anchor}">${map.name} <small>${rounded(mask.width)}×${rounded(mask.height)}, ${map.file}</small></h2>
<div class="keys">${shares}${key(REACHED_TINT, `where ${level.bodies[0].label} can go`)}${spawnKey}</div>
<div class="columns">
<svg class="map${zoom > 2 && ' small'}" role="img" aria-label="${map.name}"
  viewBox="0 0 ${width} ${height}" preserveAspectRatio="xMinYMin">
  <image width="${width}" height="${height}" preserveAspectRatio="none"
    href="${await toDataUrl(picture.draw(picture.whole(MAX_SIDE)))}"/>
  ${drawMarkers(map, findings, zoom, true)}</svg>
<div>${cards.length > 0 ? cards : markup`<p class="note">${noteIfClean}</p>`}</div>
</div>
`;
}

/** A finding's place in a ring, or all that it is about in a frame when that is larger. */
async function drawCloseUp(picture: MapPicture, map: LevelMap, finding: Numbered & Point): Promise<Markup> {
  const { scale } = map.mask;
  const [x, y] = [Math.floor(finding.x / scale), Math.floor(finding.y / scale)];
  const { left, top, right, bottom } = finding.bounds ?? { left: x, top: y, right: x + 1, bottom: y + 1 };
  const side = Math.max(
    PIXEL_RULES.includes(finding.rule) ? PIXEL_SPAN : SPAN,
    (right - left) * 1.4,
    (bottom - top) * 1.4,
  );
  const view = picture.draw({
    left: ((left + right - side) / 2) * scale,
    top: ((top + bottom - side) / 2) * scale,
    zoom: CROP_SIDE / side / scale,
    width: CROP_SIDE,
    height: CROP_SIDE,
  });
  const [insetX, insetY] = [right - left, bottom - top].map((span) => 47 - (50 * span) / side);
  const frame = Math.min(insetX, insetY) < RING_INSET && markup` style="--inset: ${insetY}% ${insetX}%; --round: 3px"`;
  return markup`<div class="crop"${frame}>
    <img alt="Close-up" width="${CROP_SIDE}" height="${CROP_SIDE}" src="${await toDataUrl(view)}"></div>`;
}

function describeFinding(finding: Numbered, crop?: Markup): Markup {
  const { number, severity, rule, message } = finding;
  const place = isPlaced(finding) ? ` at ${placeName(finding)}` : '';
  return markup`<article class="finding ${severity}" id="finding-${number}">${crop}<div>
    <span class="number">${number}</span> <b>${rule}</b> <small>${severity}${place}</small><p>${message}</p></div></article>
`;
}

async function toDataUrl(image: Sharp): Promise<Markup> {
  return new Markup(`data:image/png;base64,${(await image.png().toBuffer()).toString('base64')}`);
}

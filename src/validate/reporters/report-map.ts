import { lookOf } from '../../canvas/look.js';
import { clamp } from '../../core/clamp.js';
import { percent } from '../../core/percent.js';
import { levelsOf } from '../../palette/color.js';
import type { Surface } from '../../palette/surface.js';
import { rounded } from '../words.js';
import { GROUND_COLOR, JUMP_COLOR } from './course-lines.js';
import type { Pinned } from './marks.js';
import { type Markup, markup, toDataUrl } from './markup.js';
import { type MapPicture, REACHED_COLOR } from './picture.js';
import { drawCard, drawCloseUp } from './report-card.js';
import { MAP_WIDTHS } from './report-style.js';

/** For screens with small pixels. */
const MAX_SIDE = 2048;
/** A map's longer side, where the page has space. */
const SHOWN_SIDE = 800;
/** Beside a sliver of a map, numbers may stand this far from its top left corner. */
const LEAST_CANVAS = 80;
const MAX_CROPS = 1000;
const KEY_SIDE = 16;

/** A map's part of the report: its picture, the key to it, and a card for each finding. */
export async function describeMap(
  picture: MapPicture,
  findings: readonly Pinned[],
  anchor: string,
  noteIfClean: string,
): Promise<Markup> {
  const { level, map } = picture;
  const { mask } = map;
  const cards: Markup[] = [];
  for (const finding of findings) {
    const isPlaced = finding.marks.length > 0;
    const crop = isPlaced && cards.length < MAX_CROPS ? await drawCloseUp(picture, finding) : undefined;
    cards.push(drawCard(finding, isPlaced ? `place-${finding.number}` : anchor, crop));
  }
  const fractions = map.coverage.map(
    ({ surface, fraction }) =>
      markup`<span>${drawSample(map.palette.surfaces[map.palette.indexOf(surface.name)])}${surface.name} ${percent(fraction)}</span>`,
  );
  const reachedKey =
    picture.reached &&
    markup`<span><i style="background: rgb(${REACHED_COLOR.join()})"></i>where ${level.bodies[0].label} can go</span>`;
  const courseKeys =
    picture.trails &&
    markup`<span><i style="background: ${GROUND_COLOR}"></i>ground that ${level.bodies[0].label} gets to</span><span><i style="background: ${JUMP_COLOR}"></i>how it gets there</span>`;
  const spawnKey = Object.keys(map.spawns).length > 0 && markup`<span><i class="spawn"></i>spawn</span>`;
  return markup`<h2 id="${anchor}">${map.name} <small>${rounded(mask.width)}×${rounded(mask.height)}, ${map.file}</small></h2>
<div class="keys">${fractions}${reachedKey}${courseKeys}${spawnKey}</div>
<div class="columns">
<div class="view">${await drawMap(picture, findings)}</div>
<div>${cards.length > 0 ? cards : markup`<p class="note">${noteIfClean}</p>`}</div>
</div>
`;
}

/** The map once for each width that the page may give it, since shrinking would blur thin walls and numbers alike. */
async function drawMap(picture: MapPicture, findings: readonly Pinned[]): Promise<Markup> {
  const { name, mask } = picture.map;
  const longer = Math.max(mask.width, mask.height);
  const sizes: Markup[] = [];
  for (const shown of MAP_WIDTHS) {
    const zoom = Math.min(shown / mask.width, SHOWN_SIDE / longer);
    const [width, height] = [mask.width * zoom, mask.height * zoom];
    const image = async (side: number, kind: string): Promise<Markup> =>
      markup`<image class="${kind}" width="${width}" height="${height}" preserveAspectRatio="none"
        href="${await toDataUrl(picture.draw(picture.whole(side)))}"/>`;
    const isWidest = shown === MAP_WIDTHS.at(-1);
    const images = [
      await image(isWidest ? SHOWN_SIDE : longer * zoom, 'plain'),
      isWidest && longer > SHOWN_SIDE && (await image(MAX_SIDE, 'fine')),
    ];
    const canvas = { width: Math.max(width, LEAST_CANVAS), height: Math.max(height, LEAST_CANVAS) };
    sizes.push(markup`<svg class="from-${shown}${zoom > 2 && ' small'}" role="img" aria-label="${name}" viewBox="0 0 ${width} ${height}">
  ${images}
  ${picture.drawMarkings(findings, { ...canvas, zoom, isLinked: true })}</svg>`);
  }
  const along = (place: number, side: number): number => clamp((100 * place) / side, 0, 100);
  const places = findings.map(
    ({ number, marks: [mark] }) =>
      mark &&
      markup`<a class="place" id="place-${number}" href="#finding-${number}" title="Back to finding ${number}"
        style="left: ${along(mark.x, mask.width)}%; top: ${along(mark.y, mask.height)}%">${number}</a>`,
  );
  return markup`<div class="map" style="max-width: ${(SHOWN_SIDE * mask.width) / longer}px">${sizes}${places}</div>`;
}

/** A square of a surface, in its pattern if it has one. */
function drawSample(surface: Surface): Markup {
  const { ink, isInked, isFilled } = lookOf(surface);
  const color = `rgb(${levelsOf(ink).join()})`;
  if (isFilled && surface.kind !== 'door') return markup`<i style="background: ${color}"></i>`;
  const dots = Array.from({ length: KEY_SIDE * KEY_SIDE }, (_, at) => {
    const [x, y] = [at % KEY_SIDE, Math.floor(at / KEY_SIDE)];
    return isInked(x, y, x % (KEY_SIDE - 1) === 0 || y % (KEY_SIDE - 1) === 0, y === 0) ? `M${x} ${y}h1v1h-1z` : '';
  });
  return markup`<svg width="${KEY_SIDE}" height="${KEY_SIDE}"><path fill="${color}" d="${dots}"/></svg>`;
}

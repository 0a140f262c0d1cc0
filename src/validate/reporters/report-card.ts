import { NOT_CHECKED } from '../problem.js';
import { counted } from '../words.js';
import { splitAdvice } from './advice.js';
import type { Pinned } from './marks.js';
import { type Markup, markup, toDataUrl } from './markup.js';
import type { MapPicture } from './picture.js';
import { whereOf } from './summary.js';

const CROP_SIDE = 144;
/** What a close-up spans at least, in mask pixels: of single pixels, and of anything else. */
const [PIXEL_SPAN, SPAN] = [24, 72];
const PIXEL_RULES = ['soft-edge', 'stray-pixel', 'wall-crack', 'unknown-color'];
/** The ring on a close-up is this many percent from each edge. */
const RING_INSET = 32;

/** A finding's card. `anchor` is the id of the place on the map that it leads back to. */
export function drawCard(finding: Pinned, anchor?: string, crop?: Markup): Markup {
  const { number, severity, rule, message, marks } = finding;
  const [before, advice, after] = splitAdvice(message);
  const facts = [severity, whereOf(finding), marks.length > 1 && counted(marks.length, 'patch', 'patches')];
  const back = anchor && markup`<a class="back" href="#${anchor}">Show on the map</a>`;
  return markup`<article class="finding ${severity}${rule === NOT_CHECKED && ' unchecked'}" id="finding-${number}">${crop}<div>
    <span class="number">${number}</span> <b>${rule}</b> <small>${facts.filter(Boolean).join(' · ')}</small>
    <p>${before}${advice && markup`<code>${advice}</code>`}${after}</p>${back}</div></article>
`;
}

/** A finding's first place in a ring, or all that it is about in a frame when that is larger. */
export async function drawCloseUp(picture: MapPicture, { rule, marks }: Pinned): Promise<Markup> {
  const { scale } = picture.map.mask;
  const [{ x, y, bounds }] = marks;
  const { left, top, right, bottom } = bounds ?? { left: x, top: y, right: x + scale, bottom: y + scale };
  const side = Math.max(
    (PIXEL_RULES.includes(rule) ? PIXEL_SPAN : SPAN) * scale,
    (right - left) * 1.4,
    (bottom - top) * 1.4,
  );
  const view = picture.draw({
    left: (left + right - side) / 2,
    top: (top + bottom - side) / 2,
    zoom: CROP_SIDE / side,
    width: CROP_SIDE,
    height: CROP_SIDE,
    showsSoftEdges: rule === 'soft-edge',
  });
  const [insetX, insetY] = [right - left, bottom - top].map((span) => 47 - (50 * span) / side);
  const frame = Math.min(insetX, insetY) < RING_INSET && markup` style="--inset: ${insetY}% ${insetX}%; --round: 3px"`;
  return markup`<div class="crop"${frame}>
    <img alt="Close-up" width="${CROP_SIDE}" height="${CROP_SIDE}" src="${await toDataUrl(view)}"></div>`;
}

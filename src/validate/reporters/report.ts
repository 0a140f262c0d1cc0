import { groupBy } from '../../core/collections.js';
import type { LevelMap } from '../level.js';
import type { Outcome } from '../outcome.js';
import { NOT_CHECKED } from '../problem.js';
import { pinFindings } from './marks.js';
import { type Markup, markup } from './markup.js';
import { MapPicture } from './picture.js';
import { drawCard } from './report-card.js';
import { describeMap } from './report-map.js';
import { REPORT_STYLE } from './report-style.js';
import { summaryOf, whereOf } from './summary.js';
import { drawTeleportGraph } from './teleport-graph.js';

/** One HTML page that needs no other file and runs no script. */
export async function formatReport(outcome: Outcome): Promise<string> {
  const { levels, failures } = outcome;
  const pinned = pinFindings(outcome.findings);
  const findings = groupBy(pinned, ({ onMap, level }) => onMap ?? level);
  const unchecked = pinned.filter(({ rule }) => rule === NOT_CHECKED);
  const anchors = new Map(levels.flatMap(({ maps }) => maps).map((map, index) => [map, `map-${index + 1}`]));
  const anchorOf = (map: LevelMap): string => anchors.get(map) as string;
  const sections: Markup[] = [];
  for (const level of levels) {
    const loose = findings.get(level)?.map((finding) => drawCard(finding));
    if (loose) sections.push(markup`<h2>${level.file}</h2>${loose}`);
    const isPartial = unchecked.some((finding) => finding.level === level);
    const clean = isPartial
      ? 'Nothing found on this map, but not every check could run.'
      : 'Nothing to mend on this map.';
    for (const map of level.maps) {
      sections.push(await describeMap(await MapPicture.of(level, map), findings.get(map) ?? [], anchorOf(map), clean));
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
  const gaps = [
    ...failures.map(({ error }) => markup`<li>${error.message}</li>`),
    ...unchecked.map(
      (one) => markup`<li><a href="#finding-${one.number}">${whereOf(one) || one.file}</a>: ${one.message}</li>`,
    ),
  ];
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}: maskmap report</title>
<style>${REPORT_STYLE}</style>
<h1>${summaryOf(outcome)} <small>${title}</small></h1>
${gaps.length > 0 && markup`<section class="finding warning unchecked" id="not-checked"><div><b>Not checked</b><ul>${gaps}</ul></div></section>`}
${links.length > 1 && markup`<nav class="keys">${links}</nav>`}
${sections}
</html>
`.text;
}

import { sizeOf } from '../../geometry/measure.js';
import { CrackFinder } from '../cracks.js';
import { canHost, type Level } from '../level.js';
import { NOT_CHECKED, pixelSpot, type Report } from '../problem.js';
import { counted, placeName, rounded } from '../words.js';

const MAX_CRACKS = 1000;
/** In map pixels. On a mask painted small, a wider gap than this is meant. */
const MAX_WIDTH = 4;

export function* wallCrack({ maps, bodies }: Level): Iterable<Report> {
  const heroSize = Math.min(...sizeOf(bodies[0].shape)) || Infinity;
  for (const map of maps) {
    const { grid, scale } = map.mask;
    if (scale > MAX_WIDTH) continue;
    const channels = new Set(bodies.filter((body) => canHost(map, body)).map(({ channel }) => channel));
    const seen = new Set<string>();
    const searches = Array.from(channels, (channel) =>
      new CrackFinder(grid, map.palette.blockers(channel)).find(MAX_CRACKS),
    );
    if (!searches.every(({ isWhole }) => isWhole)) {
      const message = `This map has ${counted(MAX_CRACKS, 'crack')} or more, and the rest are not checked. Mend these first.`;
      yield { rule: NOT_CHECKED, severity: 'info', file: map.file, map: map.name, message };
    }
    for (const { cracks } of searches) {
      for (const { x, y, width } of cracks) {
        const spot = { file: map.file, ...pixelSpot(map, x, y) };
        const place = placeName(spot);
        if (seen.has(place)) continue;
        seen.add(place);
        if (width === undefined) {
          const message = `A wall has a pinhole at ${place}. Nothing can get into it. Paint over it.`;
          yield { severity: 'info', ...spot, message };
        } else if (width * scale <= MAX_WIDTH && width * scale < heroSize) {
          const message =
            `A hairline gap, ${rounded(width * scale)} px wide, runs through the wall at ${place}. ` +
            'Sight, shots and very small bodies slip through it. Paint it shut.';
          yield { severity: 'warning', ...spot, message };
        }
      }
    }
  }
}

import type { BodyShape, Point } from '../../../core/shapes.js';
import { sizeName } from '../../../geometry/measure.js';
import type { Region } from '../../../world/regions/region.js';
import type { World } from '../../../world/world.js';
import type { WorldMap } from '../../../world/world-map.js';
import { badge, type COLORS, checkbox, create, element } from './dom.js';

const MAX_LOG_LINES = 200;

export function log(kind: keyof typeof COLORS, text: string): void {
  const list = element('log');
  const count = list.dataset.last === `${kind} ${text}` ? Number(list.dataset.count) + 1 : 1;
  if (count > 1) list.firstElementChild?.remove();
  Object.assign(list.dataset, { last: `${kind} ${text}`, count });
  list.prepend(create('li', badge(kind), ` ${text}${count > 1 ? ` ×${count}` : ''}`));
  if (list.childElementCount > MAX_LOG_LINES) list.lastElementChild?.remove();
}

export function logEvents(world: World): void {
  const withData = ({ name, data }: Region): string =>
    Object.keys(data).length > 0 ? `${name} ${JSON.stringify(data)}` : name;
  let lastBlocked = -Infinity;
  world.on('blocked', ({ surface, region }) => {
    // Leaning on a wall fires this at every frame.
    const now = performance.now();
    if (now - lastBlocked > 250) log('blocked', region ? `by the lock on ${region.name}` : `by ${surface.name}`);
    lastBlocked = now;
  });
  world.on('enter', ({ region }) => log('enter', region.kind === 'trap' ? region.name : withData(region)));
  world.on('exit', ({ region }) => log('exit', region.name));
  world.on('trap', ({ region }) => log('trap', withData(region)));
  world.on('teleport', ({ region, to }) => log('teleport', `${region.name} to ${to.map}/${to.spawn}`));
  world.on('arrive', ({ status }) => log('arrive', status === 'found' ? 'at the goal' : 'as near as it can get'));
}

export function listMaps(names: string[]): void {
  element('map').replaceChildren(...names.map((name) => new Option(name, name)));
}

export function listBodies(bodies: Map<string, BodyShape>, chosen: string): void {
  const options = Array.from(bodies, ([name, body]) => {
    const details = [sizeName(body), body.channel].filter(Boolean).join(', ');
    return new Option(`${name} (${details})`, name, false, name === chosen);
  });
  element('body').replaceChildren(...options);
}

/** A box for each condition. Those that are cleared are kept in `closed`. */
export function listLocks(conditions: string[], closed: Set<string>): void {
  const labels = conditions.map((name) =>
    checkbox(name, !closed.has(name), (box) => (box.checked ? closed.delete(name) : closed.add(name))),
  );
  element('locks').replaceChildren(...labels);
}

export function describePlace(map: WorldMap, { x, y }: Point, wrongPaint?: string): string {
  const { name, blocks, speed } = map.mask.pickColor(x, y);
  const region = map.regionAt(x, y);
  const parts = [
    `${Math.floor(x)}, ${Math.floor(y)}`,
    wrongPaint ? `${wrongPaint} is not in the palette, and is read as ${name}` : name,
    region?.kind === 'door' && map.isOpen(region.name) ? 'open' : blocks.length > 0 && `blocks ${blocks.join(', ')}`,
    speed !== 1 && `speed ×${speed}`,
    region?.name,
    region?.to && `to ${region.to.map}/${region.to.spawn}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

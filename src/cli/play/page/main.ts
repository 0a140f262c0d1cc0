import { startLoop } from '../../../canvas/loop.js';
import type { Mark } from '../../../validate/reporters/pin-layout.js';
import type { Place } from '../../../world/regions/region.js';
import type { ListedFinding, Playable, Update } from '../update.js';
import { showErrors } from './banner.js';
import { Camera } from './camera.js';
import { element, show } from './dom.js';
import { listDoors } from './doors.js';
import { draw } from './draw.js';
import { highlightFinding, listFindings } from './findings.js';
import { Hero } from './hero.js';
import { Input } from './input.js';
import { describePlace, listBodies, listLocks, listMaps, log, logEvents } from './panel.js';
import { entranceOf, loadSession, type Session, wrongPaintAt } from './session.js';
import { followSaves } from './updates.js';

const canvas = element<HTMLCanvasElement>('stage');
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const camera = new Camera(canvas);
const input = new Input(canvas);
const closedLocks = new Set<string>();

/** `source` is the level's JSON, which names each image by its content. */
let playing: (Session & { hero: Hero; source: string }) | undefined;
let findings: ListedFinding[] = [];
/** The place that the camera has left the hero for. It outlasts a save, so that the artist sees the flaw go. */
let focus: (Mark & Place & { finding: ListedFinding; index: number }) | undefined;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function receive(update: Update): Promise<void> {
  const errors = [...update.errors];
  let { isBroken } = update;
  try {
    if (update.level) await switchTo(update.level, update.title);
  } catch (error) {
    if (errors.length === 0) errors.push(messageOf(error));
    isBroken = true;
  }
  findings = update.findings;
  document.title = `${update.title} · maskmap play`;
  show('title', update.title);
  errors.push(...(playing?.errors ?? []));
  showErrors(errors, isBroken && playing ? 'Showing the last level that worked. ' : '');
  listFindings(update, visit);
}

/** Loads a save, with the hero where it stood. */
async function switchTo(level: Playable, title: string): Promise<void> {
  const source = JSON.stringify(level);
  if (source === playing?.source) return;
  const session = await loadSession(level.world, (condition) => !closedLocks.has(condition));
  const { world, bodies } = session;
  const names = Object.keys(world.maps);
  const body = bodies.has(element('body').value) ? element('body').value : level.hero;
  const place = [playing?.hero.actor, session.blueprint.start].find((one) => one && names.includes(one.map));
  if (playing) log('reload', title);
  // Before the hero comes, since it may enter a region at once, or stand in a doorway.
  logEvents(world);
  listDoors(world);
  const shape = bodies.get(body) ?? {};
  const hero = new Hero(world, shape, place ?? entranceOf(session, names[0], shape));
  for (const bitmap of playing?.art.values() ?? []) bitmap.close();
  playing = { ...session, hero, source };
  if (focus && !names.includes(focus.map)) backToHero();
  listMaps(names);
  listBodies(bodies, body);
  listLocks(session.conditions, closedLocks);
}

/** Looks at a finding's place. Asked again, it goes on to the finding's next one. */
function visit(finding: ListedFinding): void {
  const { map = '', marks } = finding;
  if (!playing?.world.maps[map]) return;
  const index = focus?.finding === finding ? (focus.index + 1) % marks.length : 0;
  focus = { ...marks[index], map, finding, index };
  camera.closeIn(focus.bounds);
  highlightFinding(finding);
}

function backToHero(): void {
  if (!focus) return;
  focus = undefined;
  camera.backOut();
  highlightFinding();
}

function changeBody(name: string): void {
  if (!playing) return;
  const { world, bodies, hero } = playing;
  hero.remove();
  playing.hero = new Hero(world, bodies.get(name) ?? {}, hero.actor);
}

function changeMap(name: string): void {
  backToHero();
  playing?.hero.jumpTo(entranceOf(playing, name, playing.hero.body));
}

function click(event: MouseEvent): void {
  if (!playing) return;
  const { hero } = playing;
  const goal = { map: (focus ?? hero.actor).map, ...camera.toMap(event) };
  backToHero();
  if (event.shiftKey) hero.jumpTo(goal);
  else hero.walkTo(goal, input.read().speed);
}

function tick(dt: number): void {
  if (!playing) return;
  const { world, hero } = playing;
  const steering = input.read();
  if (steering.x || steering.y || steering.jump) backToHero();
  hero.steer(steering, dt);
  world.update(dt);
  const { actor } = hero;
  if (hero.hasFallenOut) {
    log('fall', `out of ${actor.map}`);
    hero.jumpTo(entranceOf(playing, actor.map, hero.body));
  }

  document.body.classList.toggle('side-view', hero.player !== undefined);
  const map = world.maps[(focus ?? actor).map];
  const area = focus?.bounds;
  const target = area ? { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2 } : (focus ?? actor);
  camera.follow(context, target, map.mask);
  draw(context, playing, { map, findings, focus, zoom: camera.zoom });
  if (element('map').value !== map.name) element('map').value = map.name;
  element('back').hidden = !focus;
  show('position', `${actor.map} at ${Math.round(actor.x)}, ${Math.round(actor.y)}`);
  const pointed = input.pointer && camera.toMap(input.pointer);
  show('pointer', pointed && describePlace(map, pointed, wrongPaintAt(playing.wrongPaint, map, pointed)));
}

window.addEventListener('error', ({ error }) => showErrors([messageOf(error)]));
window.addEventListener('keydown', ({ code }) => code === 'Escape' && backToHero());
element('back').addEventListener('click', backToHero);
element('map').addEventListener('change', () => changeMap(element('map').value));
element('body').addEventListener('change', () => changeBody(element('body').value));
canvas.addEventListener('click', click);
canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  camera.zoomBy(Math.exp(-event.deltaY / 500));
});
startLoop(tick);
await followSaves(receive, () => showErrors(['maskmap play has stopped. Run it again to see your saves.']));

import { startLoop, trackKeys } from 'maskmap/canvas';
import { isPlayer, loadLevel, TICK } from '../shared/rules.js';
import { createView } from './draw.js';
import { join } from './session.js';

const NEWS = { joined: 'joined', left: 'left', caught: 'was caught' };
const LOG_LINES = 8;

const form = document.querySelector('form') as HTMLFormElement;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const scores = document.querySelector('#scores') as HTMLElement;
const log = document.querySelector('#log') as HTMLElement;

/** Players' names go on the page through this alone, as text. */
function item(text: string): HTMLElement {
  return Object.assign(document.createElement('li'), { textContent: text });
}

function say(text: string): void {
  log.append(item(text));
  if (log.children.length > LOG_LINES) log.firstElementChild?.remove();
}

async function start(name: string): Promise<void> {
  const level = await loadLevel(new URL('level/world.json', location.href));
  const session = await join(location.origin, level, {
    name,
    roomId: location.hash.slice(1),
    onNews: (news) => say(`${news.name} ${NEWS[news.kind]}.`),
  });
  const { room, prediction } = session;
  const { world, confirmed, id } = prediction;
  // The address now invites others to this room.
  history.replaceState(null, '', `#${room.roomId}`);

  world.on('enter', ({ actor, region }) => {
    if (actor.id === id && region.surface.name === 'plate') say('The plate clicks.');
  });
  world.on('trap', ({ actor }) => actor.id === id && say('Spikes!'));

  const keys = trackKeys();
  const draw = createView(canvas, level, world, id);
  let ticksOwed = 0;
  const stop = startLoop((dt) => {
    const { x, y } = keys.direction();
    const controls = { x: Math.sign(x), y: Math.sign(y), blast: keys.isDown('Space') };
    for (ticksOwed += dt / TICK; ticksOwed >= 1; ticksOwed--) session.play(controls);
    draw(dt);
    const lines = confirmed.actors.filter(isPlayer).map(({ data }) => `${data.name}: ${data.score}`);
    if (lines.join('') !== scores.textContent) scores.replaceChildren(...lines.map(item));
  });
  room.onLeave(() => {
    stop();
    keys.stop();
    offerToJoin('The connection has closed.');
  });

  // For the browser's console, and for tests.
  Object.assign(window, { prediction });
}

function offerToJoin(reason: string): void {
  say(reason);
  history.replaceState(null, '', location.pathname);
  form.hidden = false;
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  form.hidden = true;
  start(String(new FormData(form).get('name'))).catch(({ message = 'no answer' }) =>
    offerToJoin(`Could not join: ${message}.`),
  );
});

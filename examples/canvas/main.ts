import { loadWorld } from 'maskmap';
import { drawFrame, drawOverlay, startLoop, trackKeys } from 'maskmap/canvas';
import { createWalker, loadSheet } from 'maskmap/sprites';

const SPEED = 256;
const asset = (path: string): URL => new URL(`../../masks/${path}`, import.meta.url);

const world = await loadWorld<{ damage: number; says: string }>(asset('world.json'), { resolve: asset });
const hero = world.spawn('hero');
const walker = createWalker(await loadSheet(asset('hero.png'), { frameWidth: 16, frameHeight: 18 }));
const art = new Map<string, HTMLImageElement>();
for (const [name, { image = '' }] of Object.entries(world.maps))
  art.set(name, Object.assign(new Image(), { src: image }));

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const status = document.querySelector('p') as HTMLElement;
const keys = trackKeys();
let last = { x: hero.x, y: hero.y };
context.imageSmoothingEnabled = false;

world.on('trap', ({ region }) => status.replaceChildren(`Ouch: ${region.data.damage ?? 1} damage.`));
world.on('teleport', ({ to }) => {
  // A jump is no step, and must not turn the sprite.
  last = to;
  status.replaceChildren(`You are in the ${to.map}.`);
});
world.on('enter', ({ region }) => region.data.says && status.replaceChildren(region.data.says));

canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const zoom = canvas.width / canvas.clientWidth;
  hero.walkTo({ x: offsetX * zoom, y: offsetY * zoom }, { speed: SPEED });
});

startLoop((dt) => {
  last = { x: hero.x, y: hero.y };
  const direction = keys.direction();
  if (direction.x || direction.y) {
    hero.stop();
    hero.move(direction.x * SPEED * dt, direction.y * SPEED * dt);
  }
  world.update(dt);

  context.drawImage(art.get(hero.map) as HTMLImageElement, 0, 0);
  drawFrame(context, walker.update(dt, hero.x - last.x, hero.y - last.y), hero.x, hero.y - 12, { scale: 2 });
  if (keys.isDown('KeyM')) drawOverlay(context, world.maps[hero.map], { bodies: [hero] });
});

// For the browser's console, and for tests.
Object.assign(window, { hero });

import { loadWorld, type Point, type WorldDefinition } from 'maskmap';
import { drawFrame, drawOverlay, startLoop } from 'maskmap/canvas';
import { createPlatformer } from 'maskmap/platformer';
import { loadSheet } from 'maskmap/sprites';
import level from '../../masks/hills.json' with { type: 'json' };
import { isHeld, readInput } from './controls.js';
import { BLAST_RADIUS, Grenade } from './grenade.js';
import { Land } from './land.js';

/** The heights between which the lift goes, and its pixels a second. */
const LIFT = { top: 126, bottom: 254, speed: 60 };
const RELOAD_TIME = 0.5;

async function loadImage(url: URL): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: url.href });
  await image.decode();
  return image;
}

const [world, art, backdrop, liftImage, sheet] = await Promise.all([
  loadWorld(level as unknown as WorldDefinition<string>, {
    resolve: () => new URL('../../masks/hills.mask.png', import.meta.url),
  }),
  loadImage(new URL('../../masks/hills.png', import.meta.url)),
  loadImage(new URL('backdrop.png', import.meta.url)),
  loadImage(new URL('lift.png', import.meta.url)),
  loadSheet(new URL('../../masks/hero.png', import.meta.url), {
    frameWidth: 16,
    frameHeight: 18,
    pivot: { x: 0.5, y: 10 / 18 },
  }),
]);
const map = world.maps.hills;
const land = new Land(map.mask, art);

// A lift carries a hero only if both are solid.
const lift = world.spawn({ x: 1155, y: LIFT.bottom, width: 48, height: 12, solid: true });
const hero = world.spawn('hero');
hero.setBody({ solid: true });
const player = createPlatformer(hero);
let grenades: Grenade[] = [];
let [time, lastThrow, facing] = [0, -RELOAD_TIME, 1];

const status = document.querySelector('[role=status]') as HTMLElement;
world.on('trap', () => {
  player.speedX = player.speedY = 0;
  status.textContent = 'Ouch. Mind the spikes.';
});
world.on('enter', ({ region }) => {
  if (region.name === 'flag') status.textContent = `You reached the flag in ${time.toFixed(1)} seconds!`;
});

function explode({ x, y }: Point): void {
  land.blast({ x, y, radius: BLAST_RADIUS });
  if (!map.actorsIn({ x, y, radius: BLAST_RADIUS }).includes(hero)) return;
  player.speedX = (hero.x - x) * 10;
  player.speedY = -420;
}

function update(dt: number): void {
  time += dt;
  const input = readInput();
  facing = input.x || facing;

  // It turns round every four seconds, and so waits at each end. It moves before its rider does.
  const way = (time % 8 < 4 ? LIFT.bottom : LIFT.top) - lift.y;
  lift.move(0, Math.sign(way) * Math.min(Math.abs(way), LIFT.speed * dt), { push: true });
  player.update(input, dt);
  world.update(dt);

  if (isHeld('KeyX') && time - lastThrow >= RELOAD_TIME) {
    lastThrow = time;
    // With down held, it is dropped at the hero's feet.
    grenades.push(input.y > 0 ? new Grenade(hero, 0, 0) : new Grenade(hero, facing * 150 + player.speedX / 2, -220));
  }
  for (const grenade of grenades) if (grenade.update(map.mask, dt)) explode(grenade);
  grenades = grenades.filter(({ isSpent }) => !isSpent);
}

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;

/** The sheet's rows face down, up, left and right. Its columns stand and take two steps. */
function frameOfHero(): number {
  if (player.isClimbing) return 4 + (Math.floor(hero.y / 12) & 1);
  const step = !player.isGrounded ? 1 : player.speedX === 0 ? 0 : 1 + (Math.floor(hero.x / 16) & 1);
  return (facing < 0 ? 6 : 9) + step;
}

function draw(): void {
  const { width, height } = map.mask;
  const shown = Math.min(width, Math.round((height * canvas.clientWidth) / canvas.clientHeight));
  if (canvas.width !== shown || canvas.height !== height) Object.assign(canvas, { width: shown, height });
  context.setTransform(1, 0, 0, 1, -Math.round(Math.max(0, Math.min(width - shown, hero.x - shown / 2))), 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(backdrop, 0, 0);
  context.drawImage(land.canvas, 0, 0);
  context.fillStyle = '#565470';
  for (const side of [-17, 15]) context.fillRect(lift.x + side, 0, 2, lift.y);
  context.drawImage(liftImage, lift.x - liftImage.width / 2, Math.round(lift.y) - liftImage.height / 2);
  drawFrame(context, sheet.frames[frameOfHero()], Math.round(hero.x), Math.round(hero.y), { scale: 2 });
  for (const grenade of grenades) grenade.draw(context);
  if (isHeld('KeyM')) drawOverlay(context, map);
}

startLoop((dt) => {
  update(dt);
  draw();
});

// For the browser's console, and for tests.
Object.assign(window, { hero, player, lift, land });

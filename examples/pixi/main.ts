import { loadMask, move, type Point, visibility } from 'maskmap';
import { trackKeys } from 'maskmap/canvas';
import { createSheet, createWalker } from 'maskmap/sprites';
import { Application, Assets, Graphics, Rectangle, Sprite, Texture } from 'pixi.js';

const SPEED = 200;
const LIGHT_RADIUS = 260;
/** A press shorter than this digs, and a longer one leads the hero. */
const TAP_MS = 250;
const asset = (path: string): string => new URL(`../../masks/${path}`, import.meta.url).href;

// PixiJS loads parts of itself lazily, which can deadlock a bundle that waits for it at the top level.
async function start(): Promise<void> {
  const mask = await loadMask(asset('cave.mask.png'));
  const hero = { x: 160, y: 450, radius: 8 };
  const keys = trackKeys();

  const app = new Application();
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  await app.init({ canvas, width: mask.width, height: mask.height });
  const load = (path: string): Promise<Texture> => Assets.load({ src: asset(path), data: { scaleMode: 'nearest' } });
  const [art, heroImage] = await Promise.all([load('cave.png'), load('hero.png')]);

  const sheet = createSheet(heroImage, { frameWidth: 16, frameHeight: 18 });
  const walker = createWalker(sheet);
  const cut = ({ left, top, width, height }: (typeof walker.frame)['source']): Texture =>
    new Texture({ source: heroImage.source, frame: new Rectangle(left, top, width, height) });
  const textures = new Map(sheet.frames.map((frame) => [frame, cut(frame.source)]));

  const [tunnels, light] = [new Graphics(), new Graphics()];
  const shadow = new Graphics().rect(0, 0, mask.width, mask.height).fill({ color: 0x0b0820, alpha: 0.6 });
  shadow.setMask({ mask: light, inverse: true });
  const sprite = new Sprite({ anchor: { x: 0.5, y: 0.85 }, scale: 2 });
  app.stage.addChild(new Sprite(art), tunnels, light, shadow, sprite);

  app.stage.eventMode = 'static';
  app.stage.hitArea = app.screen;
  let press: (Point & { since: number }) | null = null;
  app.stage.on('pointerdown', ({ global: { x, y }, timeStamp }) => {
    press = { x, y, since: timeStamp };
  });
  app.stage.on('globalpointermove', ({ global: { x, y } }) => {
    press &&= { ...press, x, y };
  });
  app.stage.on('pointerup', ({ global: { x, y }, timeStamp }) => {
    if (!press || timeStamp - press.since >= TAP_MS) return;
    mask.paint({ x, y, radius: 24 }, 'walkable');
    tunnels.circle(x, y, 24).fill(0x756578);
  });
  for (const type of ['pointerup', 'pointercancel']) {
    window.addEventListener(type, () => {
      press = null;
    });
  }

  const direction = (): Point => {
    if (!press || performance.now() - press.since < TAP_MS) return keys.direction();
    const [dx, dy] = [press.x - hero.x, press.y - hero.y];
    const distance = Math.hypot(dx, dy);
    return distance < hero.radius ? { x: 0, y: 0 } : { x: dx / distance, y: dy / distance };
  };

  app.ticker.add(({ deltaMS }) => {
    const [dt, { x, y }] = [deltaMS / 1000, direction()];
    move(mask, hero, x * SPEED * dt, y * SPEED * dt);
    sprite.texture = textures.get(walker.update(dt, x, y)) as Texture;
    sprite.position.copyFrom(hero);
    light
      .clear()
      .poly(visibility(mask, hero, { radius: LIGHT_RADIUS }))
      .fill(0xffffff);
  });

  // For the browser's console, and for tests.
  Object.assign(window, { hero });
}

start();

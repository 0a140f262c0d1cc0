import type { Point } from 'maskmap';
import { type Arena, BLAST_RADIUS, FULL_HEALTH, isPlayer, type Player, RELOAD } from '../shared/rules.js';

/** Red, green and blue, for each surface and for what it has become. */
const COLORS: Record<string, number[]> = {
  walkable: [86, 125, 70],
  obstacle: [38, 34, 48],
  rock: [150, 146, 140],
  door: [186, 120, 50],
  plate: [150, 180, 110],
  spikes: [150, 60, 60],
  crater: [104, 84, 60],
  doorway: [110, 104, 66],
};
/** How quickly a drawn actor closes on the real one, per second. It hides the ticks and small corrections. */
const EASING = 30;
/** One that is further off than this has been put somewhere else, in map pixels. */
const JUMP = 60;

/** Returns a function that draws a frame. The terrain is drawn from the mask itself, so craters need no art. */
export function createView(canvas: HTMLCanvasElement, level: Arena, world: Arena, id: string): (dt: number) => void {
  const { arena } = world.maps;
  const { width, height, surfaces } = arena.mask;
  Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const terrain = context.createImageData(width, height);
  terrain.data.fill(255);
  const unpainted = level.maps.arena.mask.read().data;
  const looks = Object.keys(COLORS);
  const [crater, doorway] = [looks.indexOf('crater'), looks.indexOf('doorway')];
  const lookOf = surfaces.map(({ name }) => looks.indexOf(name));
  const drawn = new Int8Array(width * height).fill(-1);
  const shown = new WeakMap<object, Point>();

  /** A rollback can take a crater back, so this compares pixels and keeps no list of blasts. */
  function drawTerrain(): void {
    const { data } = arena.mask.read();
    const isOpen = arena.isOpen('gate');
    const now = lookOf.map((look) => (isOpen && looks[look] === 'door' ? doorway : look));
    for (let i = 0; i < data.length; i++) {
      const look = data[i] === unpainted[i] ? now[data[i]] : crater;
      if (look === drawn[i]) continue;
      drawn[i] = look;
      terrain.data.set(COLORS[looks[look]], i * 4);
    }
    context.putImageData(terrain, 0, 0);
  }

  function drawDisc({ x, y }: Point, radius: number, color: string): void {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
  }

  function drawBadge({ data }: Player, { x, y }: Point): void {
    const flash = (data.reload - RELOAD + 6) / 8;
    if (flash > 0) drawDisc({ x, y }, BLAST_RADIUS, `rgb(255 220 120 / ${flash})`);
    context.fillStyle = 'white';
    context.fillRect(x - 10, y - 14, (20 * data.health) / FULL_HEALTH, 2);
    context.fillText(data.name, x, y - 18);
  }

  context.font = '12px system-ui, sans-serif';
  context.textAlign = 'center';
  return (dt) => {
    drawTerrain();
    for (const actor of world.actors) {
      const { x, y } = shown.get(actor) ?? actor;
      const share = Math.hypot(actor.x - x, actor.y - y) > JUMP ? 1 : 1 - Math.exp(-EASING * dt);
      const place = { x: x + (actor.x - x) * share, y: y + (actor.y - y) * share };
      shown.set(actor, place);
      drawDisc(place, actor.radius ?? 0, actor.id === id ? '#ffd23f' : isPlayer(actor) ? '#5fc9ff' : '#5b1f6b');
      if (isPlayer(actor)) drawBadge(actor, place);
    }
  };
}

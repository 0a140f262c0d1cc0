import type { Place } from 'maskmap';
import { drawFrame, drawOverlay } from 'maskmap/canvas';
import type { Frame } from 'maskmap/sprites';
import { POP_SECONDS, type Pop } from './effects.js';
import type { Game } from './game.js';
import { drawLantern } from './lantern.js';
import { frameOf } from './monsters.js';
import { animations, art, heroSheet, POSE, props } from './sprites.js';

/** How far pictures reach from their feet, in map pixels. */
const [HERO_HEIGHT, BIRD_HEIGHT, WING] = [31, 58, 40];
const PET_SCALE = 1.25;

interface Sprite {
  at: Place;
  frame: Frame;
  /** Above the ground, in pixels. */
  lift?: number;
  flipX?: boolean;
  scale?: number;
}

export function draw(context: CanvasRenderingContext2D, game: Game, showsMask: boolean): void {
  const { level, player, effects, time } = game;
  const { map } = player.actor;
  context.imageSmoothingEnabled = false;
  context.drawImage(art[map], 0, 0);
  if (showsMask) drawOverlay(context, level.maps[map]);
  drawRoute(context, player.route, map, time);

  const sprites = [...heroSprites(game, context.canvas.width), ...otherSprites(game)].filter(
    ({ at }) => at.map === map,
  );
  context.fillStyle = '#1b244750';
  for (const { at, frame, scale = POSE.scale } of sprites) {
    context.beginPath();
    context.ellipse(at.x, at.y + 3, frame.width * scale * 0.33, scale * 2.5, 0, 0, 2 * Math.PI);
    context.fill();
  }
  for (const { at, frame, lift = 0, ...pose } of sprites.sort((a, b) => a.at.y - b.at.y)) {
    drawFrame(context, frame, Math.round(at.x), Math.round(at.y - lift), { ...POSE, ...pose });
  }
  if (showsMask) drawOverlay(context, level.maps[map], { surfaces: false, bodies: level.actors });
  else if (map === 'cave') drawLantern(context, level.maps.cave.mask, player.actor, time);
  for (const pop of effects.pops) if (pop.map === map) drawPop(context, pop);
  context.fillStyle = `rgb(23 18 38 / ${effects.fade})`;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** The body may go right to the map's edge, but its picture is larger, and is held back to stay in view. */
function heroSprites({ player: { actor, perch, walker, looksLeft }, time }: Game, width: number): Sprite[] {
  if (perch) {
    return [
      { at: perch, frame: animations.perched.frameAt(time) },
      { at: actor, frame: walker.frame, lift: Math.min(0, actor.y - HERO_HEIGHT) },
    ];
  }
  const at = { map: actor.map, x: Math.max(WING, Math.min(width - WING, actor.x)), y: actor.y };
  const lift = Math.min(22, actor.y - BIRD_HEIGHT) + Math.sin(time * 7) * 3;
  return [
    { at, frame: animations.flying.frameAt(time), lift, flipX: looksLeft },
    { at, frame: heroSheet.frame(0, looksLeft ? 2 : 3), lift: lift + 18 },
  ];
}

function otherSprites({ level, monsters, treasures, vault, time }: Game): Sprite[] {
  const { gate } = level.maps.vault.regions;
  return [
    ...treasures.map((treasure) => ({ at: treasure, frame: animations[treasure.name].frameAt(time) })),
    ...[...monsters.all].map((monster) => ({
      at: monster.actor,
      frame: frameOf(monster),
      scale: Math.min(monster.kind === 'pet' ? PET_SCALE : POSE.scale, 0.4 + monster.age * 6),
    })),
    { at: vault.crate, frame: props.crate, lift: -8 },
    ...(vault.isOpen ? [] : [-32, 0, 32]).map((dx) => ({ at: { ...gate, x: gate.x + dx }, frame: props.bars })),
  ];
}

/** Dots that march towards the goal. */
function drawRoute(context: CanvasRenderingContext2D, route: Place[], map: string, time: number): void {
  context.save();
  context.beginPath();
  // A route may lead through other maps, when that is shorter or safer.
  for (const [i, point] of route.entries()) {
    if (point.map !== map) continue;
    if (route[i - 1]?.map === map) context.lineTo(point.x, point.y);
    else context.moveTo(point.x, point.y);
  }
  context.setLineDash([0, 12]);
  context.lineDashOffset = -time * 30;
  context.lineCap = 'round';
  for (const [color, width] of [['#2a1f33a0', 7] as const, ['#fff6e0', 4] as const]) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
  context.restore();
}

function drawPop(context: CanvasRenderingContext2D, { x, y, text, color, age }: Pop): void {
  const progress = age / POP_SECONDS;
  const reach = 34 * Math.sqrt(progress);
  context.save();
  context.globalAlpha = Math.min(1, 3 * (1 - progress));
  context.fillStyle = color;
  for (let angle = 0.3; angle < 2 * Math.PI; angle += Math.PI / 4) {
    context.fillRect(x + Math.cos(angle) * reach - 2, y - 10 + Math.sin(angle) * reach - 2, 4, 4);
  }
  context.font = 'bold 18px system-ui, sans-serif';
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = 4;
  context.strokeStyle = '#2a1f33';
  context.strokeText(text, x, y - 24 - reach);
  context.fillText(text, x, y - 24 - reach);
  context.restore();
}

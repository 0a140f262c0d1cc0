import { type Actor, loadWorld, type Point, preparePaths, type World } from 'maskmap';
import type { Controls, Turn } from './protocol.js';

// The server and every client run these rules, and must agree to the last bit. So they use no clock, no random numbers
// and no state outside the world. They also use no handlers, since a silent replay calls none.

/** In seconds. */
export const TICK = 1 / 30;
export const MAX_PLAYERS = 8;
export const FULL_HEALTH = 100;
export const BLAST_RADIUS = 30;
/** In map pixels a second. */
export const PLAYER_SPEED = 150;
const MONSTER_SPEED = 60;
/** How far a monster bites from a player's centre, in map pixels. */
const BITE_RADIUS = 9;
/** In ticks. */
export const RELOAD = 20;
const RETHINK = 15;

export interface PlayerData {
  name: string;
  health: number;
  score: number;
  /** The ticks until it can blast again. */
  reload: number;
}

interface MonsterData {
  home: Point;
}

export type Arena = World<object, PlayerData | MonsterData>;
export type Player = Actor<object, PlayerData>;
type Monster = Actor<object, MonsterData>;

export interface News {
  kind: 'joined' | 'left' | 'caught';
  name: string;
}

export async function loadLevel(url: URL): Promise<Arena> {
  const level: Arena = await loadWorld(url);
  // Clones share what is built before they are made.
  preparePaths(level.maps.arena.mask, level.clone().spawn('monster'));
  return level;
}

export function isPlayer(actor: Arena['actors'][number]): actor is Player {
  return 'name' in actor.data;
}

function isMonster(actor: Arena['actors'][number]): actor is Monster {
  return !isPlayer(actor);
}

/** Stands them in rows of four on the level's nests. */
export function addMonsters(world: Arena, count: number): void {
  const nests = Object.entries(world.maps.arena.spawns).filter(([name]) => name.startsWith('nest'));
  for (let i = 0; i < count; i++) {
    const [, nest] = nests[i % nests.length];
    const rank = Math.floor(i / nests.length);
    const home = { x: nest.x + ((rank % 4) - 1.5) * 14, y: nest.y + (Math.floor(rank / 4) - 1.5) * 14 };
    world.spawn('monster', { at: home, data: { home } });
  }
}

export function playTurn(world: Arena, turn: Turn, silent = false): News[] {
  const news: News[] = [];
  for (const { id, name } of turn.joins) {
    world.spawn('player', { id, at: findStart(world), data: { name, health: FULL_HEALTH, score: 0, reload: 0 } });
    news.push({ kind: 'joined', name });
  }
  for (const player of world.actors.filter(isPlayer).filter(({ id }) => turn.leaves.includes(id))) {
    player.remove();
    news.push({ kind: 'left', name: player.data.name });
  }

  const { arena } = world.maps;
  const players = world.actors.filter(isPlayer);
  for (const player of players) control(world, player, turn.inputs[player.id], silent);
  if (players.some(({ region }) => region?.surface.name === 'plate')) arena.open('gate');
  else arena.shut('gate');

  for (const [i, monster] of world.actors.filter(isMonster).entries()) {
    // They take turns, so that no tick plans for all of them.
    if (players.length > 0 && (turn.tick + i) % RETHINK === 0) {
      monster.chase(nearest(players, monster), { speed: MONSTER_SPEED });
    }
  }
  world.update(TICK, { silent });

  for (const player of players) {
    const isBitten = arena.actorsIn({ x: player.x, y: player.y, radius: BITE_RADIUS }).some(isMonster);
    if (isBitten || player.region?.kind === 'trap') player.data.health--;
    if (player.data.health > 0) continue;
    player.data.health = FULL_HEALTH;
    player.place(findStart(world), { silent });
    news.push({ kind: 'caught', name: player.data.name });
  }
  return news;
}

/** Two worlds that have drifted apart soon differ in this. */
export function checksumOf(world: Arena): number {
  return world.actors.reduce((sum, { x, y }) => (sum * 3 + x + y * 1000) % 1e6, 0);
}

function control(world: Arena, player: Player, controls: Controls | undefined, silent: boolean): void {
  if (player.data.reload > 0) player.data.reload--;
  if (!controls) return;
  const { x, y, blast } = controls;
  const step = PLAYER_SPEED * TICK * (x && y ? Math.SQRT1_2 : 1);
  player.move(x * step, y * step, { silent });
  if (!blast || player.data.reload > 0) return;

  const { arena } = world.maps;
  const crater = { x: player.x, y: player.y, radius: BLAST_RADIUS };
  arena.mask.paint(crater, 'walkable', { only: ['rock'] });
  for (const monster of arena.actorsIn(crater).filter(isMonster)) {
    monster.place(monster.data.home, { silent });
    player.data.score++;
  }
  player.data.reload = RELOAD;
}

/** The first free place in a column that runs up from the start. */
function findStart(world: Arena): Point {
  const { arena } = world.maps;
  const { x, y } = arena.spawns.start;
  const places = Array.from({ length: MAX_PLAYERS }, (_, i) => ({ x, y: y - 20 * i }));
  return places.find((place) => arena.actorsIn({ ...place, radius: 8 }).length === 0) ?? places[0];
}

function nearest(players: Player[], to: Point): Player {
  // Math.hypot may differ between engines.
  const squared = ({ x, y }: Point): number => (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y);
  return players.reduce((best, player) => (squared(player) < squared(best) ? player : best));
}

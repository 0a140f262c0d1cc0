import type { Place, Point } from 'maskmap';
import { Effects } from './effects.js';
import { say } from './hud.js';
import { createLevel, type Level } from './level.js';
import { frameOf, Monsters } from './monsters.js';
import { distance, Player } from './player.js';
import { silhouetteOf } from './sprites.js';
import { Vault } from './vault.js';

export interface Treasure extends Place {
  name: 'key' | 'crown';
  found: string;
}

const TREASURES: Treasure[] = [
  { name: 'key', map: 'field', x: 570, y: 404, found: 'You found the key! The cave is north of the village bridge.' },
  { name: 'crown', map: 'vault', x: 400, y: 116, found: 'The crown! Take it home to the elder.' },
];
const [BITE_DAMAGE, BITE_SECONDS] = [5, 0.6];

/** The rules. The masks decide where things happen; this decides what they mean. */
export class Game {
  private readonly bag: Set<string> = new Set();
  readonly level: Level = createLevel(this.bag);
  readonly effects: Effects = new Effects();
  readonly player: Player = new Player(this.level);
  readonly monsters: Monsters = new Monsters(this.level, this.player.actor);
  readonly vault: Vault = new Vault(this.level, this.player.actor, this.effects);
  score = 0;
  time = 0;
  isWon = false;
  /** The time before which nothing bites. */
  private safeUntil = 0;

  constructor() {
    const { level, bag } = this;
    const hero = this.player.actor;

    level.on('trap', ({ actor, region }) => {
      if (actor !== hero) return;
      if (region.data.damage) this.hurt(region.data.damage);
      if (!region.data.monsters) return;
      this.monsters.hatch(region, region.data.monsters);
      this.safeUntil = this.time + BITE_SECONDS;
    });
    level.on('enter', ({ actor, region: { name, data } }) => {
      if (actor !== hero || !data.says) return;
      this.isWon ||= name === 'elder' && bag.has('crown');
      say(data.says[Math.min(bag.size, data.says.length - 1)]);
    });
    level.on('blocked', ({ actor, region }) => {
      if (actor === hero && region?.data.shut) say(region.data.shut);
    });
    level.on('teleport', ({ actor, to }) => {
      if (actor !== hero) return;
      this.effects.fade = 1;
      say(to.map === 'vault' && !this.vault.isOpen ? 'Push the crate onto the plate: walk into it, or tap it.' : '');
    });
    say('Catch the slimes, and talk to the elder.');
  }

  get treasures(): Treasure[] {
    return TREASURES.filter(({ name }) => !this.bag.has(name));
  }

  get goal(): string {
    if (this.isWon) return 'You won!';
    return this.treasures.length > 0 ? `Find the ${this.treasures[0].name}` : 'Return the crown';
  }

  /** A tap on the bird rides it, and one on the crate pushes it. Any other finds a path. */
  tap(point: Point): void {
    const { player } = this;
    const { actor, perch } = player;
    const { crate } = this.vault;
    // The bird's picture stands above its place.
    const isOnBird = perch?.map === actor.map && distance(point, { x: perch.x, y: perch.y - 18 }) < 40;
    if (isOnBird) player.walkTo(perch, () => player.toggleRide());
    else if (perch && crate.map === actor.map && distance(point, crate) < 26) player.shoveCrate(crate);
    else player.walkTo(point);
  }

  update(dt: number, direction: Point): void {
    const { player } = this;
    this.time += dt;
    player.steer(direction, dt);
    this.monsters.update(dt);
    this.level.update(dt);
    this.vault.update();
    player.animate(dt);
    this.effects.update(dt);
    if (player.perch) this.touchMonsters();
    this.takeTreasures();
    if (player.health > 0) return;
    player.revive();
    this.effects.fade = 1;
    say('You wake up by the fountain.');
  }

  private touchMonsters(): void {
    const { actor, walker } = this.player;
    for (const monster of this.monsters.all) {
      if (monster.kind === 'pet' || monster.actor.map !== actor.map) continue;
      if (!silhouetteOf(walker.frame).overlaps(actor, silhouetteOf(frameOf(monster)), monster.actor)) continue;
      if (monster.kind === 'slime') {
        this.monsters.tame(monster);
        this.score++;
        this.player.health = Math.min(100, this.player.health + 5);
        this.effects.pop(monster.actor, '+1', '#b8fbe0');
      } else if (this.time >= this.safeUntil) {
        this.safeUntil = this.time + BITE_SECONDS;
        this.hurt(BITE_DAMAGE);
      }
    }
  }

  private takeTreasures(): void {
    const { actor } = this.player;
    for (const treasure of this.treasures) {
      if (treasure.map !== actor.map || distance(treasure, actor) > 26) continue;
      this.bag.add(treasure.name);
      this.effects.pop(treasure, treasure.name, '#ffd95a');
      say(treasure.found);
    }
  }

  private hurt(damage: number): void {
    this.player.health -= damage;
    this.effects.pop(this.player.actor, `-${damage}`, '#ff6b6b');
  }
}

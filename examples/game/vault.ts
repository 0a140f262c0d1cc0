import { fits } from 'maskmap';
import type { Effects } from './effects.js';
import { say } from './hud.js';
import type { Creature, Level } from './level.js';

const CRATE_SIZE = 24;

/** The gate is paint of kind `door`, and the plate that opens it is a trigger. Only the crate is an actor. */
export class Vault {
  readonly crate: Creature;

  constructor(
    private readonly level: Level,
    private readonly hero: Creature,
    private readonly effects: Effects,
  ) {
    // In the hero's group, so that slimes pass through it.
    this.crate = level.spawn({ width: CRATE_SIZE, height: CRATE_SIZE, solid: hero.solid }, { at: 'vault/crate' });
  }

  get isOpen(): boolean {
    return this.level.maps.vault.isOpen('gate');
  }

  update(): void {
    const { crate, hero, isOpen: wasOpen } = this;
    const { vault } = this.level.maps;
    const isPressed = [crate, hero].some(({ region }) => region?.name === 'plate');
    const isHeroInside = hero.map === 'vault' && hero.y < vault.regions.gate.y;
    if (isPressed || (wasOpen && isHeroInside)) vault.open('gate');
    else vault.shut('gate');
    if (this.isOpen !== wasOpen) say(wasOpen ? 'The gate drops. Something must stay on the plate.' : 'The gate rises.');

    // Nobody could get behind a crate that stands against a wall.
    const margin = { x: crate.x, y: crate.y, width: CRATE_SIZE + 2, height: CRATE_SIZE + 2 };
    if (crate.map === 'vault' && fits(vault.mask, margin)) return;
    crate.place('vault/crate');
    this.effects.pop(crate, '', '#ffd95a');
    say('The crate is back where it was.');
  }
}

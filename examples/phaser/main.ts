import { loadWorld } from 'maskmap';
import * as Phaser from 'phaser';

const SPEED = 160;
const FACINGS = ['down', 'up', 'left', 'right'];
const asset = (path: string): string => new URL(`../../masks/${path}`, import.meta.url).href;

// maskmap decides where the hero is; Phaser draws it there.
const world = await loadWorld(asset('world.json'), { resolve: asset });
const hero = world.spawn('hero');

class Level extends Phaser.Scene {
  private sprite!: Phaser.GameObjects.Sprite;
  private cursors?: Phaser.Types.Input.Keyboard.CursorKeys;

  preload(): void {
    for (const [name, { image }] of Object.entries(world.maps)) this.load.image(name, image);
    this.load.spritesheet('hero', asset('hero.png'), { frameWidth: 16, frameHeight: 18 });
  }

  create(): void {
    const art = this.add.image(0, 0, hero.map).setOrigin(0);
    this.sprite = this.add.sprite(hero.x, hero.y, 'hero').setOrigin(0.5, 0.85).setScale(2);
    for (const [row, key] of FACINGS.entries()) {
      const frames = [1, 0, 2, 0].map((column) => ({ key: 'hero', frame: row * 3 + column }));
      this.anims.create({ key, frames, frameRate: 8 });
    }
    const camera = this.cameras.main.setZoom(2).setBounds(0, 0, art.width, art.height).startFollow(this.sprite);

    this.cursors = this.input.keyboard?.createCursorKeys();
    this.input.on('pointerdown', ({ worldX: x, worldY: y }: Phaser.Input.Pointer) =>
      hero.walkTo({ x, y }, { speed: SPEED }),
    );

    world.on('trap', () => camera.shake(150, 0.003));
    world.on('teleport', ({ to }) => {
      // A jump is no step, and must not turn the sprite.
      this.sprite.setPosition(to.x, to.y);
      art.setTexture(to.map);
      camera.setBounds(0, 0, art.width, art.height).fadeIn(250);
    });
    // For the browser's console, and for tests.
    Object.assign(window, { hero });
  }

  override update(_time: number, milliseconds: number): void {
    const dt = milliseconds / 1000;
    if (this.cursors) {
      const { left, right, up, down } = this.cursors;
      const step = new Phaser.Math.Vector2(+right.isDown - +left.isDown, +down.isDown - +up.isDown).setLength(
        SPEED * dt,
      );
      if (step.x || step.y) hero.stop();
      hero.move(step.x, step.y);
    }
    world.update(dt);

    const [dx, dy] = [hero.x - this.sprite.x, hero.y - this.sprite.y];
    if (Math.abs(dx) > Math.abs(dy) / 2) this.sprite.play(dx < 0 ? 'left' : 'right', true);
    else if (dy) this.sprite.play(dy < 0 ? 'up' : 'down', true);
    this.sprite.setPosition(hero.x, hero.y);
  }
}

new Phaser.Game({ parent: 'game', width: 800, height: 600, pixelArt: true, scene: Level });

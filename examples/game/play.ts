import { startLoop, trackKeys } from 'maskmap/canvas';
import { draw } from './draw.js';
import { Game } from './game.js';
import { againButton, canvas, revealButton, rideButton, showStatus } from './hud.js';

/** Ties the game to the page, and starts it. */
export function play(): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const keys = trackKeys();
  let game = new Game();
  let showsMask = false;

  // For the browser's console, and for tests.
  Object.defineProperty(window, 'game', { get: () => game });

  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    const scale = canvas.width / canvas.clientWidth;
    game.tap({ x: offsetX * scale, y: offsetY * scale });
  });
  rideButton.addEventListener('click', () => game.player.toggleRide());
  revealButton.addEventListener('click', () => {
    showsMask = !showsMask;
    revealButton.ariaPressed = String(showsMask);
  });
  againButton.addEventListener('click', () => {
    if (game.isWon) game = new Game();
  });
  const shortcuts: Record<string, HTMLButtonElement> = { KeyE: rideButton, KeyM: revealButton, KeyR: againButton };
  window.addEventListener('keydown', ({ code, repeat }) => repeat || shortcuts[code]?.click());

  startLoop((dt) => {
    const { player } = game;
    game.update(dt, keys.direction());
    draw(context, game, showsMask);
    rideButton.disabled = !player.mountingPlace();
    againButton.hidden = !game.isWon;
    showStatus(player.health, { score: String(game.score), goal: game.goal, verb: player.perch ? 'Ride' : 'Land' });
  });
}

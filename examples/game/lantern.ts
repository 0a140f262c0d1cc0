import { type Mask, type Point, visibility } from 'maskmap';

const RADIUS = 240;
/** How far the light climbs the rock that stops it. */
const SPILL = 14;

const darkness = document.createElement('canvas');
const shade = darkness.getContext('2d') as CanvasRenderingContext2D;

/** Darkens all that `eye` does not see. In this game's palette only rock blocks sight, so light crosses water. */
export function drawLantern(context: CanvasRenderingContext2D, mask: Mask, eye: Point, time: number): void {
  // Setting the size also clears it.
  Object.assign(darkness, { width: mask.width, height: mask.height });
  shade.fillStyle = '#0b0820d0';
  shade.fillRect(0, 0, mask.width, mask.height);

  const glow = shade.createRadialGradient(eye.x, eye.y, 70, eye.x, eye.y, RADIUS - 6 + 6 * Math.sin(time * 9));
  glow.addColorStop(0, '#000');
  glow.addColorStop(1, '#0000');
  Object.assign(shade, { globalCompositeOperation: 'destination-out', fillStyle: glow, strokeStyle: glow });
  for (const { x, y } of visibility(mask, eye, { radius: RADIUS })) shade.lineTo(x, y);
  shade.closePath();
  shade.fill();
  Object.assign(shade, { globalAlpha: 0.5, lineWidth: 2 * SPILL, lineJoin: 'round' });
  shade.stroke();
  context.drawImage(darkness, 0, 0);
}

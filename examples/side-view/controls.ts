import { trackKeys } from 'maskmap/canvas';
import type { PlatformerInput } from 'maskmap/platformer';

const keys = trackKeys();
/** By finger, the button that it is on. A button's id is the key that it stands for. */
const fingers = new Map<number, string | undefined>();

const pad = document.querySelector('#pad') as HTMLElement;
for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const) {
  pad.addEventListener(type, ({ pointerId, buttons, clientX, clientY }) => {
    if (buttons === 0 || type === 'pointerleave') fingers.delete(pointerId);
    else fingers.set(pointerId, document.elementFromPoint(clientX, clientY)?.id);
  });
}
// A button must take neither the focus, and with it Space, nor a long press.
for (const type of ['mousedown', 'contextmenu']) pad.addEventListener(type, (event) => event.preventDefault());

export function isHeld(...codes: string[]): boolean {
  return codes.some((code) => keys.isDown(code) || [...fingers.values()].includes(code));
}

export function readInput(): Required<PlatformerInput> {
  return {
    x: Number(isHeld('ArrowRight', 'KeyD')) - Number(isHeld('ArrowLeft', 'KeyA')),
    y: Number(isHeld('ArrowDown', 'KeyS')) - Number(isHeld('ArrowUp', 'KeyW')),
    jump: isHeld('Space'),
  };
}

import { type Keys, trackKeys } from '../../../canvas/keys.js';
import type { Point } from '../../../core/shapes.js';
import { element } from './dom.js';

/** What the keys ask of the hero: a direction of length 1 or 0, and pixels a second. */
export interface Steering extends Point {
  speed: number;
}

const DEFAULT_SPEED = 256;
/** None of these is part of a number. */
const LEAVES_FIELD = /^(?:Arrow|Key[WASD]$|Enter$|NumpadEnter$|Escape$)/;

/** The keyboard, the pointer and the speed field. */
export class Input {
  /** The last event that told where the pointer is on the canvas. */
  pointer?: MouseEvent;
  private readonly keys: Keys = trackKeys();

  constructor(canvas: HTMLCanvasElement) {
    for (const type of ['pointermove', 'pointerdown', 'pointerleave'] as const) {
      canvas.addEventListener(type, (event) => {
        if (type !== 'pointerleave') this.pointer = event;
        else if (event.pointerType === 'mouse') this.pointer = undefined;
      });
    }
    // A field would otherwise keep the keys from the hero.
    for (const id of ['map', 'body', 'speed']) element(id).addEventListener('change', () => canvas.focus());
    element('speed').addEventListener('keydown', (event) => {
      if (!LEAVES_FIELD.test(event.code) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      canvas.focus();
      canvas.dispatchEvent(new KeyboardEvent('keydown', event));
    });
  }

  read(): Steering {
    return { ...this.keys.direction(), speed: Math.max(1, Number(element('speed').value) || DEFAULT_SPEED) };
  }
}

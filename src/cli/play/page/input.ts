import { type Keys, trackKeys } from '../../../canvas/keys.js';
import type { Point } from '../../../core/shapes.js';
import { element } from './dom.js';

/** What the keys ask of the hero: -1, 0 or 1 on each axis, a jump, and pixels a second. */
export interface Steering extends Point {
  jump: boolean;
  speed: number;
}

const DEFAULT_SPEED = 256;
/** None of these is part of a number. */
const LEAVES_FIELD = /^(?:Arrow|Key[WASD]$|Enter$|NumpadEnter$|Escape$)/;

/** The keyboard, the pointer, the touch pad and the speed field. */
export class Input {
  /** The last event that told where the pointer is on the canvas. */
  pointer?: MouseEvent;
  private readonly keys: Keys = trackKeys();
  /** By pointer, the id of the pad's button that it is on. */
  private readonly touched: Map<number, string | undefined> = new Map();

  constructor(canvas: HTMLCanvasElement) {
    for (const type of ['pointermove', 'pointerdown', 'pointerleave'] as const) {
      canvas.addEventListener(type, (event) => {
        if (type !== 'pointerleave') this.pointer = event;
        else if (event.pointerType === 'mouse') this.pointer = undefined;
      });
    }
    const pad = element<HTMLElement>('pad');
    // A thumb may slide from one button to the next.
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const) {
      pad.addEventListener(type, ({ pointerId, buttons, clientX, clientY }) => {
        if (buttons === 0 || type === 'pointerleave') this.touched.delete(pointerId);
        else this.touched.set(pointerId, document.elementFromPoint(clientX, clientY)?.id);
      });
    }
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    // A field would otherwise keep the keys from the hero.
    for (const id of ['map', 'body', 'speed']) element(id).addEventListener('change', () => canvas.focus());
    // So would a box or a button that was clicked: Space would press it again, and not jump.
    document.addEventListener('click', ({ target, detail }) => {
      if (detail > 0 && (target as Element).closest('button, [type=checkbox]')) canvas.focus();
    });
    element('speed').addEventListener('keydown', (event) => {
      if (!LEAVES_FIELD.test(event.code) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      canvas.focus();
      canvas.dispatchEvent(new KeyboardEvent('keydown', event));
    });
  }

  read(): Steering {
    const { x, y } = this.keys.direction();
    const held = (name: string): number => Number([...this.touched.values()].includes(`pad-${name}`));
    return {
      x: Math.sign(x + held('right') - held('left')),
      y: Math.sign(y + held('down') - held('up')),
      jump: this.keys.isDown('Space') || held('jump') > 0,
      speed: Math.max(1, Number(element('speed').value) || DEFAULT_SPEED),
    };
  }
}

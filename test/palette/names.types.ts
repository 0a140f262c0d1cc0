import { createMask } from '../../src/classify/create-mask.js';
import type { Mask } from '../../src/mask/mask.js';
import { defaultPalette } from '../../src/palette/palette.js';

const pixels = { width: 1, height: 1, data: new Uint8Array(4) };
const spot = { x: 0, y: 0, radius: 1 };

const plain = createMask(pixels);
plain.paint(spot, 'air-barrier');
// @ts-expect-error
plain.paint(spot, 'mud');

const palette = { ...defaultPalette, mud: { color: '#8b4513', kind: 'walkable', speed: 0.5 }, outside: { blocks: [] } };
const muddy = createMask(pixels, { palette });
muddy.paint(spot, 'mud', { only: ['walkable'] });
// @ts-expect-error
muddy.paint(spot, 'mdu');
// @ts-expect-error
muddy.paint(spot, 'outside');
// @ts-expect-error
export const isTypo = muddy.pickColor(0, 0).name === 'obstacel';
export const isOutside = muddy.pickColor(0, 0).name === 'outside';
export const anyMask: Mask = muddy;

// @ts-expect-error A given palette is the whole palette.
createMask(pixels, { palette: { obstacle: 'red', walkable: 'other' } }).paint(spot, 'trap');

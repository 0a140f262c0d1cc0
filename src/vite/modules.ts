import { resolve } from 'node:path';
import { isUrl } from '../load/source.js';
import { encodeMask } from '../mask/encode.js';
import { Mask } from '../mask/mask.js';
import type { Level, LevelMap } from '../validate/level.js';
import type { WorldDefinition } from '../world/level/definition.js';

/** The bytes stand in the module, so an import needs no request and no `await`, in a worker or on a server either. */
const HEADER = `import { unpackMask } from "maskmap";
const decode = (text) => unpackMask(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));`;

const literal = JSON.stringify;

function maskExpression({ mask: { grid, scale }, palette }: LevelMap): string {
  // The doors of the validator's own mask stop nothing.
  const mask = new Mask(grid, palette, scale);
  return `decode(${literal(Buffer.from(encodeMask(mask)).toString('base64'))})`;
}

/** The code of a module whose default export is a bare mask. */
export function maskModule({ maps: [map] }: Level): string {
  return `${HEADER}\nexport default /* @__PURE__ */ ${maskExpression(map)};\n`;
}

/** The code of a module whose default export is a world file's object, with masks and asset URLs in place of paths. */
export function worldModule({ definition, maps }: Level): string {
  // These have done their work.
  const { $schema: _schema, palette: _palette, scale: _scale, ...world } = definition as WorldDefinition;
  const entries = Object.entries(world.maps).map(([name, { mask, palette, scale, ignore, ...rest }]) => [name, rest]);
  // In an object literal, a key named __proto__ would set the prototype.
  const json = literal({ ...world, maps: Object.fromEntries(entries) });
  const lines = [HEADER, `const level = JSON.parse(${literal(json)});`];
  for (const [index, map] of maps.entries()) {
    const { name, image } = map;
    const entry = `level.maps[${literal(name)}]`;
    lines.push(`${entry}.mask = ${maskExpression(map)};`);
    if (image === undefined || isUrl(image)) continue;
    const asset = `${resolve(image).replaceAll('\\', '/')}?url`;
    lines.push(`import image${index} from ${literal(asset)};`, `${entry}.image = image${index};`);
  }
  return `${lines.join('\n')}\nexport default level;\n`;
}

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { MaskmapError } from '../../core/errors.js';
import { MAX_JSON_DEPTH } from '../../load/json.js';
import { reasonOf, refuseHtml } from '../../load/problems.js';

type Values = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
  ['chunk', 'chunks'],
]);

/** Reads a TMX, TSX or TX file into the shape of Tiled's JSON. */
export function parseTiledXml(text: string, file: string): Values {
  refuseHtml(text, file);
  try {
    const root = parseXml(text.trim()).root as XmlElement;
    return { ...convert(root, 0), type: root.name };
  } catch (cause) {
    // The parser recurses, so its stack overflows on a file that nests far deeper still.
    if (cause instanceof RangeError || (cause as Error).name === 'InternalError') {
      throw new MaskmapError('too-large', `${file} is nested more than ${MAX_JSON_DEPTH} deep. Flatten it.`);
    }
    const message = `${file} is not valid XML: ${reasonOf(cause)}. Correct it, or save it again from Tiled.`;
    throw new MaskmapError('invalid-map', message, { cause });
  }
}

function elementsOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

function convert(element: XmlElement, depth: number): Values {
  if (depth > MAX_JSON_DEPTH) throw new RangeError();
  const values: Values = { ...element.attributes };
  const add = (key: string, item: Values): void => {
    if (!Array.isArray(values[key])) values[key] = [];
    (values[key] as Values[]).push(item);
  };
  const children = elementsOf(element);
  if (element.name === 'data' || element.name === 'chunk') {
    const tiles = children.filter(({ name }) => name === 'tile');
    values.data = tiles.length > 0 ? tiles.map(({ attributes }) => Number(attributes.gid ?? 0)) : element.text;
    if (tiles.length > 0) return values;
  }
  // Text of several lines is an element's content.
  if ((element.name === 'property' || element.name === 'item') && children.length === 0) values.value ??= element.text;

  for (const child of children) {
    const { name } = child;
    const part = convert(child, depth + 1);
    if (LAYER_TYPES.has(name) && element.name !== 'tile') add('layers', { ...part, type: LAYER_TYPES.get(name) });
    else if (LISTS.has(name) && element.name !== 'template') add(LISTS.get(name) as string, part);
    else if (name === 'property') add('properties', part);
    else if (name === 'frame') add('animation', part);
    else if (name === 'item') add('value', part);
    else if (name === 'properties' || name === 'animation' || name === 'data') Object.assign(values, part);
    else if (name === 'image') Object.assign(values, imageOf(part));
    else if (name === 'polygon' || name === 'polyline') values[name] = pointsOf(child.attributes.points ?? '');
    else if (name === 'ellipse' || name === 'capsule' || name === 'point') values[name] = true;
    else if (/^(?:tileset|tileoffset|grid|object|objectgroup|text)$/.test(name)) values[name] = part;
  }
  return values;
}

function imageOf({ source, trans, data }: Values): Values {
  const embedded = typeof data === 'string' ? `data:;base64,${data.replace(/\s/g, '')}` : undefined;
  return { image: source ?? embedded, transparentcolor: trans };
}

function pointsOf(text: string): Values[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });
}

import { finite, isRecord } from '../../core/schema.js';
import { type Fields, isTrue } from './fields.js';

/** What a person can say about a tile, an object or a layer. */
export interface Labels {
  /** A tile has none. */
  name?: string;
  className: string;
  properties: ReadonlyMap<string, unknown>;
}

export const UNLABELLED: Labels = { className: '', properties: new Map() };

/** Tiled 1.9 alone calls the class of a tile or an object `class`; the others call it `type`. */
export function readLabels(fields: Fields): Labels {
  return { className: fields.text('class', '') || fields.text('type', ''), properties: readProperties(fields) };
}

export function inherit(parent: Labels, own: Labels): Labels {
  return {
    className: own.className || parent.className,
    properties: own.properties.size > 0 ? new Map([...parent.properties, ...own.properties]) : parent.properties,
  };
}

export function readProperties(fields: Fields): ReadonlyMap<string, unknown> {
  const { properties } = fields.values;
  if (properties === undefined) return UNLABELLED.properties;
  // JSON from before Tiled 1.2.
  if (isRecord(properties)) return new Map(Object.entries(properties));
  return new Map(fields.list('properties', 'property').map((one) => [one.text('name', ''), readValue(one)]));
}

function readValue(property: Fields): unknown {
  const { value = '' } = property.values;
  switch (property.text('type', '')) {
    case 'bool':
      return isTrue(value);
    case 'int':
    case 'float':
    case 'object':
      return property.number('value', 0, finite);
    case 'class':
      return isRecord(value) ? value : Object.fromEntries(readProperties(property));
    case 'list':
      return Array.isArray(value) ? property.list('value', 'item').map(readValue) : [];
    default:
      return value;
  }
}

import { anyObject } from '../../core/schema.js';
import { type Assets, pathFrom } from './assets.js';
import { Fields } from './fields.js';
import { inherit, type Labels, readLabels } from './properties.js';

/** An object with whatever it does not override filled in from its template. */
export interface Instance {
  fields: Fields;
  labels: Labels;
  template?: { document: Fields; path: string };
}

const SHAPES = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'];

/** `from` is the file that the object is written in. */
export async function readInstance(own: Fields, from: string, assets: Assets): Promise<Instance> {
  if (!own.has('template')) return { fields: own, labels: readLabels(own) };
  const path = pathFrom(from, own.text('template'));
  const document = await assets.document(own, path, 'template');
  document.check('object', anyObject, document.values.object);
  const base = document.part('object');
  const overrides = Object.fromEntries(Object.entries(own.values).filter(([key]) => own.has(key)));
  const hasOwnShape = SHAPES.some((key) => own.has(key) && own.values[key] !== false);
  const inherited = Object.entries(base.values).filter(([key]) => !(hasOwnShape && SHAPES.includes(key)));
  const fields = new Fields({ ...Object.fromEntries(inherited), ...overrides }, own.where);
  return { fields, labels: inherit(readLabels(base), readLabels(own)), template: { document, path } };
}

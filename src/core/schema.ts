import { quote } from './errors.js';

/** A path into a file, as in `maps.village.spawns["by the well"]`. */
export function fieldName(keys: readonly unknown[]): string {
  const steps = keys.map((key) => (/^[a-z_$][\w$-]{0,63}$/i.test(String(key)) ? `.${key}` : `[${quote(key)}]`));
  return steps.join('').replace(/^\./, '');
}

import { type Output, spareInputs, writeGuarded } from '../guard.js';
import type { Outcome } from '../outcome.js';

export interface Outputs {
  /** Where to write a PNG of the masks over their art, with the findings numbered. */
  overlay?: string;
  /** Where to write a self-contained HTML page. */
  report?: string;
  /** Lets them replace a file that is not an earlier overlay or report, unless it is an input. */
  force?: boolean;
}

/** Gives the paths that it wrote. */
export async function writeOutputs(outcome: Outcome, { overlay, report, force }: Outputs): Promise<string[]> {
  const paths = [overlay, report].filter((path) => path !== undefined);
  if (outcome.levels.length === 0 || paths.length === 0) return [];
  await spareInputs(paths, outcome.files);
  const outputs: Output[] = [];
  if (overlay !== undefined && outcome.levels.some(({ maps }) => maps.length > 0)) {
    const { drawOverlay } = await import('./overlay.js');
    outputs.push({ path: overlay, kind: 'overlay', data: await drawOverlay(outcome) });
  }
  if (report !== undefined) {
    const { formatReport } = await import('./report.js');
    outputs.push({ path: report, kind: 'report', data: Buffer.from(await formatReport(outcome)) });
  }
  await writeGuarded(outputs, force);
  return outputs.map(({ path }) => path);
}

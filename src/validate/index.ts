import { fileURLToPath } from 'node:url';
import { invalidArgument } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import type { MaskSettings } from './bare-mask.js';
import { checkAll } from './outcome.js';
import { JSON_VERSION } from './reporters/json.js';
import { type Outputs, writeOutputs } from './reporters/outputs.js';
import { type PlatformerRoute, routesOf } from './side-view/routes.js';

export type { Finding, Severity } from '../core/findings.js';
export type { HeldKeys, PlatformerRoute } from './side-view/routes.js';

/** The command's options. `palette`, `radius`, `image`, `scale` and `sideView` are for bare masks. */
export interface ValidateOptions extends MaskSettings, Outputs {
  /** Adds `routes` to the result. */
  routes?: boolean;
}

export interface ValidateResult {
  version: 1;
  /** Errors first, then warnings, then info. */
  findings: Finding[];
  /** For bodies with `platformer`, the keys that get to each region and ledge. Present when asked for. */
  routes?: PlatformerRoute[];
}

type Input = string | URL;

/** Checks world files, bare masks or folders of them. It rejects only when it cannot run, as for a missing input. */
export async function validate(
  inputs: Input | readonly Input[],
  options: ValidateOptions = {},
): Promise<ValidateResult> {
  const paths = [inputs].flat().map((input) => {
    if (input instanceof URL) return input.protocol === 'file:' ? fileURLToPath(input) : input.href;
    if (typeof input === 'string') return input;
    throw invalidArgument('inputs', input, 'the path of a world file, a mask or a folder');
  });
  if (paths.length === 0) throw invalidArgument('inputs', inputs, 'at least one path');
  const outcome = await checkAll(paths, options);
  if (outcome.failures.length > 0) throw outcome.failures[0].error;
  await writeOutputs(outcome, options);
  return {
    version: JSON_VERSION,
    findings: outcome.findings.map(
      ({ level, bounds, covers, paint, missed, cutsOff, shortfall, ...finding }) => finding,
    ),
    ...(options.routes && { routes: outcome.levels.flatMap(routesOf) }),
  };
}

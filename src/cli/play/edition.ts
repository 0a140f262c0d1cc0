import { basename } from 'node:path';
import { readHeader } from '../../load/header.js';
import { readBytes } from '../../load/source.js';
import type { Level } from '../../validate/level.js';
import { findingsWithFailures, type Outcome } from '../../validate/outcome.js';
import { pinFindings } from '../../validate/reporters/marks.js';
import { summaryOf, whereOf } from '../../validate/reporters/summary.js';
import { fingerprint } from '../../validate/stamp.js';
import type { ListedFinding, Playable, Update } from './update.js';

/** Copies of the images that the page may ask for, by the path of their URL. A later save cannot spoil them. */
export type Images = Map<string, { type: string; bytes: Uint8Array }>;

/** All that the server hands out between one save and the next. */
export interface Edition {
  update: Update;
  images: Images;
}

/** After a save that is too broken to walk on, it keeps the level of the edition before. */
export async function toEdition(file: string, outcome: Outcome, before?: Edition): Promise<Edition> {
  const level: Level | undefined = outcome.levels[0];
  const problems = findingsWithFailures(outcome);
  const findings = pinFindings(problems).map((finding): ListedFinding => {
    const { number, rule, severity, message, map, marks } = finding;
    const where = whereOf(finding) || basename(finding.file ?? file);
    return { number, rule, severity, message, map, marks, where };
  });
  const errors = [
    ...outcome.failures.map(({ error }) => error.message),
    ...(level?.findings ?? [])
      .filter(({ rule, severity }) => severity === 'error' && (level.definition?.rules?.[rule] ?? 'error') === 'error')
      .map(({ file: where, message }) => (where && !message.includes(where) ? `${where}: ${message}` : message)),
  ];
  const images: Images = new Map();
  const playable = level && (await toPlayable(level, images));
  const update: Update = {
    title: basename(file),
    level: playable ?? before?.update.level,
    isBroken: !playable,
    findings,
    summary: summaryOf({ ...outcome, findings: problems }),
    errors,
  };
  return { update, images: playable || !before ? images : before.images };
}

/** Undefined when the level is too broken to walk on. Adds its images to `images`. */
async function toPlayable({ definition, maps, bodies }: Level, images: Images): Promise<Playable | undefined> {
  if (!definition || maps.length < Object.keys(definition.maps).length) return undefined;
  const serve = (bytes: Uint8Array, name: string): string => {
    const url = `/files/${fingerprint(bytes)}`;
    // This throws for whatever is not an image, so a world file cannot hand out other files by naming them.
    images.set(url, { type: `image/${readHeader(bytes, name).format}`, bytes });
    return url;
  };
  const entries = maps.map(async ({ name, file, bytes, art }) => {
    const image = art && serve(await readBytes(art.file), art.file);
    return [name, { ...definition.maps[name], mask: serve(bytes, file), image }];
  });
  return { world: { ...definition, maps: Object.fromEntries(await Promise.all(entries)) }, hero: bodies[0].name };
}

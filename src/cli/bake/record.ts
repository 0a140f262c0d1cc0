import { readFile } from 'node:fs/promises';
import { isRecord } from '../../core/schema.js';

export const RECORD_FILE = '.maskmap-bake.json';

/** What earlier bakes wrote to a folder. Whatever differs from it now is a person's work. */
export interface BakeRecord {
  /** Fingerprints, by file name. */
  files: Map<string, unknown>;
  /** Entries of the world file, by map. */
  maps: Map<string, unknown>;
  /** Whether some other file stands in the record's place. */
  isForeign: boolean;
}

/** A missing or damaged record vouches for nothing, so everything in the folder counts as a person's. */
export async function readRecord(path: string): Promise<BakeRecord> {
  const text = await readFile(path, 'utf8').catch(() => '');
  const stored = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => undefined);
  const [files, maps] = ['files', 'maps'].map(
    (key) => new Map(Object.entries(isRecord(stored?.[key]) ? stored[key] : {})),
  );
  // One that a merge has damaged is still a record.
  return { files, maps, isForeign: text !== '' && !/"version"\s*:\s*\d+,\s*"files"/.test(text) };
}

export function recordText({ files, maps }: BakeRecord): string {
  return `${JSON.stringify({ version: 1, files: Object.fromEntries(files), maps: Object.fromEntries(maps) })}\n`;
}

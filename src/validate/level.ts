import { quote, throwErrors } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { asPlanned } from '../geometry/measure.js';
import { readHeader } from '../load/header.js';
import { classifyFile } from '../load/load-mask.js';
import { inspectWorld } from '../load/load-world.js';
import { describeSource, readBytes, resolveSource } from '../load/source.js';
import { coverageOf } from '../mask/coverage.js';
import { Mask } from '../mask/mask.js';
import type { CompiledPalette } from '../palette/compile.js';
import { createSurfaceTable } from '../palette/table.js';
import { type Blueprint, findSpawn, type MapBlueprint, toFindings } from '../world/level/blueprint.js';
import type { ActorBody, WorldDefinition } from '../world/level/definition.js';
import type { Destination } from '../world/regions/region.js';
import { bareWorld, isWorldFile, type MaskSettings } from './bare-mask.js';
import { type Flaws, measureFlaws } from './flaws.js';

export type OnStep = (step: string) => void;

interface MaskFile {
  file: string;
  /** As they were checked, whatever has been saved since. */
  bytes: Uint8Array;
  format: string;
  lossy: boolean;
  palette: CompiledPalette;
  flaws: Flaws;
}

export interface LevelMap extends MapBlueprint, MaskFile {
  /** The surfaces that it holds, the largest first. */
  coverage: ReturnType<typeof coverageOf>;
  /** Absent when there is no art, or it cannot be read. */
  art?: { file: string; width: number; height: number };
}

export interface LevelBody {
  name: string;
  /** How messages name it. */
  label: string;
  /** A capsule is the circle round it, unless it is a platformer's, which never turns. */
  shape: ActorBody;
  channel: string;
  /** The hero must get everywhere. Other bodies may be meant not to. */
  isHero: boolean;
}

/** A world file or a bare mask, read as far as it can be. */
export interface Level {
  file: string;
  isBare: boolean;
  definition?: WorldDefinition;
  blueprint?: Blueprint;
  /** Lacks those whose masks could not be read. */
  maps: LevelMap[];
  mapsByName: Map<string, LevelMap>;
  /** The maps whose masks could not be read, each with the spawns that its entries lead to. */
  unread: Map<string, Destination[]>;
  /** The hero comes first. */
  bodies: LevelBody[];
  start?: Destination;
  /** What reading it found. */
  findings: Finding[];
  /** Hears of each long step of checking it. */
  onStep: OnStep;
}

/** Throws when the file that was named cannot be read at all. Every file that it looks for is added to `files`. */
export async function readLevel(
  file: string,
  settings: MaskSettings,
  files: Set<string>,
  onStep: OnStep = () => {},
): Promise<Level> {
  const isBare = !isWorldFile(file);
  const maskFiles = new Map<string, MaskFile>();
  const source = isBare ? await bareWorld(file, settings) : file;
  const { definition, blueprint, findings } = await inspectWorld(source, {
    resolve(path) {
      const located = resolveSource(path, isBare ? undefined : file);
      files.add(located);
      return located;
    },
    async readMask(source, options) {
      onStep(`Reading ${options.file}`);
      const bytes = await readBytes(source);
      const read = await classifyFile(bytes, { ...options, palettePlace: isBare ? 'flag' : 'world' });
      const { mask, palette, findings, pixels } = read;
      const flaws = measureFlaws(pixels, read);
      const { format, lossy } = pixels;
      maskFiles.set(options.map, { file: options.file, bytes, format, lossy, palette, flaws });
      const unknown = findings.filter(({ rule }) => rule === 'unknown-color');
      for (const [i, finding] of unknown.entries()) Object.assign(finding, { paint: flaws.unknown[i].patches });
      return { mask: withoutDoors(mask), findings };
    },
  });
  const isUnreadable = isBare ? maskFiles.size === 0 : !definition && findings[0].rule !== 'invalid-world';
  // These messages name the file already.
  if (isUnreadable) throwErrors(findings.map((finding) => ({ ...finding, file: undefined })));

  const maps: LevelMap[] = [];
  for (const map of blueprint?.maps.values() ?? []) {
    const art = await measureArt(map.image).catch((error) => {
      if (isBare) throw error;
      const [finding] = toFindings(error, { file, map: map.name });
      // The game, not maskmap, draws the art, and may well know the format.
      const message = `The art, ${map.image}, is in a format that maskmap cannot read, so its size is not checked.`;
      const unchecked = { rule: 'size-mismatch', severity: 'info', message } as const;
      findings.push(finding.rule === 'unsupported-format' ? { ...finding, ...unchecked } : finding);
      return undefined;
    });
    maps.push({ ...map, ...(maskFiles.get(map.name) as MaskFile), coverage: coverageOf(map.mask), art });
  }
  const bodies = toBodies(blueprint?.bodies ?? new Map(), isBare);
  const unread: Level['unread'] = new Map();
  for (const [name, { regions = {} }] of Object.entries(definition?.maps ?? {})) {
    if (!blueprint || blueprint.maps.has(name)) continue;
    const exits = Object.values(regions).flatMap(({ to }) => (to && findSpawn(blueprint.spawns, to, name)) || []);
    unread.set(name, exits);
  }
  const [mapsByName, start] = [new Map(maps.map((map) => [map.name, map])), blueprint?.start];
  return { file, isBare, definition, blueprint, maps, mapsByName, unread, bodies, start, findings, onStep };
}

/** The same pixels with doors that stop nothing: the game may open any of them. A map's `palette` has them shut. */
function withoutDoors({ grid, palette, scale }: Mask): Mask {
  const surfaces = palette.listed.map((surface) => (surface.kind === 'door' ? { ...surface, blocks: [] } : surface));
  return new Mask(grid, createSurfaceTable(surfaces, palette.channels), scale);
}

async function measureArt(file?: string): Promise<LevelMap['art']> {
  if (!file) return undefined;
  const { width, height } = readHeader(await readBytes(file), describeSource(file));
  return { file, width, height };
}

/** The body named `hero` or `player`, or else the first. */
export function heroNameOf(names: readonly string[]): string | undefined {
  return names.find((name) => /^(?:hero|player)$/i.test(name)) ?? names[0];
}

function toBodies(shapes: ReadonlyMap<string, ActorBody>, isBare: boolean): LevelBody[] {
  const hero = heroNameOf([...shapes.keys()]);
  if (hero === undefined) return [{ name: 'hero', label: 'the hero', shape: {}, channel: 'ground', isHero: true }];
  return Array.from(shapes, ([name, shape]) => ({
    name,
    label: isBare ? 'the hero' : quote(name),
    shape: shape.platformer ? shape : asPlanned(shape),
    channel: shape.channel ?? 'ground',
    isHero: name === hero,
  })).sort((a, b) => Number(b.isHero) - Number(a.isHero));
}

/** Whether the map's palette knows the body's channel. */
export function canHost({ palette }: LevelMap, { channel }: LevelBody): boolean {
  return palette.channels.includes(channel);
}

import { UNKNOWN } from '../classify/flaws.js';
import { remember } from '../core/collections.js';
import { quote } from '../core/errors.js';
import { fieldName } from '../core/schema.js';
import { suggest } from '../core/suggest.js';
import { colorDistance } from '../palette/color.js';
import { DEFAULT_TOLERANCE } from '../palette/compile.js';
import type { MapDefinition } from '../world/level/definition.js';
import type { Level, LevelMap } from './level.js';
import type { Goal } from './play/journey.js';
import type { Traveller } from './play/traveller.js';
import { NOT_CHECKED, type Problem } from './problem.js';

/** How far from a finding's position an ignore may lie, in map pixels. */
const IGNORE_RADIUS = 16;
/** Loaders throw these whatever is ignored, unless `rules` lowers them. */
const LOADER_RULES = ['unknown-color', 'region-missing', 'destination-missing', 'no-walls'];
/** On an unknown colour, these would only say again that it is unknown. */
const ECHO_RULES = ['teleport-unlinked', 'soft-edge', 'stray-pixel'];
/** How far the blends on a patch's rim lie from its own colour, in mask pixels. */
const RIM = [-2, 0, 2];
const OWN_RULES = ['unused-ignore', 'unknown-rule'];

type Ignore = NonNullable<MapDefinition['ignore']>[number];

/** Applies a world file's `rules` and ignores, and reports those that do nothing. */
export function applySettings(level: Level, problems: readonly Problem[], checks: readonly string[]): Problem[] {
  const { file, definition } = level;
  const known = [...new Set([...checks, ...LOADER_RULES, ...OWN_RULES])];
  const severities = new Map(Object.entries(definition?.rules ?? {}));
  const grade = (problem: Problem): Problem[] => {
    const severity = (known.includes(problem.rule) && severities.get(problem.rule)) || problem.severity;
    return severity === 'off' ? [] : [{ ...problem, severity }];
  };
  const stopsLoading = (rule: string): boolean =>
    !known.includes(rule) || (LOADER_RULES.includes(rule) && (severities.get(rule) ?? 'error') === 'error');

  const ignores = new Map(level.maps.map(({ name }) => [name, definition?.maps[name].ignore ?? []]));
  const used = new Set<Ignore>();
  const ignored: Problem[] = [];
  // Once `rules` lets unknown colours load, the game reads them just as they were read here.
  const isGuessed = stopsLoading('unknown-color') && level.maps.some(({ flaws }) => flaws.unknown.length > 0);
  const isEcho = (problem: Problem): boolean =>
    isGuessed && ECHO_RULES.includes(problem.rule) && isOfUnknown(level, problem);
  const heeded = problems.flatMap(grade).filter((problem) => {
    if (problem.severity === 'error' && stopsLoading(problem.rule)) return true;
    const matches = ignores.get(problem.map as string)?.filter((ignore) => silences(ignore, problem)) ?? [];
    for (const ignore of matches) used.add(ignore);
    if (matches.length > 0) ignored.push(problem);
    return matches.length === 0 && !isEcho(problem);
  });
  const excused = new Map<Traveller, Set<Goal>>();
  for (const { missed, cutsOff } of ignored) {
    for (const goal of cutsOff?.() ?? []) remember(excused, missed?.traveller, () => new Set()).add(goal);
  }
  const kept = heeded.filter(({ missed }) => !(missed?.goal && excused.get(missed.traveller)?.has(missed.goal)));

  // An ignore may be needed again once the level can be checked as the game will read it.
  const isPartial = isGuessed || kept.some(({ rule }) => rule === NOT_CHECKED);
  const idle: Problem[] = [];
  for (const rule of severities.keys()) {
    if (known.includes(rule)) continue;
    const message = `${fieldName(['rules', rule])} is not a rule, so it sets nothing. ${suggest(rule, known)}`;
    idle.push({ rule: 'unknown-rule', severity: 'warning', file, message });
  }
  for (const [map, list] of ignores) {
    for (const [index, ignore] of list.entries()) {
      const { rule, at: [x, y] = [] } = ignore;
      if (used.has(ignore) || severities.get(rule) === 'off') continue;
      if (isPartial && checks.includes(rule)) continue;
      let why = `there is no ${quote(rule)} finding ${ignore.at ? `at ${x}, ${y}` : 'on this map'}. Remove it.`;
      if (!known.includes(rule)) why = `${quote(rule)} is not a rule. ${suggest(rule, known)}`;
      else if (stopsLoading(rule) && kept.some((problem) => problem.rule === rule && problem.severity === 'error'))
        why = `${quote(rule)} stops the world from loading. Lower it under "rules" first.`;
      const message = `${fieldName(['maps', map, 'ignore', index])} silences nothing: ${why}`;
      idle.push({ rule: 'unused-ignore', severity: 'info', file, map, x, y, message });
    }
  }
  return [...kept, ...idle.flatMap(grade)];
}

function silences({ rule, at }: Ignore, problem: Problem): boolean {
  if (rule !== problem.rule) return false;
  if (!at || problem.x === undefined || problem.y === undefined) return true;
  const [x, y] = at;
  return Boolean(problem.covers?.({ x, y })) || Math.hypot(x - problem.x, y - problem.y) <= IGNORE_RADIUS;
}

/** Whether a finding lies on or right beside an unknown patch, or is about a speck of its colour. */
function isOfUnknown({ mapsByName }: Level, { map, x = 0, y = 0, paint = () => [] }: Problem): boolean {
  const { flaws, mask } = mapsByName.get(map as string) as LevelMap;
  return (
    RIM.some((dy) =>
      RIM.some((dx) => flaws.grid.under({ x: x / mask.scale + dx, y: y / mask.scale + dy }) === UNKNOWN),
    ) ||
    paint().some(({ color }) =>
      flaws.unknown.some((unknown) => colorDistance(color, unknown.color) < DEFAULT_TOLERANCE),
    )
  );
}

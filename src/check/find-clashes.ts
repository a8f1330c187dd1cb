import { Collider as Collider2d } from '../2d/index.js';
import { Collider as Collider3d } from '../3d/index.js';
import { badArgument } from '../core/checks.js';
import { checkOptions } from '../core/options.js';
import { UniqueIds } from '../formats/ids.js';
import { checkLimit } from '../formats/limits.js';
import { within } from '../formats/refusals.js';
import type { Defect } from '../formats/scene.js';
import { checkUnit, type Unit } from '../formats/units.js';
import { compare, readBaseline } from './baseline.js';
import { type AnyCollider, type AnyVector, is3d } from './dimensions.js';
import { Instances } from './instances.js';
import { type Length, readLength } from './lengths.js';
import { neighborsOf } from './neighbors.js';
import { type Part, partOf } from './part.js';
import { Names, type PatternPair } from './patterns.js';
import { type Clash, type ClashDefect, type ClashReport, REPORT_VERSION, SEVERITY } from './report.js';
import { holeDefects, solidCollider } from './solids.js';

export interface ClashOptions {
  /** Also lists the pairs that are nearer than this. */
  clearance?: Length;
  /** Overlaps no deeper than this count as touching. By default each pair has its own, which covers rounding only. */
  tolerance?: Length;
  /** Pairs of patterns. A pair of colliders that matches one is marked `allowed`. */
  allow?: readonly PatternPair[];
  /** Pairs of patterns. Only the pairs of colliders that match one are checked. */
  between?: readonly PatternPair[];
  /** An earlier report. What is in it and no worse is marked `known`. */
  baseline?: ClashReport;
  /** Checks the pairs of this collider alone, as after it has moved. */
  only?: AnyCollider;
  /** The unit that the colliders are in, if their scene does not state one. */
  unit?: Unit;
  /** Called now and then with how many of the pairs that may meet have been measured. */
  onProgress?: (done: number, total: number) => void;
  /** Stops the check, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** What `readScene` and `readAssembly` give. */
export interface CheckedScene {
  dimension?: 2 | 3;
  colliders: readonly AnyCollider[];
  unit?: Unit | null;
  defects?: readonly Defect<AnyVector>[];
}

const OPTIONS = ['clearance', 'tolerance', 'allow', 'between', 'baseline', 'only', 'unit', 'onProgress', 'signal'];
/** The check gives way to other tasks after this many milliseconds. */
const SLICE = 50;

function checkArguments(scene: CheckedScene, options: ClashOptions): void {
  const refuse = (name: string, value: unknown, wanted: string): never => {
    throw badArgument('findClashes', name, value, wanted);
  };
  const colliders = scene?.colliders;
  if (!Array.isArray(colliders)) refuse('colliders', scene, 'an array of colliders, or a scene');
  const [kind, name] = colliders[0] instanceof Collider3d ? [Collider3d, '3D'] : [Collider2d, '2D'];
  const stray = colliders.findIndex((collider) => !(collider instanceof kind));
  if (stray >= 0)
    refuse(`colliders[${stray}]`, colliders[stray], stray > 0 ? `a ${name} Collider, as the first is` : 'a Collider');
  checkOptions('findClashes', options, OPTIONS);
  const { only, unit, onProgress } = options;
  const isPair = (pair: unknown): boolean =>
    typeof pair === 'string' ||
    (Array.isArray(pair) && pair.length === 2 && pair.every((each) => typeof each === 'string'));
  for (const option of ['allow', 'between'] as const) {
    const pairs = options[option] ?? [];
    if (!Array.isArray(pairs) || !pairs.every(isPair))
      refuse(option, pairs, `pairs of patterns, as in [['bolt*', 'plate']]`);
  }
  if (only !== undefined && !colliders.includes(only)) refuse('only', only, 'one of the colliders');
  checkUnit('findClashes', unit);
  if (unit && scene.unit && unit !== scene.unit)
    refuse('unit', unit, `it to the reader: this scene is in ${scene.unit}`);
  if (onProgress !== undefined && typeof onProgress !== 'function') refuse('onProgress', onProgress, 'a function');
}

const worstFirst = (p: Clash, q: Clash): number =>
  SEVERITY[q.relation] - SEVERITY[p.relation] || q.depth - p.depth || p.distance - q.distance;

/** The colliders as parts, with every closed mesh solid, and a defect for each that has a hole. */
function prepare(colliders: readonly AnyCollider[]): { parts: Part[]; holes: ClashDefect[] } {
  const ids = new UniqueIds();
  const holes: ClashDefect[] = [];
  const parts = colliders.map((collider, i) => {
    const id = ids.take(String(collider.id ?? i));
    if (!is3d(collider)) return partOf(id, collider);
    const solid = solidCollider(collider);
    holes.push(...holeDefects(id, solid));
    return partOf(id, solid);
  });
  return { parts, holes };
}

/**
 * Finds the pairs of colliders that overlap, touch or come within a clearance, static or not. Given a scene, the report
 * also has its unit and the defects that its reader found.
 */
export async function findClashes(
  colliders: readonly AnyCollider[] | CheckedScene,
  options: ClashOptions = {},
): Promise<ClashReport> {
  const scene = (Array.isArray(colliders) ? { colliders } : colliders) as CheckedScene;
  checkArguments(scene, options);
  const { allow = [], between = [], onProgress, signal } = options;
  const unit = scene.unit ?? options.unit ?? null;
  const dimension = scene.dimension ?? (scene.colliders.some(is3d) ? 3 : 2);
  const clearance = readLength('clearance', options.clearance ?? 0, unit);
  const tolerance = options.tolerance === undefined ? undefined : readLength('tolerance', options.tolerance, unit);
  const baseline =
    options.baseline === undefined ? null : within('baseline', () => readBaseline(options.baseline, unit));

  const { parts, holes } = prepare(scene.colliders);
  const names = new Names(parts, dimension);
  const isAllowed = within('allow', () => names.pairTest(allow));
  const isChosen = between.length > 0 ? within('between', () => names.pairTest(between)) : () => true;
  const only = options.only ? scene.colliders.indexOf(options.only) : -1;
  // Two by two, since there may be millions.
  const near: Part[] = [];
  for (const [a, b] of neighborsOf(parts, clearance, only))
    if (isChosen(a, b)) checkLimit('nearPairs', near.push(a, b) / 2);

  const instances = new Instances(parts, { tolerance, clearance });
  const pairs: Clash[] = [];
  for (let at = 0; ; await new Promise((resume) => setTimeout(resume))) {
    signal?.throwIfAborted();
    for (const until = Date.now() + SLICE; at < near.length && Date.now() < until; at += 2) {
      const [a, b] = [near[at], near[at + 1]];
      for (const row of within(`${a.id} and ${b.id}`, () => instances.measure(a, b))) {
        pairs.push({ a: a.id, b: b.id, ...row, ...(isAllowed(a, b) && { allowed: true }) });
      }
    }
    checkLimit('rows', pairs.length);
    onProgress?.(at / 2, near.length / 2);
    if (at === near.length) break;
  }

  const report: ClashReport = {
    version: REPORT_VERSION,
    dimension,
    unit,
    tolerance: tolerance ?? pairs.reduce((most, pair) => Math.max(most, pair.tolerance), 0),
    colliders: parts.length,
    pairs: pairs.sort(worstFirst),
    defects: [...(scene.defects ?? []).map((defect) => ({ ...defect })), ...holes],
  };
  if (baseline) {
    const partsById = new Map(parts.map((part) => [part.id, part]));
    compare(report, baseline, clearance, (row) => {
      const [a, b] = [partsById.get(row.a), partsById.get(row.b)];
      return (only < 0 || a === parts[only] || b === parts[only]) && (!a || !b || isChosen(a, b));
    });
  }
  return report;
}

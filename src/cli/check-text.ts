import type { Selectors } from '../formats/scene.js';
import { type Assembly, rootOf } from './assembly.js';
import type { CheckOptions, Pair, Report } from './check.js';
import { clashDigest } from './clash/digest.js';
import { counted, direction, length, place, quoted, table } from './words.js';

/** How many rows of each list are shown without `--all`. Touching is usually as it should be. */
export const MOST_ROWS = 20;
const MOST_TOUCHING = 10;
const MOST_LAYERS = 8;

function some(names: string[]): string {
  const rest = names.length - MOST_LAYERS;
  return rest > 1 ? `${names.slice(0, MOST_LAYERS).join(', ')} and ${rest} more` : names.join(', ');
}

/** What was read from each file, and why. */
export function describeFiles({ files }: Assembly, selectors: Selectors): string[] {
  const isChosen = Object.values(selectors).flat().length > 0;
  return files.flatMap(({ path, scene: { dimension, colliders, markers, layers, matched } }) => {
    const things =
      counted(colliders.length, 'collider') + (markers.length > 0 ? ` and ${counted(markers.length, 'marker')}` : '');
    const unused = layers.filter(({ solid }) => !solid).map((layer) => layer.path);
    return [
      `${path}: ${things} in ${dimension}D`,
      ...(matched.length > 0 ? [`  solid ${isChosen ? 'as selected' : 'by convention'}: ${some(matched)}`] : []),
      ...(unused.length > 0 ? [`  layers left out: ${some(unused)}`] : []),
    ];
  });
}

function byRelation({ pairs }: Report): Pair[][] {
  return ['overlapping', 'touching', 'separate'].map((kind) => pairs.filter(({ relation }) => relation === kind));
}

export function summaryOf(report: Report): string {
  const [overlapping, touching, near] = byRelation(report);
  const allowed = overlapping.filter((pair) => pair.allowed).length;
  const summary = [
    counted(overlapping.length, 'overlap') + (allowed > 0 ? ` (${allowed} allowed)` : ''),
    counted(touching.length, 'touching pair'),
    ...(report.clearance > 0 ? [`${counted(near.length, 'gap')} under ${length(report.clearance)}`] : []),
    counted(report.assembly.defects.length, 'defect'),
  ].join(', ');
  return summary[0].toUpperCase() + summary.slice(1);
}

function remarkOn({ a, b, allowed, triangles, note }: Pair): string {
  const crossings = triangles ? counted(triangles, 'crossing triangle pair') : '';
  return [allowed && 'allowed', (a.sensor || b.sensor) && 'sensor', crossings, note].filter(Boolean).join(', ');
}

function section<T>(title: string, items: T[], most: number, lines: (shown: T[]) => string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`  and ${counted(items.length - most, 'more', 'more')}; --all lists them`] : [];
  return ['', title, ...lines(items.slice(0, most)), ...rest];
}

export function defectLines({ defects }: Assembly, most: number): string[] {
  return section('Defects', defects, most, (shown) =>
    shown.map(({ id, code, message }) => `  ${id} [${code}] ${message}`),
  );
}

function hintOf({ assembly: { files, dimension }, pairs: [worst] }: Report, selectors: Selectors): string[] {
  // Only convex parts of a model have a ledger.
  if (files.length > 1 || !worst || (dimension === 3 && !(worst.a.convex && worst.b.convex))) return [];
  const flags = { '--layer': selectors.layers, '--class': selectors.classes, '--property': selectors.properties };
  const options = Object.entries(flags).flatMap(([flag, names]) => (names ?? []).flatMap((name) => [flag, name]));
  return [
    '',
    `To see why: oneshadow explain ${[files[0].path, worst.idA, worst.idB, ...options].map(quoted).join(' ')}`,
  ];
}

export function checkText(report: Report, selectors: Selectors, options: CheckOptions): string[] {
  const { assembly, tolerance, failures } = report;
  const [overlapping, touching, near] = byRelation(report);
  const most = options.all ? Infinity : MOST_ROWS;
  const root = rootOf(assembly);
  const about = ({ idA, idB, point }: Pair): string[] => [idA.slice(root.length), idB.slice(root.length), place(point)];
  const nouns = { overlap: 'overlap', defect: 'defect', clearance: 'pair' };
  const reasons = failures.map(
    ([kind, count]) => counted(count, nouns[kind]) + (kind === 'clearance' ? ' within the clearance' : ''),
  );
  return [
    ...describeFiles(assembly, selectors),
    ...(root && report.pairs.length > 0 ? [`  every id starts with ${root}`] : []),
    `${summaryOf(report)}.`,
    ...(assembly.dimension === 3 ? clashDigest(overlapping, options.all ?? false) : []),
    ...section('Overlaps, deepest first', overlapping, most, (shown) => {
      const rows = shown.map((pair) => [length(pair.depth), ...about(pair), direction(pair.normal), remarkOn(pair)]);
      return table([['depth', 'a', 'b', 'at', 'normal', ''], ...rows], [0]);
    }),
    ...defectLines(assembly, most),
    ...section('Gaps, narrowest first', near, most, (shown) => {
      const rows = shown.map((pair) => [length(pair.distance), ...about(pair), remarkOn(pair)]);
      return table([['gap', 'a', 'b', 'at', ''], ...rows], [0]);
    }),
    ...section(`Touching, to within ${length(tolerance)}`, touching, options.all ? most : MOST_TOUCHING, (shown) => {
      return table([['a', 'b', 'at', ''], ...shown.map((pair) => [...about(pair), remarkOn(pair)])]);
    }),
    ...(overlapping.length > 0 ? hintOf(report, selectors) : []),
    ...(options.svg === undefined ? [] : ['', `Drew ${options.svg}.`]),
    ...(reasons.length > 0 ? ['', `Failed: ${reasons.join(', ')}.`] : []),
  ];
}

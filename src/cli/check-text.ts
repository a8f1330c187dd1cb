// The report for a terminal.
import type { Assembly, Clash, ClashDefect } from '../check/index.js';
import type { Selectors } from '../formats/scene.js';
import { checkDigest } from './check-digest.js';
import { acceptedLast, byRelation, collidersOf, type Outcome, shortId, statusOf, summaryOf } from './outcome.js';
import { counted, direction, length, place, quoted, table, unitName } from './words.js';

/** How many rows of each list are shown without `--all`. Touching is usually as it should be. */
export const MOST_ROWS = 20;
const MOST_TOUCHING = 10;
const MOST_LAYERS = 8;
const AXES_DIFFER = '  glTF usually has y up, where IFC and 3MF have z up. It was not turned, so export it with z up';

function some(names: string[]): string {
  const rest = names.length - MOST_LAYERS;
  return rest > 1 ? `${names.slice(0, MOST_LAYERS).join(', ')} and ${rest} more` : names.join(', ');
}

/** What was read from each file, and why. */
export function describeFiles({ files, unit }: Assembly, selectors: Selectors): string[] {
  const isChosen = Object.keys(selectors).length > 0;
  const hasZUp = files.some(({ path }) => /\.(ifc|ifczip|3mf)$/i.test(path));
  return files.flatMap(({ path, scene }) => {
    const { dimension, colliders, markers, layers, matched } = scene;
    const things =
      counted(colliders.length, 'collider') + (markers.length > 0 ? ` and ${counted(markers.length, 'marker')}` : '');
    const unused = layers.filter(({ solid }) => !solid).map((layer) => layer.path);
    const assumed = unit ? `it is taken to be in ${unitName(unit)}` : 'lengths are its own numbers';
    return [
      `${path}: ${things} in ${dimension}D`,
      ...(!scene.unit && (unit || dimension === 3) ? [`  it states no unit, so ${assumed}`] : []),
      ...(hasZUp && /\.gl(b|tf)$/i.test(path) ? [AXES_DIFFER] : []),
      ...(matched.length > 0 ? [`  solid ${isChosen ? 'as selected' : 'by convention'}: ${some(matched)}`] : []),
      ...(unused.length > 0 ? [`  layers left out: ${some(unused)}`] : []),
    ];
  });
}

function remarkOn(outcome: Outcome, row: Clash): string {
  const { triangles, note } = row;
  const status = statusOf(outcome.report, row);
  const sensor = collidersOf(outcome, row).some((collider) => collider.sensor) && 'sensor';
  return [status, sensor, triangles && counted(triangles, 'crossing triangle pair'), note].filter(Boolean).join(', ');
}

function section<T>(title: string, items: T[], most: number, lines: (shown: T[]) => string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`  and ${counted(items.length - most, 'more', 'more')}; --all lists them`] : [];
  return ['', title, ...lines(items.slice(0, most)), ...rest];
}

export function defectLines(defects: ClashDefect[], most: number): string[] {
  return section('Defects', acceptedLast(defects), most, (shown) =>
    shown.map(({ id, code, message, known }) => `  ${id} [${code}${known ? ', known' : ''}] ${message}`),
  );
}

function hintOf(outcome: Outcome, worst: Clash | undefined): string[] {
  const { selectors } = outcome;
  const { files, dimension } = outcome.assembly;
  // Only convex parts of a model have a ledger.
  if (files.length > 1 || !worst || (dimension === 3 && collidersOf(outcome, worst).some(({ convex }) => !convex)))
    return [];
  const flags = { '--layer': selectors.layers, '--class': selectors.classes, '--property': selectors.properties };
  const options = Object.entries(flags).flatMap(([flag, names]) => (names ?? []).flatMap((name) => [flag, name]));
  return ['', `To see why: oneshadow explain ${[files[0].path, worst.a, worst.b, ...options].map(quoted).join(' ')}`];
}

export function checkText(outcome: Outcome, all: boolean): string[] {
  const { assembly, report, root, selectors } = outcome;
  const [overlapping, touching, near] = byRelation(report).map(acceptedLast);
  const most = all ? Infinity : MOST_ROWS;

  const about = ({ a, b, point }: Clash): string[] => [shortId(outcome, a), shortId(outcome, b), place(point)];
  const remark = (row: Clash): string => remarkOn(outcome, row);
  const loosest = touching.reduce((greatest, { tolerance }) => Math.max(greatest, tolerance), 0);
  return [
    ...describeFiles(assembly, selectors),
    ...(report.colliders === 1 && report.dimension === 3
      ? ['  with one collider there is no pair to check: export an assembly with its parts apart']
      : []),
    ...(root && report.pairs.length > 0 ? [`  every id starts with ${root}`] : []),
    `${summaryOf(outcome)}.${report.unit ? ` Lengths are in ${unitName(report.unit)}.` : ''}`,
    ...(report.dimension === 3 ? checkDigest(outcome, all) : []),
    ...section('Overlaps, deepest first', overlapping, most, (shown) => {
      const rows = shown.map((row) => [length(row.depth), ...about(row), direction(row.normal), remark(row)]);
      return table([['depth', 'a', 'b', 'at', 'normal', ''], ...rows], [0]);
    }),
    ...defectLines(report.defects, most),
    ...section('Gaps, narrowest first', near, most, (shown) => {
      const rows = shown.map((row) => [length(row.distance), ...about(row), remark(row)]);
      return table([['gap', 'a', 'b', 'at', ''], ...rows], [0]);
    }),
    ...section('Resolved since the baseline', report.resolved ?? [], most, (shown) => {
      const was = ({ relation, depth, distance }: Clash): string =>
        relation === 'overlapping' ? `overlap ${length(depth)}` : `gap ${length(distance)}`;
      return table([['was', 'a', 'b', 'at'], ...shown.map((row) => [was(row), ...about(row)])]);
    }),
    ...section(`Touching, to within ${length(loosest)}`, touching, all ? most : MOST_TOUCHING, (shown) =>
      table([['a', 'b', 'at', ''], ...shown.map((row) => [...about(row), remark(row)])]),
    ),
    ...hintOf(outcome, overlapping[0]),
  ];
}

import { type AnyVector, is3d, queriesFor } from '../check/dimensions.js';
import { readAssembly } from '../check/index.js';
import { hasManyPieces } from '../check/measure.js';
import { Names } from '../check/patterns.js';
import { solidCollider } from '../check/solids.js';
import { OneshadowError } from '../core/errors.js';
import { within } from '../formats/refusals.js';
import type { Selectors } from '../formats/scene.js';
import { type Explanation, marginWords, type Row, shownRows, spanOf, startOf, verdictOf } from './explanation.js';
import { print, printJson, writeWhole } from './output.js';
import { counted, direction, length, table } from './words.js';

export interface ExplainOptions {
  all?: boolean;
  json?: boolean;
  svg?: string;
}

const JSON_VERSION = 1;
const BAR_WIDTH = 36;

/** Both shadows as bars. However small a gap or an overlap is, it gets a cell, so that the bars never mislead. */
function barsOf(row: Row, span: number): string[] {
  const cell = (value: number): number => Math.round(((value - startOf(row)) / span) * BAR_WIDTH);
  const [startA, endA] = [cell(row.a[0]), Math.max(cell(row.a[1]), cell(row.a[0]) + 1)];
  let startB = cell(row.b[0]);
  startB = row.margin < 0 ? Math.max(startB, endA + 1) : row.margin > 0 ? Math.min(startB, endA - 1) : endA;
  const endB = Math.max(cell(row.b[1]), startB + 1);
  const bar = (start: number, end: number, mark: string): string => '·'.repeat(start) + mark.repeat(end - start);
  return [`A ${bar(startA, endA, '█')}`, `B ${bar(startB, endB, '▒')}`].map((line) => line.padEnd(BAR_WIDTH + 4, '·'));
}

function conclusionOf({ ids, ledger, depth, normal, piecewise }: Explanation): string[] {
  const { relation, rows, critical, tested } = ledger;
  const axes = counted(rows.length, 'axis', 'axes');
  if (relation === 'separate') {
    return [
      `Critical axis ${critical.label}: the shadows have a gap of ${length(-critical.margin)}, and one gap proves the shapes apart.`,
      `The test could stop after ${tested} of ${axes}.`,
    ];
  }
  const lines = [
    `There is no gap on ${rows.length > 1 ? `any of the ${axes}` : 'the one axis'}. Critical axis ${critical.label}: ${marginWords(critical)}.`,
  ];
  return relation === 'touching' || piecewise
    ? lines
    : [...lines, `Moving ${ids[1]} by ${length(depth)} along ${direction(normal as AnyVector)} ends the overlap.`];
}

function textOf(explanation: Explanation, options: ExplainOptions): string[] {
  const { ids, ledger } = explanation;
  const rows = shownRows(ledger, options.all);
  const span = spanOf(rows);
  const cells = rows.flatMap((row) => {
    const [first, second] = barsOf(row, span);
    return [
      [row.label, direction(row.axis), first, marginWords(row) + (row === ledger.critical ? '  ← critical' : '')],
      ['', '', second, ''],
    ];
  });
  const hidden = ledger.rows.length - rows.length;
  return [
    verdictOf(explanation),
    ...(ids[0] === 'A' && ids[1] === 'B' ? [] : [`A is ${ids[0]}, and B is ${ids[1]}.`]),
    ...(ledger.pieces
      ? [`The ledger is of the convex pieces that decide: ${ledger.pieces.a} of A and ${ledger.pieces.b} of B.`]
      : []),
    '',
    ...table([['axis', 'direction', 'shadows', 'margin'], ...cells]),
    ...(hidden > 0 ? [`  and ${hidden} more with larger margins; --all lists them`] : []),
    '',
    ...conclusionOf(explanation),
    ...(options.svg === undefined ? [] : ['', `Drew ${options.svg}.`]),
  ];
}

export async function explain(
  path: string,
  names: string[],
  selectors: Selectors,
  options: ExplainOptions,
): Promise<void> {
  const { dimension, colliders, inputs } = await readAssembly([path], selectors);
  const named = new Names(
    colliders.map((collider) => ({ id: String(collider.id), data: collider.data, collider })),
    dimension,
  );
  const chosen = names.map((name) => within(path, () => named.one(name)));
  const ids = chosen.map(({ id }) => id);
  if (ids[0] === ids[1])
    throw new OneshadowError('invalid-argument', `${path}: both names mean ${ids[0]}. Name two colliders.`);
  const [a, b] = chosen.map(({ collider }) => (is3d(collider) ? solidCollider(collider) : collider));
  const queries = queriesFor(a);
  const ledger = within(path, () => queries.explain(a, b));
  const { relation, critical } = ledger;
  // Pushing one tile layer wholly clear of another is slow to work out, and tells nothing.
  const piecewise = (relation !== 'separate' && hasManyPieces(a) && hasManyPieces(b)) || undefined;
  const push = piecewise ? { depth: critical.margin, normal: critical.axis } : queries.penetration(a, b);
  const { depth, normal } = push ?? { depth: 0, normal: null };
  const lengths = { depth, normal, distance: queries.closest(a, b).distance, piecewise };
  const explanation: Explanation = { dimension, colliders: [a, b], ids, ledger, ...lengths };
  if (options.svg !== undefined) {
    const { explainPicture } = await import('./svg/explain.js');
    await writeWhole(options.svg, explainPicture(explanation, options.all), inputs);
  }
  if (options.json) printJson({ version: JSON_VERSION, dimension, a: ids[0], b: ids[1], ...ledger, ...lengths });
  else print(textOf(explanation, options));
}

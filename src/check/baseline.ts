// Comparing a report with an earlier one, so that only what is new or worse fails.
import * as v from 'valibot';
import { OneshadowError } from '../core/errors.js';
import { groupBy } from '../core/maps.js';
import { type Unit, unitFactor, UNITS } from '../formats/units.js';
import { type AnyBounds, coordinatesOf, scaled } from './dimensions.js';
import { type Clash, type ClashReport, REPORT_VERSION, SEVERITY } from './report.js';

/** The depth between two meshes is right to 1%, so a change within that is none. */
const DEPTH_ACCURACY = 1.01;

const LENGTH = v.pipe(v.number(), v.finite());
const VECTOR = v.object({ x: LENGTH, y: LENGTH, z: v.optional(LENGTH) });
const BASELINE = v.object({
  version: v.literal(REPORT_VERSION),
  unit: v.nullish(v.picklist(UNITS), null),
  pairs: v.array(
    v.object({
      a: v.string(),
      b: v.string(),
      relation: v.picklist(['overlapping', 'touching', 'separate']),
      depth: LENGTH,
      normal: v.nullable(VECTOR),
      point: VECTOR,
      distance: LENGTH,
      tolerance: v.optional(LENGTH, 0),
      region: v.optional(v.object({ min: VECTOR, max: VECTOR })),
    }),
  ),
  defects: v.array(v.object({ code: v.string(), id: v.string() })),
});

export type Baseline = Pick<ClashReport, 'pairs'> & { defects: { code: string; id: string }[] };

/** Checks an earlier report, and brings its lengths to `unit`. */
export function readBaseline(report: unknown, unit: Unit | null): Baseline {
  const { success, output, issues } = v.safeParse(BASELINE, report, { abortEarly: true });
  if (!success) {
    const { version } = Object(report);
    if (version > REPORT_VERSION) {
      const problem = `it is a report of version ${version}, from a later release`;
      throw new OneshadowError('unsupported-version', `${problem}. Upgrade oneshadow.`);
    }
    const problem = `it is not a clash report: ${v.getDotPath(issues[0]) ?? 'the whole'} is ${issues[0].received}`;
    throw new OneshadowError('invalid-argument', `${problem}. Use what \`oneshadow check --json\` printed.`);
  }
  const factor = unit && output.unit ? unitFactor(output.unit, unit) : 1;
  const pairs = output.pairs.map(({ region, ...row }): Clash => ({
    ...row,
    depth: factor * row.depth,
    normal: row.normal ?? scaled(row.point, 0),
    point: scaled(row.point, factor),
    distance: factor * row.distance,
    tolerance: factor * row.tolerance,
    ...(region && { region: { min: scaled(region.min, factor), max: scaled(region.max, factor) } }),
  }));
  return { pairs, defects: output.defects };
}

const pairKey = ({ a, b }: Clash): string => JSON.stringify([a, b].sort());
const defectKey = ({ code, id }: Baseline['defects'][number]): string => `${code} ${id}`;

function isSamePlace(first: AnyBounds | undefined, second: AnyBounds | undefined): boolean {
  if (!first || !second) return true;
  const [lowA, highA, lowB, highB] = [first.min, first.max, second.min, second.max].map(coordinatesOf);
  return lowA.every((low, k) => low <= highB[k] && lowB[k] <= highA[k]);
}

function isNoWorse(now: Clash, before: Clash): boolean {
  if (now.relation !== before.relation) return SEVERITY[now.relation] < SEVERITY[before.relation];
  if (now.relation === 'separate') return now.distance >= before.distance - now.tolerance;
  return now.depth <= DEPTH_ACCURACY * before.depth + now.tolerance;
}

/**
 * Marks a report's rows and defects as known, and lists the baseline's rows that are resolved: overlaps that are
 * overlaps no longer, and pairs that were within the clearance and are now clear. `wasChecked` tells a row that is gone
 * from one that this check did not look at.
 */
export function compare(
  report: ClashReport,
  baseline: Baseline,
  clearance: number,
  wasChecked: (row: Clash) => boolean,
): void {
  // Each row or defect of the baseline accounts for one of the report's at most.
  const [rows, defects] = [groupBy(baseline.pairs, pairKey), groupBy(baseline.defects, defectKey)];
  const remaining = new Set<Clash>();
  for (const row of report.pairs) {
    const earlier = rows.get(pairKey(row)) ?? [];
    const index = earlier.findIndex(({ region }) => isSamePlace(region, row.region));
    if (index < 0) continue;
    const [before] = earlier.splice(index, 1);
    if (isNoWorse(row, before)) row.known = true;
    if (before.relation !== 'overlapping' || row.relation === 'overlapping') remaining.add(before);
  }
  for (const defect of report.defects) if (defects.get(defectKey(defect))?.pop()) defect.known = true;
  const wasProblem = ({ relation, distance }: Clash): boolean => relation === 'overlapping' || distance < clearance;
  report.resolved = baseline.pairs.filter((row) => wasProblem(row) && !remaining.has(row) && wasChecked(row));
}

// What a run of `check` found, as every form of its report needs it.
import type { AnyCollider } from '../check/dimensions.js';
import type { Assembly, Clash, ClashReport } from '../check/index.js';
import type { SceneData, Selectors } from '../formats/scene.js';
import { counted, length } from './words.js';

export type Failure = 'overlap' | 'defect' | 'clearance';

/** A row or a defect. */
type Judged = Pick<Clash, 'allowed' | 'known'>;

export interface Outcome {
  assembly: Assembly;
  report: ClashReport;
  clearance: number;
  selectors: Selectors;
  /** By id. */
  colliders: Map<string, AnyCollider<SceneData>>;
  /** The start that all of a model's ids share, which lists leave out. */
  root: string;
}

export function collidersOf({ colliders }: Outcome, { a, b }: Clash): AnyCollider<SceneData>[] {
  return [colliders.get(a), colliders.get(b)] as AnyCollider<SceneData>[];
}

export const shortId = ({ root }: Outcome, id: string): string => (id.startsWith(root) ? id.slice(root.length) : id);

/** Programs number the copies of a part, as in `bolt-3`, `bolt:3`, `bolt <3>` and `bolt.003`. */
export function kindOf({ data, id }: AnyCollider<SceneData>): string {
  return (data.name === data.layer ? String(id) : data.name || String(id)).replace(/([-:.]\d+| ?<\d+>)$/, '');
}

/** Whether a row fails nothing. */
export const isAccepted = ({ allowed, known }: Judged): boolean => Boolean(allowed || known);

/** What can fail a check comes first, so that a list which is cut short still shows it. */
export function acceptedLast<Row extends Judged>(rows: Row[]): Row[] {
  return rows.toSorted((p, q) => +isAccepted(p) - +isAccepted(q));
}

/** `allowed` or `known`; against a baseline, `new`; or nothing. */
export function statusOf({ resolved }: ClashReport, { allowed, known }: Judged): string {
  return allowed ? 'allowed' : known ? 'known' : resolved ? 'new' : '';
}

/** The overlaps, the pairs that touch, and the gaps. */
export function byRelation({ pairs }: ClashReport): Clash[][] {
  return ['overlapping', 'touching', 'separate'].map((kind) => pairs.filter(({ relation }) => relation === kind));
}

export function summaryOf({ report, clearance }: Outcome): string {
  const [overlapping, touching, near] = byRelation(report);
  const accepted = (rows: Judged[]): string => {
    const countOf = (status: string): number => rows.filter((row) => statusOf(report, row) === status).length;
    const words = ['allowed', 'known'].filter(countOf).map((status) => `${countOf(status)} ${status}`);
    return words.length > 0 ? ` (${words.join(', ')})` : '';
  };
  const summary = [
    counted(overlapping.length, 'overlap') + accepted(overlapping),
    counted(touching.length, 'touching pair'),
    ...(clearance > 0 ? [`${counted(near.length, 'gap')} under ${length(clearance)}${accepted(near)}`] : []),
    counted(report.defects.length, 'defect') + accepted(report.defects),
    ...(report.resolved?.length ? [`${report.resolved.length} resolved`] : []),
  ].join(', ');
  return summary[0].toUpperCase() + summary.slice(1);
}

/** The conditions of `--fail-on` that were met, in words. */
export function failuresOf({ report, clearance }: Outcome, conditions: Failure[]): string[] {
  const rows = report.pairs.filter((row) => !isAccepted(row));
  const overlap = rows.filter(({ relation }) => relation === 'overlapping').length;
  const counts = {
    overlap,
    defect: report.defects.filter((defect) => !isAccepted(defect)).length,
    clearance: clearance > 0 ? rows.length : overlap,
  };
  const inWords = (kind: Failure): string =>
    kind === 'clearance' ? `${counted(counts[kind], 'pair')} within the clearance` : counted(counts[kind], kind);
  return [...new Set(conditions)].filter((kind) => counts[kind] > 0).map(inWords);
}

// What a run of `check` found, as every form of its report needs it.
import type { AnyCollider } from '../check/dimensions.js';
import type { Assembly, Clash, ClashReport } from '../check/index.js';
import type { SceneData, Selectors } from '../formats/scene.js';
import { counted, length } from './words.js';

export type Failure = 'overlap' | 'defect' | 'clearance';

export interface Outcome {
  assembly: Assembly;
  report: ClashReport;
  clearance: number;
  selectors: Selectors;
  /** By id. */
  colliders: Map<string, AnyCollider<SceneData>>;
}

export function collidersOf({ colliders }: Outcome, { a, b }: Clash): AnyCollider<SceneData>[] {
  return [colliders.get(a), colliders.get(b)] as AnyCollider<SceneData>[];
}

/** Programs number the copies of a part, as in `bolt-3`, `bolt:3`, `bolt <3>` and `bolt.003`. */
export function kindOf({ data, id }: AnyCollider<SceneData>): string {
  return (data.name === data.layer ? String(id) : data.name || String(id)).replace(/([-:.]\d+| ?<\d+>)$/, '');
}

/** Whether a row fails nothing. */
export const isAccepted = ({ allowed, known }: Pick<Clash, 'allowed' | 'known'>): boolean => Boolean(allowed || known);

/** `allowed` or `known`; against a baseline, `new`; or nothing. */
export function statusOf({ resolved }: ClashReport, { allowed, known }: Pick<Clash, 'allowed' | 'known'>): string {
  return allowed ? 'allowed' : known ? 'known' : resolved ? 'new' : '';
}

/** The overlaps, the pairs that touch, and the gaps. */
export function byRelation({ pairs }: ClashReport): Clash[][] {
  return ['overlapping', 'touching', 'separate'].map((kind) => pairs.filter(({ relation }) => relation === kind));
}

export function summaryOf({ report, clearance }: Outcome): string {
  const [overlapping, touching, near] = byRelation(report);
  const accepted = (rows: Pick<Clash, 'allowed' | 'known'>[]): string => {
    const counts = {
      allowed: rows.filter((row) => row.allowed),
      known: rows.filter((row) => row.known && !row.allowed),
    };
    const words = Object.entries(counts).flatMap(([word, { length }]) => (length > 0 ? `${length} ${word}` : []));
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
  const counts = {
    overlap: rows.filter(({ relation }) => relation === 'overlapping').length,
    defect: report.defects.filter((defect) => !isAccepted(defect)).length,
    clearance: clearance > 0 ? rows.length : 0,
  };
  const inWords = (kind: Failure): string =>
    kind === 'clearance' ? `${counted(counts[kind], 'pair')} within the clearance` : counted(counts[kind], kind);
  return [...new Set(conditions)].filter((kind) => counts[kind] > 0).map(inWords);
}

import { OneshadowError } from '../core/errors.js';
import { BYTES } from '../formats/memory.js';
import type { Selectors } from '../formats/scene.js';
import { assemble, type Assembly, candidatesFor, colliderNamed } from './assembly.js';
import { checkText } from './check-text.js';
import { print, printJson, withProgress, writeWhole } from './output.js';
import { type AnyCollider, type Finding, spaceOf } from './space.js';

export type Failure = 'overlap' | 'defect' | 'clearance';

export interface CheckOptions {
  clearance?: number;
  tolerance?: number;
  allow?: string[];
  failOn?: Failure[];
  all?: boolean;
  json?: boolean;
  svg?: string;
}

export interface Pair extends Finding {
  idA: string;
  idB: string;
  allowed: boolean;
}

export interface Report {
  assembly: Assembly;
  tolerance: number;
  clearance: number;
  /** Deepest first; then those that touch; then the nearest. */
  pairs: Pair[];
  /** How often each condition of `--fail-on` was met, if it was. */
  failures: [Failure, number][];
}

const RANKS = { overlapping: 0, touching: 1, separate: 2 };
const JSON_VERSION = 1;

/** An id may have commas of its own, so each comma is tried as the one between the two. */
function allowedPair(assembly: Assembly, text: string): AnyCollider[] {
  const splits = Array.from(text.matchAll(/,/g), ({ index }) => [text.slice(0, index), text.slice(index + 1)]);
  const names = splits.find((both) => both.every((name) => candidatesFor(assembly, name).length > 0)) ?? splits[0];
  if (names) return names.map((name) => colliderNamed(assembly, name));
  throw new OneshadowError('invalid-argument', `--allow ${text}: that is one id. Give two, with a comma between them.`);
}

async function examine(assembly: Assembly, options: CheckOptions): Promise<Report> {
  const allowed = (options.allow ?? []).map((text) => allowedPair(assembly, text));
  const space = await spaceOf(assembly.dimension);
  const colliders = [...assembly.ids.keys()];
  const { clearance = 0, tolerance = space.defaultTolerance(colliders) } = options;
  const reserve = (count: number): void => assembly.memory.spend(BYTES.pair * count, 'the pairs that were found');
  const findings = withProgress('Checking', (progress) =>
    space.findPairs(colliders, { tolerance, clearance, progress, reserve }),
  );
  const pairs = findings.map((finding): Pair => {
    const { a, b, relation, depth } = finding;
    // With no tolerance the exact verdict stands, even where the depth rounds to nothing.
    const isSlight = relation === 'overlapping' && tolerance > 0 && depth <= tolerance;
    return {
      ...finding,
      ...(isSlight && { relation: 'touching', depth: 0 }),
      idA: assembly.ids.get(a) as string,
      idB: assembly.ids.get(b) as string,
      allowed: allowed.some((both) => both.includes(a) && both.includes(b)),
    };
  });
  pairs.sort((p, q) => RANKS[p.relation] - RANKS[q.relation] || q.depth - p.depth || p.distance - q.distance);
  const counting = pairs.filter((pair) => !pair.allowed);
  const counts = {
    overlap: counting.filter(({ relation }) => relation === 'overlapping').length,
    defect: assembly.defects.length,
    clearance: clearance > 0 ? counting.length : 0,
  };
  const failures = [...new Set(options.failOn)].map((kind): [Failure, number] => [kind, counts[kind]]);
  return { assembly, tolerance, clearance, pairs, failures: failures.filter(([, count]) => count > 0) };
}

function jsonOf({ assembly, tolerance, pairs }: Report): Record<string, unknown> {
  return {
    version: JSON_VERSION,
    dimension: assembly.dimension,
    tolerance,
    colliders: assembly.ids.size,
    pairs: pairs.map((pair) => {
      const { idA: a, idB: b, relation, depth, normal, point, distance, triangles, faceting, piecewise, note } = pair;
      const allowed = pair.allowed || undefined;
      return { a, b, relation, depth, normal, point, distance, triangles, faceting, piecewise, note, allowed };
    }),
    defects: assembly.defects,
  };
}

/** Returns the exit status. */
export async function check(paths: string[], selectors: Selectors, options: CheckOptions): Promise<number> {
  if (options.failOn?.includes('clearance') && options.clearance === undefined) {
    throw new OneshadowError('invalid-argument', '--fail-on clearance needs a distance. Add --clearance D.');
  }
  const report = await examine(await assemble(paths, selectors), options);
  if (options.svg !== undefined) {
    const { checkPicture } = await import('./check-picture.js');
    writeWhole(options.svg, checkPicture(report), report.assembly.inputs);
  }
  if (options.json) printJson(jsonOf(report));
  else print(checkText(report, selectors, options));
  return report.failures.length > 0 ? 1 : 0;
}

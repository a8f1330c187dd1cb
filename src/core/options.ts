// Checks of the options object that ends a call. A value in its place, as in raycast(a, origin, direction, 100), must not be ignored.
import { badArgument, show } from './checks.js';
import { OneshadowError } from './errors.js';

/** @internal */
export function checkObject(call: string, name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw badArgument(call, name, value, 'an object');
  }
}

/** @internal Checks a query's options, and gives their `out`. Null, which is what a miss returns, means none. */
export function readOut<Out>(call: string, options: { out?: Out | null } | undefined): Out | undefined {
  if (options === undefined) return undefined;
  checkObject(call, 'options', options);
  const out = options.out ?? undefined;
  if (out !== undefined) checkObject(call, 'out', out);
  return out;
}

/**
 * @internal Refuses an options object with a field that is not in `known`, and offers the nearest spelling. It walks
 * the keys, so it is for constructors and set-up calls only. A field that is undefined asks for nothing and passes,
 * and so does an instance of a class, such as a collider whose settings are being copied.
 */
export function checkOptions(call: string, options: unknown, known: readonly string[]): void {
  checkObject(call, 'options', options);
  const prototype = Object.getPrototypeOf(options);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return;
  const fields = options as Record<string, unknown>;
  for (const name in fields) {
    if (known.includes(name) || fields[name] === undefined) continue;
    const meant = nearestSpelling(name, known);
    const remedy = meant === undefined ? `The options are ${known.join(', ')}.` : `Did you mean "${meant}"?`;
    throw new OneshadowError('invalid-argument', `${call}: there is no option ${show(name)}. ${remedy}`);
  }
}

/** The known name that is fewest edits away, if it is a likely typo or one name holds the other, as `isStatic` does. */
function nearestSpelling(name: string, known: readonly string[]): string | undefined {
  const given = name.slice(0, 40).toLowerCase();
  let nearest: string | undefined;
  let fewest = Infinity;
  for (const candidate of known) {
    const wanted = candidate.toLowerCase();
    const edits = editDistance(given, wanted);
    const shorter = Math.min(given.length, wanted.length);
    const isLikely = 3 * edits <= shorter + 1 || (shorter > 2 && (given.includes(wanted) || wanted.includes(given)));
    if (isLikely && edits < fewest) [nearest, fewest] = [candidate, edits];
  }
  return nearest;
}

/** Levenshtein's distance. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(row[j] + +(a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}

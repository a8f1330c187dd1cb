// The last argument of a call. A value in its place, as in raycast(a, origin, direction, 100), must not be ignored.
import { badArgument } from './checks.js';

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

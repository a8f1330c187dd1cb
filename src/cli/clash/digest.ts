// An assembly repeats its parts, and so its faults. This sums up the overlaps by the kinds of part that are in them.
import type { Pair } from '../check.js';
import type { AnyCollider } from '../space.js';
import { counted, length, table } from '../words.js';

const MOST_KINDS = 20;

/** Programs number the copies of a part, as in `bolt-3`, `bolt:3`, `bolt <3>` and `bolt.003`. */
const kindOf = ({ data, id }: AnyCollider): string => (data.name || String(id)).replace(/([-:.]\d+| ?<\d+>)$/, '');

function byKind(pairs: Pair[]): Pair[][] {
  const numbers = new Map(pairs.flatMap(({ a, b }) => [a.shape, b.shape]).map((shape, i) => [shape, i]));
  const kinds = new Map<string, Pair[]>();
  for (const pair of pairs) {
    const key = [numbers.get(pair.a.shape), numbers.get(pair.b.shape)].sort().join();
    if (!kinds.has(key)) kinds.set(key, []);
    kinds.get(key)?.push(pair);
  }
  return [...kinds.values()];
}

function kindTable(title: string, pairs: Pair[], most: number): string[] {
  if (pairs.length === 0) return [];
  const kinds = byKind(pairs);
  const rows = kinds.slice(0, most).map((kind) => {
    const [deepest, shallowest] = [kind[0], kind[kind.length - 1]];
    return [String(kind.length), length(deepest.depth), length(shallowest.depth), kindOf(deepest.a), kindOf(deepest.b)];
  });
  const rest = kinds.length > most ? [`  and ${counted(kinds.length - most, 'more kind')}; --all lists them`] : [];
  return ['', title, ...table([['pairs', 'deepest', 'least', 'a', 'b'], ...rows], [0, 1, 2]), ...rest];
}

/** `overlaps` come deepest first. It is empty where it would only repeat their list. */
export function clashDigest(overlaps: Pair[], isComplete: boolean): string[] {
  const counting = overlaps.filter(({ allowed }) => !allowed);
  const [real, faceted] = [counting.filter((pair) => !pair.faceting), counting.filter((pair) => pair.faceting)];
  if (faceted.length === 0 && byKind(real).length === real.length) return [];
  const most = isComplete ? Infinity : MOST_KINDS;
  const remedy = 'probably exact fits. To be sure, export finer facets';
  return [
    ...kindTable(`${counted(real.length, 'overlap')} to look into, by kind of part`, real, most),
    ...kindTable(
      `${counted(faceted.length, 'overlap')} no deeper than the facets of a hole or hollow: ${remedy}`,
      faceted,
      most,
    ),
  ];
}

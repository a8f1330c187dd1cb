// A `.world` file: maps at offsets, listed one by one or found by patterns for their names.
import type { Vector } from '../../2d/index.js';
import { show } from '../../core/checks.js';
import { openDocument } from '../document.js';
import type { Fields } from '../fields.js';
import { checkLimit } from '../limits.js';
import { resolvePath } from '../paths.js';

const [MOST_REPEATS, MOST_CHOICES] = [4, 10];

export interface PlacedMap {
  map: Fields;
  /** Its name in ids. Empty for a map that is read alone. */
  name: string;
  origin: Vector;
}

function expressionOf(pattern: Fields): RegExp {
  const text = pattern.text('regexp');
  const unescaped = text.replace(/\\./g, '_');
  // Repeated groups and long chains of repeats can backtrack for hours on one name.
  const count = (marks: RegExp): number => unescaped.match(marks)?.length ?? 0;
  if (count(/\)[*+{]/g) > 0 || count(/[*+{]/g) > MOST_REPEATS || count(/[?|]/g) > MOST_CHOICES) {
    throw pattern.wrong('regexp', 'simpler: no repeated group, and at most four repeats', 'limit-exceeded');
  }
  try {
    return new RegExp(text);
  } catch {
    throw pattern.wrong('regexp', 'a regular expression');
  }
}

async function matchesOf(pattern: Fields): Promise<[string, Vector][]> {
  const names = await pattern.source.list('');
  if (!names) {
    const problem = `its maps are found by the pattern ${show(pattern.text('regexp'))}, but its folder cannot be listed`;
    throw pattern.error(`${problem}. Name each map in the world, or pass readScene a list function.`, 'unsupported');
  }
  const expression = expressionOf(pattern);
  const along = (axis: string, index: string): number =>
    Number(index) * pattern.number(`multiplier${axis}`, 1) + pattern.number(`offset${axis}`, 0);
  return names.flatMap((name): [string, Vector][] => {
    const match = expression.exec(name);
    if (match && !(Number.isInteger(Number(match[1])) && Number.isInteger(Number(match[2])))) {
      throw pattern.wrong('regexp', 'one that captures two whole numbers, x and y');
    }
    return match ? [[name, { x: along('X', match[1]), y: along('Y', match[2]) }]] : [];
  });
}

/** The maps of a world, or a map by itself. */
export async function mapsOf(root: Fields): Promise<PlacedMap[]> {
  if (root.has('layers') || root.has('tilewidth') || root.text('type') === 'map') {
    return [{ map: root, name: '', origin: { x: 0, y: 0 } }];
  }
  // A map has one place, even if a pattern also matches it.
  const origins = new Map<string, Vector>();
  for (const pattern of root.children('patterns')) {
    for (const [name, origin] of await matchesOf(pattern)) origins.set(name, origin);
  }
  for (const entry of root.children('maps', 'map', 'fileName')) {
    origins.set(resolvePath('', entry.text('fileName')), { x: entry.number('x', 0), y: entry.number('y', 0) });
  }
  if (origins.size === 0) throw root.error('the world has no maps. Add some in Tiled.', 'nothing-solid');
  root.at(() => checkLimit('maps', origins.size));
  const maps = [];
  for (const [path, origin] of origins) {
    const map = await openDocument(root.inner(`map ${show(path)}`, {}), path, 'map', 'a Tiled map');
    maps.push({ map, name: map.source.stem, origin });
  }
  return maps;
}

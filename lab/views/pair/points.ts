// Points as text, in the forms that people have them in their code. Every number is used, or the text is refused.
import type { XY } from './model.js';

/** What lies between two commas of a bracket: its own text, and the brackets inside it. */
interface Item {
  text: string;
  brackets: Item[][];
}

/** It may end in `f`, as floats do in C and C#. */
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?$/i;
const IMPORT = /^import\b[^;'"]*['"].*/gm;
const COMMENT = /\/\*[^]*?\*\/|(?<!:)\/\/.*|(?<=^|\s)(#|--)\s.*/g;
/** Such as `const hitbox: Vec2[] =`, whose brackets hold no points. */
const DECLARATION = /^[^=({]*=(?=\s*[[({a-z])/i;
const MOST_NESTING = 32;
const EXAMPLE = 'Write points as [10, 20], {x: 10, y: 20} or 10,20.';

const wordsOf = (text: string): string[] => text.split(/[\s,;:="'`]+/).filter(Boolean);
const wordsOfItems = (items: Item[]): string[] => items.flatMap(({ text }) => wordsOf(text));
const quoted = (text: string): string => `"${text.trim().slice(0, 20)}"`;

function numberOf(word: string, point: number): number {
  const value = parseFloat(word);
  if (NUMBER.test(word) && Number.isFinite(value)) return value;
  throw new Error(`Point ${point + 1}: ${quoted(word)} is not a finite number. ${EXAMPLE}`);
}

const isNamed = (words: string[]): boolean => words.some((word) => /^\.?x$/i.test(word));

/** Other fields, such as an index, are no concern of ours. */
function coordinatesByName(items: Item[], point: number): string[] {
  const fields = new Map<string, string>();
  for (const { text } of items) {
    const [name = '', ...value] = wordsOf(text);
    fields.set(name.replace('.', '').toLowerCase(), value.join(' '));
  }
  if (parseFloat(fields.get('z') ?? '')) throw new Error(`Point ${point + 1} has a z, and this view is 2D.`);
  return ['x', 'y'].flatMap((name) => fields.get(name) ?? []);
}

function pointOf(words: string[], point: number): XY {
  if (words.length !== 2) throw new Error(`Point ${point + 1} needs 2 numbers, and has ${words.length}. ${EXAMPLE}`);
  return [numberOf(words[0], point), numberOf(words[1], point)];
}

const pairsOf = (words: string[]): XY[] =>
  Array.from({ length: Math.ceil(words.length / 2) }, (_, i) => pointOf(words.slice(2 * i, 2 * i + 2), i));

/** The numbers of a table such as a spreadsheet gives, less any heading. No point may run over two rows. */
function wordsOfTable(text: string): string[] {
  return text.split(/[\r\n]+/).flatMap((line, i) => {
    const words = wordsOf(line);
    if (/^-?\d+(,\d+)?[\t;]-?\d+(,\d+)?$/.test(line.trim()) && words.length > 2) {
      throw new Error(`Line ${i + 1} seems to have decimal commas. Write 10.5, not 10,5.`);
    }
    if (words.length % 2 === 1) throw new Error(`Line ${i + 1} has an odd count of numbers. ${EXAMPLE}`);
    return words.join().toLowerCase() === 'x,y' ? [] : words;
  });
}

/** SVG needs no space before a minus sign. */
const svgWords = (text: string): string[] => wordsOf(text.replace(/(?<!e)-/gi, ' -'));

/** The outlines of an SVG path of straight lines. */
function ringsOfPath(path: string): XY[][] {
  const rings: XY[][] = [];
  let at: XY = [0, 0];
  for (const [, command, operands] of path.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const [kind, words] = [command.toUpperCase(), svgWords(operands)];
    if (!'MLHVZ'.includes(kind)) throw new Error(`The path has a curve (${command}). Flatten it to straight lines.`);
    if (kind === 'M') rings.push([]);
    const ring = rings.at(-1);
    if (!ring) throw new Error('A path starts with M.');
    if (kind === 'Z') at = ring[0] ?? at;
    const axes = { H: [0], V: [1] }[kind] ?? [0, 1];
    for (let i = 0; i < words.length; i += axes.length) {
      at = [...at];
      for (const [k, axis] of axes.entries()) {
        const value = numberOf(words[i + k] ?? '', ring.length);
        at[axis] = command === kind ? value : Number((at[axis] + value).toPrecision(15));
      }
      ring.push(at);
    }
  }
  return rings;
}

function parseBrackets(text: string): Item[] {
  const newItem = (): Item => ({ text: '', brackets: [] });
  const open = [[newItem()]];
  for (const token of text.split(/([[\](){},])/)) {
    const items = open[open.length - 1];
    const item = items[items.length - 1];
    if (token === ',') items.push(newItem());
    else if (/^[[({]/.test(token)) {
      open.push([newItem()]);
      item.brackets.push(open[open.length - 1]);
    } else if (/^[\])}]/.test(token)) open.pop();
    else item.text += ` ${token}`;
    if (open.length === 0) break;
    if (open.length > MOST_NESTING) throw new Error(`The brackets are nested too deeply. ${EXAMPLE}`);
  }
  if (open.length !== 1) throw new Error(`A bracket is not closed, or not opened. ${EXAMPLE}`);
  return open[0];
}

const isLeaf = (items: Item[]): boolean => items.every(({ brackets }) => brackets.length === 0);

/** The brackets inside a bracket, without empty ones, and without wrappers such as `push(…)` around single ones. */
function contentsOf(items: Item[]): Item[][] {
  for (const { text, brackets } of items) {
    // A field beside the list, such as GeoJSON's "type", holds no corner.
    const isStray =
      brackets.length > 0 ? wordsOf(text).some((word) => NUMBER.test(word)) : /^[^:=]+$/.test(text.trim());
    if (isStray) throw new Error(`${quoted(text)} is outside the brackets of any point. ${EXAMPLE}`);
  }
  return items
    .flatMap(({ brackets }) => brackets)
    .flatMap((inner) => {
      if (isLeaf(inner)) return wordsOfItems(inner).length > 0 ? [inner] : [];
      const contents = contentsOf(inner);
      return contents.length > 1 ? [[{ text: '', brackets: contents }]] : contents;
    });
}

/** `lists` are siblings: the points of one ring, or rings, or lists of those. */
function ringsOfLists(lists: Item[][]): XY[][] {
  const isPoint = (items: Item[]): boolean => {
    const words = wordsOfItems(items);
    return isLeaf(items) && (isNamed(words) || words.length <= (lists.length === 1 ? 2 : 4));
  };
  const readPoint = (items: Item[], i: number): XY =>
    pointOf(isNamed(wordsOfItems(items)) ? coordinatesByName(items, i) : wordsOfItems(items), i);
  if (lists.every(isPoint)) return [lists.map(readPoint)];
  return lists.flatMap((items, i) => {
    if (!isPoint(items)) return isLeaf(items) ? [pairsOf(wordsOfItems(items))] : ringsOfLists(items[0].brackets);
    // The position in `new Polygon(position, corners)` moves nothing if it is the origin.
    const point = readPoint(items, i);
    if (i === 0 && point.every((coordinate) => coordinate === 0) && !lists.slice(1).some(isLeaf)) return [];
    throw new Error(`(${point.join(', ')}) is outside the list of corners. Paste only that list.`);
  });
}

function ringsOfText(pasted: string): XY[][] {
  const attributes = (name: string): string[] =>
    Array.from(pasted.matchAll(new RegExp(`(?:^|\\s)${name}\\s*=\\s*["']([^"']*)["']`, 'g')), ([, value]) => value);
  if (/\stransform\s*=/.test(pasted)) throw new Error('The SVG has a transform. Apply it in your editor first.');
  const svg = [...attributes('points').map((list) => pairsOf(svgWords(list))), ...attributes('d').flatMap(ringsOfPath)];
  if (svg.length > 0) return svg;
  const text = pasted
    .replace(IMPORT, '')
    .replace(COMMENT, '')
    .replace(/…|\.{3}/g, '')
    .replace(DECLARATION, '');
  if (/^[\s"']*m\s*[-\d.]/i.test(text)) return ringsOfPath(text);
  const items = parseBrackets(text);
  return isLeaf(items) ? [pairsOf(wordsOfTable(text))] : ringsOfLists(contentsOf(items));
}

/** One ring of points, or several: an outline and then its holes. */
export function parseRings(pasted: string): XY[][] {
  const rings = ringsOfText(pasted.replaceAll('−', '-')).filter((ring) => ring.length > 0);
  if (rings.length === 0) throw new Error(`There are no points. ${EXAMPLE}`);
  return rings;
}

export function formatRings(rings: XY[][]): string {
  const lists = rings.map((ring) => ring.map(([x, y]) => `[${x},${y}]`).join(', '));
  return lists.length === 1 ? lists[0] : lists.map((list) => `[${list}]`).join(',\n');
}

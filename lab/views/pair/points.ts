// Points as text, in the forms that people have them in their code.
import type { XY } from './model.js';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const EXAMPLE = 'Write points as [10, 20], {x: 10, y: 20} or 10,20.';

function numberOf(word: string, point: number): number {
  const value = Number(word);
  if (NUMBER.test(word) && Number.isFinite(value)) return value;
  throw new Error(`Point ${point}: "${word.slice(0, 20)}" is not a finite number. ${EXAMPLE}`);
}

const wordsOf = (text: string): string[] => text.split(/[\s,;:="']+/).filter(Boolean);

function pointOf(words: string[], index: number): XY {
  const isNamed = words.includes('x') && words.includes('y');
  const parts = isNamed ? ['x', 'y'].map((name) => words[words.indexOf(name) + 1] ?? '') : words;
  if (parts.length !== 2) throw new Error(`Point ${index + 1} needs 2 numbers, and has ${parts.length}. ${EXAMPLE}`);
  return [numberOf(parts[0], index + 1), numberOf(parts[1], index + 1)];
}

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

/** Reads bracketed points, named or not, or a bare run of numbers such as an SVG `points` attribute. */
export function parsePoints(pasted: string): XY[] {
  const text = pasted.replaceAll('−', '-');
  if (text.split(/[[({]/).length !== text.split(/[\])}]/).length)
    throw new Error(`A bracket is not closed, or not opened. ${EXAMPLE}`);
  const groups = Array.from(text.matchAll(/[[({]([^[\](){}]*)[\])}]/g), (match) => wordsOf(match[1]));
  if (groups.length > 1 || groups[0]?.includes('x')) return groups.map(pointOf);
  const words = groups[0] ?? wordsOfTable(text);
  if (words.length === 0) throw new Error(`There are no points. ${EXAMPLE}`);
  return Array.from({ length: Math.ceil(words.length / 2) }, (_, i) => pointOf(words.slice(2 * i, 2 * i + 2), i));
}

export const formatPoints = (points: XY[]): string => points.map(([x, y]) => `[${x},${y}]`).join(', ');

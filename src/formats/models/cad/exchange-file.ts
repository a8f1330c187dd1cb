// The text of STEP and IFC files (ISO 10303-21). The packages that mesh them skip what is damaged without a word,
// so the file is checked here first, and the few entities that they do not report are read from it.
import { getOrInsert } from '../../../core/maps.js';
import { checkLimit } from '../../limits.js';
import { Digits } from '../../precision.js';
import { damaged, invalid } from '../../refusals.js';
import { lineAt } from '../../text.js';
import type { Unit } from '../../units.js';

/** Enough numbers to tell how many digits an exporter writes. */
const SAMPLED_ENTITIES = 2000;
const SI_UNITS: Record<string, Unit> = { '': 'm', MICRO: 'um', MILLI: 'mm', CENTI: 'cm', KILO: 'km' };

export class ExchangeFile {
  /** From the first keyword on: neither package takes a byte-order mark. */
  readonly bytes: Uint8Array;
  readonly isIfc: boolean;
  private readonly text: string;
  /** By an entity's number, where its text starts, after the equals sign. */
  private readonly starts = new Map<number, number>();

  constructor(bytes: Uint8Array) {
    this.text = new TextDecoder('latin1').decode(bytes);
    const start = this.text.slice(0, 4096).indexOf('ISO-10303-21');
    if (start < 0) {
      throw invalid('it does not start with "ISO-10303-21". Export it as uncompressed STEP or IFC, in UTF-8.');
    }
    this.bytes = bytes.subarray(start);
    this.isIfc = /FILE_SCHEMA\s*\(\s*\(\s*'IFC/i.test(this.text.slice(0, 1e5));
    this.index();
  }

  /** An entity's text, such as `IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)`, with its strings and without comments. */
  entity(id: number): string {
    const tokens = /'[^']*'|\/\*[^]*?\*\/|;/g;
    const start = (tokens.lastIndex = this.starts.get(id) ?? this.text.length);
    let end;
    do end = tokens.exec(this.text);
    while (end && end[0] !== ';');
    return this.text.slice(start, end?.index).replace(/('[^']*')|\/\*[^]*?\*\/|\s+/g, '$1');
  }

  /** The entities that one refers to, in order. */
  references(id: number): number[] {
    return Array.from(this.entity(id).matchAll(/'[^']*'|#(\d+)/g), ([, number]) => Number(number)).filter(Boolean);
  }

  /** The entities of a type, given as a pattern. It may be one of the types of a complex entity. */
  *ofType(type: string): Generator<number> {
    const pattern = new RegExp(`\\s*(\\([^;]*?)?\\b(${type})\\s*\\(`, 'iy');
    for (const [id, start] of this.starts) {
      pattern.lastIndex = start;
      if (pattern.test(this.text)) yield id;
    }
  }

  /** The unit of length among those that the first entity of a type lists. Undefined if it has no name here. */
  unitIn(type: string): Unit | undefined {
    const [owner] = this.ofType(type);
    const text = this.references(owner)
      .map((id) => this.entity(id).toUpperCase())
      .find((unit) => /LENGTH_?UNIT/.test(unit));
    const [, name] = /CONVERSION_?BASED_?UNIT.*?'(INCH|FOOT|FEET|MILLIMET)/.exec(text ?? '') ?? [];
    if (name) return name === 'INCH' ? 'in' : name === 'MILLIMET' ? 'mm' : 'ft';
    const si = /(?:\$|\.(\w+)\.),\.METRE\./.exec(text ?? '');
    return si ? SI_UNITS[si[1] ?? ''] : undefined;
  }

  /** The digits of the numbers in entities of a type. */
  digitsOf(type: string): Digits {
    const digits = new Digits();
    let count = 0;
    for (const id of this.ofType(type)) {
      for (const [, number] of this.entity(id).matchAll(/'[^']*'|(\d+\.\d*(?:E[+-]?\d+)?)/gi))
        if (number) digits.addText(number);
      if (++count === SAMPLED_ENTITIES) break;
    }
    return digits;
  }

  private index(): void {
    const { text, starts } = this;
    /** The references whose entity has not come yet, each with the place of its first use. */
    const pending = new Map<number, number>();
    const tokens = /#(\d+)(\s*=)?|[();]|'[^']*'|\/\*[^]*?(?:\*\/|$)|END-ISO-10303-21|[^\t-\r -\uffff]/g;
    let depth = 0;
    for (let token; (token = tokens.exec(text));) {
      const [mark, number, equals] = token;
      if (mark === '(') depth++;
      else if (mark === ')') depth--;
      else if (number && !equals) {
        // Some exporters write #0 for a missing value.
        if (Number(number) > 0 && !starts.has(Number(number)) && !pending.has(Number(number)))
          pending.set(Number(number), token.index);
      } else if (mark[0] === "'" || mark[0] === '/') continue;
      else if (depth !== 0 || mark < ' ') throw damaged(`line ${lineAt(text, token.index)}: an entity is malformed`);
      else if (number) {
        checkLimit('entities', starts.set(Number(number), tokens.lastIndex).size);
        pending.delete(Number(number));
      } else if (mark !== ';') {
        for (const [id, at] of pending)
          throw damaged(`line ${lineAt(text, at)}: it refers to #${id}, which is not in the file`);
        return;
      }
      checkLimit('entities', pending.size);
    }
    throw damaged('it was cut short: it does not end with "END-ISO-10303-21"');
  }
}

/** Refuses a graph of instances that holds itself, or that expands to too many parts. */
export function checkInstances(roots: Iterable<number>, childrenOf: (id: number) => number[]): void {
  const leaves = new Map<number, number>();
  const count = (id: number, depth: number): number => {
    checkLimit('nesting', depth);
    const total = getOrInsert(
      leaves,
      id,
      () => childrenOf(id).reduce((sum, child) => sum + count(child, depth + 1), 0) || 1,
    );
    checkLimit('parts', total);

    return total;
  };
  for (const root of roots) count(root, 1);
}

// Naming colliders: by id, by the end of a path, by name, number or class, and with `*` for any run of characters.
import { OneshadowError } from '../core/errors.js';
import { fold, listNames } from '../formats/selection.js';
import type { Part } from './part.js';

/** Two patterns, or one text with a comma between them. */
export type PatternPair = string | readonly [string, string];

type Named = Pick<Part, 'id' | 'data'>;

/** The first steps of a path that all of a model's ids share. Tables leave them out. */
export function commonRoot(ids: readonly string[]): string {
  let root = ids.length > 0 ? ids[0].slice(0, ids[0].lastIndexOf('/') + 1) : '';
  for (const id of ids) while (!id.startsWith(root)) root = root.replace(/[^/]*\/$/, '');
  return root;
}

/** Whether a text is some literals in order, with anything between them. It never backtracks. */
function matchesWildcard(text: string, literals: string[]): boolean {
  const [first, last] = [literals[0], literals[literals.length - 1]];
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const literal of literals.slice(1, -1)) {
    at = text.indexOf(literal, at);
    if (at < 0) return false;
    at += literal.length;
  }
  return at <= text.length - last.length && text.endsWith(last);
}

const refusal = (message: string): OneshadowError => new OneshadowError('invalid-argument', message);
const folded = (value: unknown): string => (typeof value === 'string' ? fold(value) : '');

/** What a part may be called besides its exact id: each end of its path, its name, its number, and its file with its id. */
function aliasesOf({ id, data }: Named): string[] {
  const steps = fold(id).split('/');
  const number = /#[^#]*$/.exec(id)?.[0] ?? '';
  const aliases = steps.map((_, i) => steps.slice(i).join('/'));
  return [...aliases, folded(data.name), number, number.slice(1), data.file ? `${folded(data.file)}:${fold(id)}` : ''];
}

export class Names<Item extends Named> {
  private readonly root: string;
  private aliases: string[][] | undefined;

  constructor(
    private readonly items: readonly Item[],
    dimension: 2 | 3,
  ) {
    this.root = dimension === 3 ? commonRoot(items.map(({ id }) => id)) : '';
  }

  /** The one item with a name. `alternative` ends the remedy for a name that several have. */
  one(name: string, alternative = ''): Item {
    const found = this.called(name);
    if (found.length === 1) return found[0];
    const choices = listNames((found.length > 0 ? found : this.items).map(({ id }) => id));
    if (found.length > 1)
      throw refusal(`${JSON.stringify(name)} names ${found.length} colliders. Use one of ${choices}${alternative}.`);
    throw refusal(
      `no collider has the id ${JSON.stringify(name)}. ${choices ? `Use one of ${choices}` : 'There is none'}.`,
    );
  }

  /** Whether two items, in either order, match one of some pairs of patterns. */
  pairTest(pairs: readonly PatternPair[]): (a: Item, b: Item) => boolean {
    const sets = pairs.map((pair) => this.split(pair).map((pattern) => new Set(this.matching(pattern))));
    return (a, b) => sets.some(([p, q]) => (p.has(a) && q.has(b)) || (p.has(b) && q.has(a)));
  }

  /** An id may have commas of its own, so each comma is tried as the one between the two. */
  private split(pair: PatternPair): readonly string[] {
    if (typeof pair !== 'string') return pair;
    const splits = Array.from(pair.matchAll(/,/g), ({ index }) => [pair.slice(0, index), pair.slice(index + 1)]);
    const isKnown = (pattern: string): boolean => this.called(pattern).length + this.group(pattern).length > 0;
    if (splits.length > 0) return splits.find((both) => splits.length === 1 || both.every(isKnown)) ?? splits[0];
    throw refusal(`${JSON.stringify(pair)} is one pattern. Give two, with a comma between them.`);
  }

  /** A pattern that matches nothing is refused: as a typing mistake, it would leave pairs unchecked. */
  private matching(pattern: string): Item[] {
    const group = this.called(pattern).length === 1 ? [] : this.group(pattern);
    return group.length > 0 ? group : [this.one(pattern, `, or ${JSON.stringify(`${pattern}*`)} for all`)];
  }

  /** The item with that id or GlobalId, or else those with that alias. */
  private called(name: string): Item[] {
    const exact =
      this.items.find(({ id }) => id === name) ??
      this.items.find(({ id, data }) => id === this.root + name || data.properties?.GlobalId === name);
    const wanted = fold(name);
    return exact ? [exact] : this.withAlias((alias) => alias === wanted);
  }

  /** The items that a wildcard matches, or those of a class. */
  private group(pattern: string): Item[] {
    const literals = fold(pattern).split('*');
    const test = (text: string): boolean =>
      text !== '' && (literals.length > 1 ? matchesWildcard(text, literals) : text === literals[0]);
    const ofClass = this.items.filter(({ data }) => test(folded(data.class)));
    return literals.length > 1 ? [...ofClass, ...this.withAlias(test)] : ofClass;
  }

  private withAlias(test: (alias: string) => boolean): Item[] {
    const aliases = (this.aliases ??= this.items.map((item) => aliasesOf(item).filter(Boolean)));
    return this.items.filter((_, i) => aliases[i].some(test));
  }
}

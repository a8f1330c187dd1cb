import { badArgument } from '../core/checks.js';
import type { Defect, SceneLayer, Selectors } from './scene.js';

export type Properties = Record<string, unknown>;

/** Something that may be solid. */
export interface Candidate {
  /** The steps of its layer's path. */
  layers: readonly string[];
  /** Its own class first, then those of its layer and groups. */
  classes: readonly string[];
  properties: Properties;
  /** The properties of its layer and groups, which its own override. */
  inherited?: Properties;
}

const NOUNS = { layers: 'layer', classes: 'class', properties: 'property' } as const;
const KINDS = ['layers', 'classes', 'properties'] as const;
const MOST_LISTED = 40;

/** A name as it is compared: in any letter case, and however its accents were composed. */
export function fold(name: string): string {
  return name.normalize().trim().toLowerCase();
}

/** Whether a property's value says yes. Old files hold `"false"` as text. */
export function isSet(value: unknown): boolean {
  return typeof value === 'string' ? !['', 'false', '0'].includes(fold(value)) : Boolean(value);
}

/** The first property with one of some folded names, the candidate's own before its layer's. */
export function findProperty(
  candidate: Pick<Candidate, 'properties' | 'inherited'>,
  names: readonly string[],
): [string, unknown] | undefined {
  const isNamed = ([name]: [string, unknown]): boolean => names.includes(fold(name));
  return Object.entries(candidate.properties).find(isNamed) ?? Object.entries(candidate.inherited ?? {}).find(isNamed);
}

export function hasProperty(candidate: Candidate, selector: string): boolean {
  const [name, ...rest] = selector.split('=');
  const value = findProperty(candidate, [fold(name)])?.[1];
  if (rest.length === 0) return isSet(value);
  const wanted = fold(rest.join('='));
  if (typeof value === 'number') return wanted !== '' && value === Number(wanted);
  return (typeof value === 'string' || typeof value === 'boolean') && fold(String(value)) === wanted;
}

export function listNames(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const listed = all.slice(0, MOST_LISTED).map((name) => JSON.stringify(name));
  return listed.join(', ') + (all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : '');
}

function pathOf(steps: readonly string[]): string {
  return `/${steps.map(fold).join('/')}/`;
}

/** The caller's choice of what is solid, and which parts of it have matched. */
export class Selection {
  readonly isGiven: boolean;
  private readonly lists: Record<keyof Selectors, readonly string[]>;
  private readonly layerPaths: string[];
  private readonly layerTests = new Map<string, (path: string) => boolean>();
  private readonly used = new Set<string>();

  /** Where one of the file's `layers` and a group share a name, it means the layer. */
  constructor(selectors: Selectors, layers: readonly SceneLayer[] = []) {
    this.lists = { layers: [], classes: [], properties: [] };
    for (const kind of KINDS) {
      const list = selectors[kind] ?? [];
      if (!Array.isArray(list) || list.some((name) => typeof name !== 'string')) {
        throw badArgument('readScene', kind, list, 'an array of names');
      }
      this.lists[kind] = [...list];
    }
    this.isGiven = KINDS.some((kind) => this.lists[kind].length > 0);
    this.layerPaths = layers.map(({ path }) => pathOf([path]));
    for (const name of this.lists.layers) {
      const wanted = pathOf([name]);
      const isLayer = this.layerPaths.some((path) => path.endsWith(wanted));
      this.layerTests.set(name, (path) => (isLayer ? path.endsWith(wanted) : path.includes(wanted)));
    }
  }

  /** The selectors that have selected something, in words. */
  get matched(): string[] {
    return this.words().filter((words) => this.used.has(words));
  }

  /** A defect for each selector that has selected nothing, which is usually a typo. */
  get unmatched(): Omit<Defect, 'point'>[] {
    const unused = this.words().filter((words) => !this.used.has(words));
    return unused.map((id) => ({ code: 'unmatched-selector', id, message: 'It selects nothing. Check its spelling.' }));
  }

  /** True for everything if no selector is given. */
  selects(candidate: Candidate): boolean {
    const path = pathOf(candidate.layers);
    const tests = {
      layers: (name: string) => this.layerTests.get(name)?.(path),
      classes: (name: string) => candidate.classes.some((own) => fold(own) === fold(name)),
      properties: (name: string) => hasProperty(candidate, name),
    };
    const found: string[] = [];
    for (const kind of KINDS) {
      const names = this.lists[kind].filter(tests[kind]);
      if (names.length === 0 && this.lists[kind].length > 0) return false;
      found.push(...names.map((name) => describe(kind, name)));
    }
    for (const words of found) this.used.add(words);
    return true;
  }

  /** Why nothing was selected, with what could have been. */
  whyEmpty(layers: Iterable<string>, others: { classes?: Set<string>; properties?: Set<string> } = {}): string {
    const given = KINDS.map((kind) => this.lists[kind].map((name) => describe(kind, name)).join(' or ')).filter(
      Boolean,
    );
    const namesLayer = [...this.layerTests.values()].some((matches) => this.layerPaths.some(matches));
    let problem = `nothing solid matches ${given.join(', with ')}`;
    if (given.length === 0) problem = 'nothing is marked solid in any of the usual ways';
    else if (given.length === 1 && namesLayer) problem = `there are no tiles or shapes in ${given[0]}`;
    const choices = KINDS.map((kind) => [kind, listNames(kind === 'layers' ? layers : (others[kind] ?? []))])
      .filter(([kind, names]) => names || kind === 'layers')
      .map(([kind, names]) => (names ? `Its ${kind} are ${names}.` : 'It has no layers.'));
    const remedy = 'Choose with --layer, --class or --property (in readScene: layers, classes or properties).';
    return `${problem}. ${choices.join(' ')} ${remedy}`;
  }

  private words(): string[] {
    return [...new Set(KINDS.flatMap((kind) => this.lists[kind].map((name) => describe(kind, name))))];
  }
}

function describe(kind: keyof Selectors, name: string): string {
  return `${NOUNS[kind]} ${JSON.stringify(name)}`;
}

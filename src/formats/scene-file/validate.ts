// Holds a scene file to its schema, and says what is wrong in words.
import * as v from 'valibot';
import { show } from '../../core/checks.js';
import type { ErrorCode, OneshadowError } from '../../core/errors.js';
import { getOrInsert } from '../../core/maps.js';
import { type Fields, isRecord } from '../fields.js';
import { definitionsFor, type SceneEntry } from './schema.js';
import { FORMAT, LATEST_VERSION } from './version.js';

type Issue = v.BaseIssue<unknown>;

const schemas = new Map<2 | 3, v.GenericSchema>();

const KINDS: Record<string, string> = {
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  integer: 'a whole number',
  strict_object: 'an object',
  never: 'an object',
  loose_object: 'an object',
};

/** Of a union's choices, follows the one that is of the value's own kind: a list for a list. */
function innermost(issue: Issue, path: v.IssuePathItem[] = []): [Issue, v.IssuePathItem[]] {
  const whole = [...path, ...(issue.path ?? [])];
  const fits = (inner: Issue): boolean => {
    if (inner.type === 'union') return innermost(inner)[0] !== inner;
    return inner.kind === 'validation' || (inner.path !== undefined && inner.path[0].type === kindOf(issue.input));
  };
  const inner = issue.type === 'union' ? issue.issues?.find(fits) : undefined;
  return inner ? innermost(inner, whole) : [issue, whole];
}

function kindOf(value: unknown): string {
  return Array.isArray(value) ? 'array' : 'object';
}

function describe(issue: Issue, last: v.IssuePathItem | undefined): [string, ErrorCode] {
  const { type, input, requirement, expected } = issue;
  const found = `is ${input === undefined ? 'missing' : show(input)}`;
  if (last?.origin === 'key') {
    return [expected === 'never' ? 'is not a field here. Check its spelling.' : 'is missing. Add it.', 'invalid-file'];
  }
  if (type === 'min_value' || type === 'max_value') {
    if (!Number.isFinite(input)) return [`${found}. It must be a finite number.`, 'not-finite'];
    if (Math.abs(input as number) > 1e15)
      return [`${found}, past the limit of 1e15. Use a larger unit.`, 'limit-exceeded'];
    return [`${found}. It must be at ${type === 'min_value' ? 'least' : 'most'} ${requirement}.`, 'out-of-range'];
  }
  if (type === 'max_length')
    return [`${found}, past the limit of ${requirement} points. Simplify it.`, 'limit-exceeded'];
  if (type === 'min_length') return ['is empty. It must have at least one entry.', 'invalid-file'];
  if (type === 'length') return [`${found}. It must have ${requirement} numbers in this scene.`, 'invalid-file'];
  const choices = (expected ?? '').replace(/[()]/g, '').replaceAll('Array | Object', 'a list of coordinates');
  const wanted = KINDS[type] ?? (choices === 'Object' ? 'an object' : choices.replaceAll(' | ', ' or '));
  return [`${found}. It must be ${wanted}.`, 'invalid-file'];
}

function refusal(root: Fields, outer: Issue): OneshadowError {
  const [issue, path] = innermost(outer);
  const steps = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 40)}`));
  const owner = path[1]?.value;
  const name = isRecord(owner) && owner.id !== undefined ? ` (${show(owner.id)})` : '';
  const [problem, code] = describe(issue, path.at(-1));
  const [place, field] = path.length > 2 ? [steps.slice(0, 2), steps.slice(2)] : [[], steps];
  return root.source.error(code, place.join('').slice(1) + name, `${field.join('').slice(1)} ${problem}`);
}

export function validate(root: Fields): SceneEntry & { dimension: 2 | 3 } {
  const { format, version, dimension } = root.raw;
  if (format !== FORMAT) throw root.wrong('format', `"${FORMAT}"`);
  if (typeof version === 'number' && version > LATEST_VERSION) {
    const problem = `it is a scene file of version ${version}, and this release reads up to version ${LATEST_VERSION}`;
    throw root.error(`${problem}. Update oneshadow.`, 'unsupported-version');
  }
  if (dimension !== 2 && dimension !== 3) throw root.wrong('dimension', '2 or 3');
  const schema = getOrInsert(schemas, dimension, () => definitionsFor(dimension).scene);
  // Version 1 let a file have a `unit` of its own making.
  const file = version === 1 ? { ...root.raw, unit: undefined } : root.raw;
  const { issues } = v.safeParse(schema, file, { abortEarly: true });
  if (issues) throw refusal(root, issues[0]);
  return file as unknown as SceneEntry & { dimension: 2 | 3 };
}

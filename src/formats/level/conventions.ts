// How games mark what is solid, since the editors themselves have no word for it.
import { type Candidate, findProperty, fold, hasProperty, isSet } from '../selection.js';

const SOLID_PROPERTIES = ['solid', 'collides', 'collidable'];
const SOLID_LAYER = /^(platforms?|walls?|solids?)$/;
const SOLID_VALUE = /^(walls?|dirt|stone|solid)$/;
const ONE_WAY = ['oneway', 'one_way', 'one-way', 'one way', 'isoneway'];
const SENSOR = ['sensor', 'issensor'];

/** Matches the words of a name that denies `word`: "no collision", "nonsolid", "collision off". */
function denial(word: string): RegExp {
  return new RegExp(
    `\\b(no|non|not|un|without|ignored?|disabled?|skip) ?(${word})|(${word})s? ?(less|free|off|none|disabled|ignored|false)\\b`,
  );
}

const NOT_SOLID = denial('collision|collid|solid');
const PASSABLE = 'ladder|water';
const NOT_PASSABLE = denial(PASSABLE);

/** "NoCollision2" becomes "no collision 2". */
function wordsOf(name: string): string {
  return fold(name.replace(/(\p{Ll}(?=[\p{Lu}\d])|\d(?=\p{L}))/gu, '$1 ')).replace(/[^\p{L}\d]+/gu, ' ');
}

/** The convention that makes something solid, in words, or null. `isGridValue` is for LDtk's IntGrid values. */
export function conventionFor(candidate: Candidate, isGridValue: boolean): string | null {
  const flag = findProperty(candidate, SOLID_PROPERTIES);
  if (flag) return isSet(flag[1]) ? `property "${flag[0]}"` : null;
  if (hasProperty(candidate, 'bodyType=static')) return 'property "bodyType=static"';
  const [ownClass] = candidate.classes;
  const classWords = wordsOf(ownClass);
  if (NOT_SOLID.test(classWords)) return null;
  if (isGridValue && classWords.match(PASSABLE) && !NOT_PASSABLE.test(classWords)) return null;
  // The innermost name that says anything decides.
  for (const layer of candidate.layers.toReversed()) {
    if (NOT_SOLID.test(wordsOf(layer))) return null;
    if (fold(layer).includes('collision') || SOLID_LAYER.test(fold(layer))) return `layer "${layer}"`;
  }
  return isGridValue && SOLID_VALUE.test(fold(ownClass)) ? `class "${ownClass}"` : null;
}

/** Whether it blocks only from above. A polyline of class `platform` does; a block of that class is just a floor. */
export function isOneWay(candidate: Candidate, isLine: boolean): boolean {
  const flag = findProperty(candidate, ONE_WAY);
  if (flag) return isSet(flag[1]);
  return candidate.classes.map(fold).some((name) => ONE_WAY.includes(name) || (isLine && name === 'platform'));
}

export function isSensor(candidate: Candidate): boolean {
  return isSet(findProperty(candidate, SENSOR)?.[1]);
}

// How games mark what is solid, since the editors themselves have no word for it.
import { type Candidate, findProperty, fold, hasProperty, isSet } from '../selection.js';

const SOLID_PROPERTIES = ['solid', 'collides', 'collidable'];
const SOLID_LAYER = /collision|^(platforms?|walls?|solids?)$/;
const SOLID_VALUE = /^(walls?|dirt|stone|solid)$/;
const PASSABLE_VALUE = /ladder|water/;
const ONE_WAY = ['oneway', 'one_way', 'one-way', 'one way', 'isoneway'];
const SENSOR = ['sensor', 'issensor'];

/** The convention that makes something solid, in words, or null. `isGridValue` is for LDtk's IntGrid values. */
export function conventionFor(candidate: Candidate, isGridValue: boolean): string | null {
  const flag = findProperty(candidate, SOLID_PROPERTIES);
  if (flag) return isSet(flag[1]) ? `property "${flag[0]}"` : null;
  if (hasProperty(candidate, 'bodyType=static')) return 'property "bodyType=static"';
  const value = isGridValue ? candidate.classes[0] : '';
  if (PASSABLE_VALUE.test(fold(value))) return null;
  const layer = candidate.layers.findLast((name) => SOLID_LAYER.test(fold(name)));
  if (layer) return `layer "${layer}"`;
  return SOLID_VALUE.test(fold(value)) ? `class "${value}"` : null;
}

/** Whether it blocks only from above. A mere line of class `platform` does; a block of that class is just a floor. */
export function isOneWay(candidate: Candidate, isLine: boolean): boolean {
  const flag = findProperty(candidate, ONE_WAY);
  if (flag) return isSet(flag[1]);
  return candidate.classes.map(fold).some((name) => ONE_WAY.includes(name) || (isLine && name === 'platform'));
}

export function isSensor(candidate: Candidate): boolean {
  return isSet(findProperty(candidate, SENSOR)?.[1]);
}

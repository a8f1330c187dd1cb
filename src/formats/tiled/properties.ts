import { MAX_NESTING } from '../../core/limits.js';
import { type Fields, isRecord, numeric } from '../fields.js';
import { tooDeep } from '../json.js';
import { isSet, type Properties } from '../selection.js';

function valueOf(property: Fields, depth: number): unknown {
  const type = property.text('type');
  const { value } = property.raw;
  if (depth > MAX_NESTING) throw property.source.blame(tooDeep(property.place.slice(0, 200)));
  if (type === 'bool') return isSet(value);
  if (type === 'list') return property.children('value').map((item) => valueOf(item, depth + 1));
  if (property.has('members')) return listed(property, 'members', depth + 1);
  return ['int', 'float', 'object'].includes(type) ? numeric(value) : (value ?? '');
}

function listed(owner: Fields, key: string, depth: number): Properties {
  const properties = owner.children(key, 'property', 'name');
  return Object.fromEntries(properties.map((property) => [property.text('name'), valueOf(property, depth)]));
}

/** Custom properties by name, with the types that they were given. JSON before Tiled 1.2 has them so already. */
export function propertiesOf(owner: Fields): Properties {
  return isRecord(owner.raw.properties) ? owner.raw.properties : listed(owner, 'properties', 1);
}

/** The class of an object or a tile. Tiled 1.9 alone wrote it as `class`. */
export function classOf(owner: Fields): string {
  return owner.text('type') || owner.text('class');
}

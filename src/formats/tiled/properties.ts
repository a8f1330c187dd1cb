// Custom properties, and the defaults that a Tiled project gives to the members of its classes.
import { getOrInsert } from '../../core/maps.js';
import { Fields, isRecord, numeric } from '../fields.js';
import { checkLimit } from '../limits.js';
import { isSet, type Properties } from '../selection.js';
import type { Source } from '../source.js';

/** How many folders above a map's own are searched for its project. */
const PROJECT_DEPTH = 6;

/** A class value holds only the members that were set, at any depth. */
function overlay(defaults: unknown, own: unknown): unknown {
  if (!isRecord(defaults) || !isRecord(own)) return own;
  const entries = Object.entries(own).map(([name, value]) => [name, overlay(defaults[name], value)]);
  return { ...defaults, ...Object.fromEntries(entries) };
}

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, member) => sum + countValues(member), 1);
}

/** The classes of a project. With no project, no class has defaults. */
export class Project {
  private readonly classes = new Map<string, Fields>();
  private readonly defaults = new Map<string, Properties>();

  /** Reads the `.tiled-project` files of the nearest folder that has any, at or above the map's. */
  static async find(map: Source): Promise<Project> {
    const project = new Project();
    for (let folder = '', depth = 0; depth <= PROJECT_DEPTH; folder += '../', depth++) {
      const names = (await map.list(folder))?.filter((name) => /\.tiled-project$/i.test(name)) ?? [];
      for (const name of names) {
        const source = await map.at('its project', () => map.open(folder + name));
        for (const type of new Fields(source, '', source.json()).children('propertyTypes', 'class', 'name')) {
          if (type.text('type') === 'class') project.classes.set(type.text('name'), type);
        }
      }
      if (names.length > 0) break;
    }
    return project;
  }

  /** Custom properties by name, with the types that they were given. JSON before Tiled 1.2 has them so already. */
  propertiesOf(owner: Fields): Properties {
    return isRecord(owner.raw.properties) ? owner.raw.properties : this.named(owner, 'properties', 1);
  }

  /** Some properties, with the members of a class that they leave unset. */
  withDefaults(className: string, properties: Properties): Properties {
    return overlay(this.defaultsOf(className, 1), properties) as Properties;
  }

  private defaultsOf(className: string, depth: number): Properties | undefined {
    const type = this.classes.get(className);
    if (!type) return undefined;
    return getOrInsert(this.defaults, className, () => {
      const members = this.named(type, 'members', depth);
      type.at(() => checkLimit('classMembers', countValues(members)));
      return members;
    });
  }

  private named(owner: Fields, key: string, depth: number): Properties {
    const properties = owner.children(key, 'property', 'name');
    return Object.fromEntries(properties.map((property) => [property.text('name'), this.valueOf(property, depth)]));
  }

  private valueOf(property: Fields, depth: number): unknown {
    property.source.at(property.place.slice(0, 200), () => checkLimit('nesting', depth));
    const type = property.text('type');
    const { value } = property.raw;
    if (type === 'bool') return isSet(value);
    if (['int', 'float', 'object'].includes(type)) return numeric(value);
    if (type === 'list' || Array.isArray(value)) {
      const itemOf = (item: unknown): unknown => (isRecord(item) && 'value' in item ? item : { value: item });
      return property.list('value').map((item) => this.valueOf(property.inner('item', itemOf(item)), depth + 1));
    }
    if (type !== 'class' && !isRecord(value)) return value ?? '';
    // XML lists a class's members as properties. JSON has their bare values, but types the items of a list.
    const bare = Object.entries(isRecord(value) ? value : {}).map(([name, member]) => ({ name, value: member }));
    const owner = property.has('members') ? property : new Fields(property.source, property.place, { members: bare });
    const className = property.text('propertytype') || property.text('propertyType');
    return overlay(this.defaultsOf(className, depth + 1), this.named(owner, 'members', depth + 1));
  }
}

/** The class of an object or a tile. Tiled 1.9 alone wrote it as `class`. */
export function classOf(owner: Fields): string {
  return owner.text('type') || owner.text('class');
}

import { numeric } from './fields.js';
import type { Material } from './scene.js';
import { type Candidate, findProperty } from './selection.js';

/** The `material` field of a collider's data, from properties of the same names. It is left out if there are none. */
export function materialOf(owner: Pick<Candidate, 'properties' | 'inherited'>): { material?: Material } {
  const material: Material = {};
  for (const name of ['friction', 'restitution', 'density'] as const) {
    const value = numeric(findProperty(owner, [name])?.[1]);
    if (typeof value === 'number' && value >= 0 && value < Infinity) material[name] = value;
  }
  return Object.keys(material).length > 0 ? { material } : {};
}

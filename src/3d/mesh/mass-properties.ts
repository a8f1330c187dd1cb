import { type MassProperties, Moments } from '../shapes/mass-properties.js';
import { cross, dot, length, load, Scratch, subtract } from '../math/vector.js';
import { BEHIND, IN_FRONT, Locator } from './locator.js';
import type { Mesh } from './mesh.js';

/** For each triangle of a solid: 1 if it is wound outward, -1 if inward. */
function windings(mesh: Mesh, areas: Float64Array): (triangle: number) => number {
  const { soup } = mesh;
  const { isOriented, redundant } = soup.closure();
  const locator = new Locator();
  const sample = (triangle: number): number => {
    const sides = redundant?.[triangle] ? 0 : locator.innerSides(mesh, triangle);
    return sides === BEHIND ? 1 : sides === IN_FRONT ? -1 : 0;
  };
  if (!isOriented) return sample;
  // One answer serves a whole shell. Large triangles are asked first, since a sliver's sides are hard to tell.
  const [indices, shells, signs] = [soup.joined(), soup.connect(), new Map<number, number>()];
  const largest = new Map<number, number>();
  const shellOf = (triangle: number): number => shells.find(indices[3 * triangle]);
  areas.forEach((area, triangle) => {
    if (!(area <= areas[largest.get(shellOf(triangle)) ?? -1])) largest.set(shellOf(triangle), triangle);
  });
  for (const triangle of [...largest.values(), ...areas.keys()]) {
    if (!signs.get(shellOf(triangle))) signs.set(shellOf(triangle), sample(triangle));
  }
  return (triangle) => (redundant?.[triangle] ? 0 : (signs.get(shellOf(triangle)) ?? 0));
}

/** A solid is a sum of signed tetrahedra. A surface has no volume, and its mass is spread over its area. */
export function meshMass(mesh: Mesh): MassProperties {
  const { positions, indices, count } = mesh.soup;
  const center = Object.assign(new Scratch(), { x: mesh.centerX, y: mesh.centerY, z: mesh.centerZ });
  const [a, b, c, normal, edge] = Array.from({ length: 5 }, () => new Scratch());
  const loadTriangle = (triangle: number): void => {
    [a, b, c].forEach((corner, i) => subtract(corner, load(corner, positions, 3 * indices[3 * triangle + i]), center));
    cross(normal, subtract(normal, b, a), subtract(edge, c, a));
  };
  const sum = (corners: Scratch[], measure: (triangle: number) => number): Moments => {
    const moments = new Moments();
    for (let triangle = 0; triangle < count; triangle++) {
      loadTriangle(triangle);
      moments.addSimplex(measure(triangle), corners);
    }
    return moments;
  };
  const areas = new Float64Array(count);
  const sheet = sum([a, b, c], (triangle) => (areas[triangle] = length(normal)));
  const winding = mesh.isSolid ? windings(mesh, areas) : null;
  const apex = subtract(new Scratch(), center, center);
  const solid = winding && sum([apex, a, b, c], (triangle) => (winding(triangle) * dot(a, normal)) / 6);
  return solid && solid.measure > 0 ? solid.massProperties(center, solid.measure) : sheet.massProperties(center, 0);
}

import { cross, dot, length, load, Scratch, subtract } from '../math/vector.js';
import { type MassProperties, Moments } from '../shapes/mass-properties.js';
import { Exposure } from './exposure.js';
import type { Fragment } from './facet.js';
import { Locator } from './locator.js';
import { Mesh } from './mesh.js';
import { findSelfIntersections } from './self-intersections.js';
import type { Soup } from './soup.js';
import { findTwinEdges, Groups } from './weld.js';

/**
 * Marks the triangles where a solid's surface meets itself, and joins the others into stretches. What lies beside the
 * surface is the same all over a stretch.
 */
function findStretches(soup: Soup): [meeting: Set<number>, stretches: Groups] {
  const { redundant } = soup.closure();
  const [meeting, stretches] = [new Set<number>(), new Groups(soup.count)];
  const { items, length } = findSelfIntersections(new Mesh(soup, true), soup.joined());
  for (let i = 0; i < length; i += 2) {
    if (!redundant?.[items[i]] && !redundant?.[items[i + 1]]) meeting.add(items[i]).add(items[i + 1]);
  }
  const kept = soup.joined().map((vertex, corner) => (redundant?.[Math.floor(corner / 3)] ? 0 : vertex));
  findTwinEdges(kept).forEach((twin, edge) => {
    const [own, other] = [Math.floor(edge / 3), Math.floor(twin / 3)];
    if (twin > edge && !meeting.has(own) && !meeting.has(other)) stretches.join(own, other);
  });
  return [meeting, stretches];
}

/** Visits the triangles of a solid's boundary, with 1 for those wound outward and -1 for the others. */
function eachOfBoundary(soup: Soup, areas: Float64Array, visit: (corners: Float64Array, weight: number) => void): void {
  const [meeting, stretches] = findStretches(soup);
  const [exposure, corners] = [new Exposure(new Locator()), new Float64Array(9)];
  const isDone = soup.closure().redundant?.slice() ?? new Uint8Array(soup.count);
  const weights = new Float64Array(soup.count).fill(NaN);
  // Faces that only rounding parts bury each other, so whatever is near a triangle that is cut up is cut up too.
  const cutUp = (seed: number): void => {
    for (let pending = [seed], triangle; (triangle = pending.pop()) !== undefined;) {
      if (isDone[triangle]) continue;
      isDone[triangle] = 1;
      const fragments: Fragment[] = [];
      exposure.find(soup, triangle, fragments);
      for (const { corners, weight } of fragments) visit(Float64Array.from(corners), weight);
      for (const other of exposure.cutters) pending.push(other);
      const stretch = stretches.find(triangle);
      if (triangle === seed && exposure.cutters.length === 0) weights[stretch] = fragments[0]?.weight ?? 0;
    }
  };
  meeting.forEach(cutUp);
  // Large triangles are asked first, since a sliver has no sides to speak of.
  const bySize = new Uint32Array(soup.count).map((_, triangle) => triangle).sort((a, b) => areas[b] - areas[a]);
  for (const triangle of bySize) if (Number.isNaN(weights[stretches.find(triangle)])) cutUp(triangle);
  for (let triangle = 0; triangle < soup.count; triangle++) {
    if (isDone[triangle]) continue;
    soup.writeTriangle(triangle, corners, 0);
    visit(corners, weights[stretches.find(triangle)]);
  }
}

/** A solid is a sum of signed tetrahedra. A surface has no volume, and its mass is spread over its area. */
export function meshMass({ source, soup, isSolid, centerX, centerY, centerZ }: Mesh): MassProperties {
  const center = Object.assign(new Scratch(), { x: centerX, y: centerY, z: centerZ });
  const [a, b, c, normal, edge] = Array.from({ length: 5 }, () => new Scratch());
  const triangle = [a, b, c];
  const tetrahedron = [subtract(new Scratch(), center, center), a, b, c];
  const loadTriangle = (corners: Float64Array): void => {
    triangle.forEach((corner, i) => subtract(corner, load(corner, corners, 3 * i), center));
    cross(normal, subtract(normal, b, a), subtract(edge, c, a));
  };
  const [sheet, solid, corners] = [new Moments(), new Moments(), new Float64Array(9)];
  const areas = new Float64Array(source.count).map((_, i) => {
    source.writeTriangle(i, corners, 0);
    loadTriangle(corners);
    sheet.addSimplex(length(normal), triangle);
    return length(normal);
  });
  if (isSolid) {
    eachOfBoundary(soup, areas, (corners, weight) => {
      loadTriangle(corners);
      solid.addSimplex((weight * dot(a, normal)) / 6, tetrahedron);
    });
  }
  return solid.measure > 0 ? solid.massProperties(center, solid.measure) : sheet.massProperties(center, 0);
}

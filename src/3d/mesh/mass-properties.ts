import { cross, dot, length, load, Scratch, subtract } from '../math/vector.js';
import { type MassProperties, Moments } from '../shapes/mass-properties.js';
import { Exposure } from './exposure.js';
import type { Fragment } from './facet.js';
import { Locator } from './locator.js';
import type { Mesh } from './mesh.js';
import type { Soup } from './soup.js';

/** A connected part of a solid. */
interface Shell {
  /** Its AABB, and those of the other shells that meet it. */
  aabb: number[];
  neighbours: number[][];
  /** 1 if it is wound outward, -1 if inward, and 0 until that is known. */
  sign: number;
}

function grow(aabb: number[], corners: Float64Array): number[] {
  for (let i = 0; i < 9; i++) {
    aabb[i % 3] = Math.min(aabb[i % 3], corners[i]);
    aabb[3 + (i % 3)] = Math.max(aabb[3 + (i % 3)], corners[i]);
  }
  return aabb;
}

const empty = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
const meet = (a: number[], b: number[]): boolean => [0, 1, 2].every((k) => a[k] <= b[3 + k] && b[k] <= a[3 + k]);

/** The shell of each triangle. */
function findShells(soup: Soup): Shell[] {
  const [groups, shells, corners] = [soup.connect(), new Map<number, Shell>(), new Float64Array(9)];
  const ofTriangle = Array.from({ length: soup.count }, (_, triangle) => {
    const root = groups.find(soup.vertexOf(triangle, 0));
    const shell = shells.get(root) ?? { aabb: empty(), neighbours: [], sign: 0 };
    shells.set(root, shell);
    soup.writeTriangle(triangle, corners, 0);
    grow(shell.aabb, corners);
    return shell;
  });
  const sorted = [...shells.values()].sort((a, b) => a.aabb[0] - b.aabb[0]);
  sorted.forEach(({ aabb, neighbours }, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].aabb[0] <= aabb[3]; j++) {
      if (!meet(aabb, sorted[j].aabb)) continue;
      neighbours.push(sorted[j].aabb);
      sorted[j].neighbours.push(aabb);
    }
  });
  return ofTriangle;
}

/** Visits the triangles of a solid's boundary, with 1 for those wound outward and -1 for the others. */
function eachOfBoundary(soup: Soup, areas: Float64Array, visit: (corners: Float64Array, weight: number) => void): void {
  const { isOriented, redundant } = soup.closure();
  const [shells, exposure, corners] = [findShells(soup), new Exposure(new Locator()), new Float64Array(9)];
  // Where no other shell is near, one sign serves a whole shell. Large triangles tell it, since slivers cannot.
  const waiting: number[] = [];
  const mean = areas.reduce((sum, area) => sum + area, 0) / areas.length;
  for (const isLarge of [true, false]) {
    shells.forEach((shell, triangle) => {
      if (areas[triangle] >= mean !== isLarge || redundant?.[triangle]) return;
      soup.writeTriangle(triangle, corners, 0);
      const aabb = shell.neighbours.length > 0 ? grow(empty(), corners) : null;
      const isPlain = isOriented && !(aabb && shell.neighbours.some((other) => meet(aabb, other)));
      if (isPlain && shell.sign !== 0) return visit(corners, shell.sign);
      const fragments: Fragment[] = [];
      const isWhole = exposure.find(soup, triangle, fragments);
      if (!isPlain) return fragments.forEach((fragment) => visit(Float64Array.from(fragment.corners), fragment.weight));
      shell.sign = isWhole ? Math.sign(fragments[0]?.weight ?? 0) : 0;
      // The two sides of an inner wall cancel only if both are counted, so it waits for the sign.
      if (shell.sign === 0) waiting.push(triangle);
      else visit(corners, shell.sign);
    });
  }
  for (const triangle of waiting) {
    soup.writeTriangle(triangle, corners, 0);
    visit(corners, shells[triangle].sign);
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

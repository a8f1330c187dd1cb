import { Mesh } from '../mesh/mesh.js';
import { isWoundInward } from '../mesh/holes.js';
import { BEHIND, type Locator } from '../mesh/locator.js';
import { Soup } from '../mesh/soup.js';
import type { Convex } from '../shapes/convex.js';
import { Triangle } from '../shapes/triangle.js';
import type { Composite } from './composite.js';

/** The solid parts of a compound that have flat faces, as one solid mesh whose shells they are. */
export interface Union {
  mesh: Mesh;
  /** The piece that each triangle is of. */
  pieces: number[];
}

/** Corners within about this share of the compound's reach are at one place. */
const SAME_PLACE = 1e-13;

interface Face {
  piece: number;
  ring: readonly number[];
  normal: Float64Array;
}

/** The faces of flat-sided pieces, less those that cancel: two with the same corners that face each other, as in a wall of bricks. */
function openFaces(convexes: readonly Convex[], reach: number): Face[] {
  const byCorners = new Map<string, Face[]>();
  convexes.forEach((convex, piece) => {
    if (convex.isRound || convex.curve !== null || convex.isThin) return;
    const { faces, normals } = convex.topology();
    const cells = convex.points.map((value) => Math.round(value / (SAME_PLACE * reach)));
    const names = Array.from(
      { length: convex.count },
      (_, i) => `${cells[3 * i]},${cells[3 * i + 1]},${cells[3 * i + 2]}`,
    );
    faces.forEach((ring, face) => {
      const key = ring
        .map((corner) => names[corner])
        .sort()
        .join(' ');
      const [normal, same] = [normals.subarray(3 * face, 3 * face + 3), byCorners.get(key) ?? []];
      const twin = same.findIndex((other) => other.normal.reduce((sum, value, k) => sum + value * normal[k], 0) < 0);
      if (twin >= 0) same.splice(twin, 1);
      else same.push({ piece, ring, normal });
      byCorners.set(key, same);
    });
  });
  return [...byCorners.values()].flat();
}

/** Null if there are no such parts. */
export function unionOf({ convexes, meshes, reach }: Composite, locator: Locator): Union | null {
  const [positions, pieces, scratch]: [number[], number[], Triangle] = [[], [], new Triangle()];
  const add = (piece: number, points: Float64Array, corners: number[]): void => {
    for (const corner of corners) positions.push(points[3 * corner], points[3 * corner + 1], points[3 * corner + 2]);
    pieces.push(piece);
  };
  for (const { piece, ring } of openFaces(convexes, reach)) {
    for (let i = 2; i < ring.length; i++) add(piece, convexes[piece].points, [ring[0], ring[i - 1], ring[i]]);
  }
  let [start, isMended] = [convexes.length, false];
  for (const mesh of meshes) {
    if (mesh.isSolid) {
      const closure = mesh.soup.closure();
      const isShellOutward = isWoundInward(mesh.soup) === mesh.isMirrored;
      isMended ||= closure.isMended;
      for (let triangle = 0; triangle < mesh.count; triangle++) {
        if (closure.redundant?.[triangle]) continue;
        const isOutward = closure.isOriented ? isShellOutward : locator.innerSides(mesh, triangle) === BEHIND;
        add(start + triangle, mesh.piece(triangle, scratch).points, isOutward ? [0, 1, 2] : [2, 1, 0]);
      }
    }
    start += mesh.count;
  }
  if (pieces.length === 0) return null;
  const indices = new Uint32Array(3 * pieces.length).map((_, i) => i);
  const closure = { isOriented: true, isMended, redundant: null, openEdges: [] };
  return { mesh: new Mesh(new Soup(Float64Array.from(positions), indices, { closure }), true), pieces };
}

import { getOrInsert } from '../../core/maps.js';
import { Mesh } from '../mesh/mesh.js';
import { isWoundInward } from '../mesh/holes.js';
import { BEHIND, type Locator } from '../mesh/locator.js';
import { Soup } from '../mesh/soup.js';
import { firstEquals } from '../mesh/weld.js';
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
  /** The number of its piece's first corner, among those of all. */
  start: number;
}

/** The faces of flat-sided pieces, less those that cancel: two with the same corners that face each other, as in a wall of bricks. */
function openFaces(convexes: readonly Convex[], reach: number): Face[] {
  const [faces, cells]: [Face[], number[]] = [[], []];
  convexes.forEach((convex, piece) => {
    if (!convex.isPolyhedron) return;
    const start = cells.length / 3;
    for (const value of convex.points) cells.push(Math.round(value / (SAME_PLACE * reach)) + 0);
    convex.topology().faces.forEach((ring) => faces.push({ piece, ring, start }));
  });
  const places = firstEquals(new Int32Array(Float64Array.from(cells).buffer), 6);
  // Faces are filed by their corners in order from the least, under which the reverse of one finds it.
  const nameOf = (corners: number[]): string => {
    const least = corners.indexOf(corners.reduce((a, b) => Math.min(a, b)));
    return corners.map((_, i) => corners[(least + i) % corners.length]).join();
  };
  const byCorners = new Map<string, Face[]>();
  for (const face of faces) {
    const corners = face.ring.map((corner) => places[face.start + corner]);
    const twin = byCorners.get(nameOf(corners.slice().reverse()))?.pop();
    if (twin === undefined) getOrInsert(byCorners, nameOf(corners), () => []).push(face);
  }
  return [...byCorners.values()].flat();
}

/** Null if there are no such parts, or if more than `mostFaces` of the convex ones' faces are left. */
export function unionOf(
  { convexes, meshes, reach }: Pick<Composite, 'convexes' | 'meshes' | 'reach'>,
  locator: Locator,
  mostFaces = Infinity,
): Union | null {
  const faces = openFaces(convexes, reach);
  if (faces.length > mostFaces) return null;
  const [positions, pieces, scratch]: [number[], number[], Triangle] = [[], [], new Triangle()];
  const add = (piece: number, points: Float64Array, corners: number[]): void => {
    for (const corner of corners) positions.push(points[3 * corner], points[3 * corner + 1], points[3 * corner + 2]);
    pieces.push(piece);
  };
  for (const { piece, ring } of faces) {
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
        const isOutward = closure.isOriented
          ? isShellOutward === !locator.reversedOf(mesh.soup)?.[triangle]
          : locator.innerSides(mesh, triangle) === BEHIND;
        add(start + triangle, mesh.piece(triangle, scratch).points, isOutward ? [0, 1, 2] : [2, 1, 0]);
      }
    }
    start += mesh.count;
  }
  if (pieces.length === 0) return null;
  const indices = new Uint32Array(3 * pieces.length).map((_, i) => i);
  const closure = { isOriented: true, isMended, redundant: null, openEdges: [] };
  const soup = new Soup(Float64Array.from(positions), indices, { closure });
  soup.reversed = null;
  return { mesh: new Mesh(soup, true), pieces };
}

// A mesh with its faces moved inward. Parts that mate have insets that are clearly apart, which the float tests see
// at once, where measuring the parts themselves takes exact arithmetic at every pair of triangles.
import { Mesh } from './mesh.js';
import type { Surface } from './surface.js';

const MOST_PASSES = 24;
const TIGHT_PASSES = 32;
/** After this many passes, steps overshoot, which ends the zigzag between two faces at an acute edge. */
const PLAIN_PASSES = 2;
const OVERSHOOT = 1.5;
/** A face that has moved this share of its depth has moved enough. */
const ENOUGH = 0.99;

/** Which way and how far each vertex moves. */
export interface InsetDepths {
  /** Every face moves in by this much... */
  depth: number;
  /** ...and each triangle by this much more... */
  extra: ArrayLike<number> | null;
  /** ...but no vertex by more than this, plus twice the greatest `extra` around it. */
  limit: number;
  /** Whether to spend time on finding the shortest moves. Otherwise a face may go a quarter too deep. */
  isTight: boolean;
}

/** Writes nearly the shortest move that takes each face around a vertex to one depth, by Hildreth's dual method. */
function shortestMove({ normals, faces }: Surface, vertex: number, depth: number, out: Float64Array): void {
  const { starts, items } = faces;
  const pushes = new Array<number>(starts[vertex + 1] - starts[vertex]).fill(0);
  const move = out.subarray(3 * vertex, 3 * vertex + 3);
  for (let pass = 0; pass < TIGHT_PASSES; pass++) {
    for (let i = 0; i < pushes.length; i++) {
      const at = 3 * items[starts[vertex] + i];
      const short = depth + normals[at] * move[0] + normals[at + 1] * move[1] + normals[at + 2] * move[2];
      // A face may take back what it has pushed, but never pull.
      const step = Math.max(short, -pushes[i]);
      pushes[i] += step;
      for (let k = 0; k < 3; k++) move[k] -= step * normals[at + k];
    }
  }
}

/**
 * Makes the move in `out` a short inward one of a vertex that takes each face around it to its depth. Those are linear inequalities,
 * solved by projecting on each in turn (the relaxation method of Agmon, Motzkin and Schoenberg).
 */
function solveMove(surface: Surface, vertex: number, depths: InsetDepths, out: Float64Array): void {
  const { normals } = surface;
  const { starts, items } = surface.faces;
  const { depth, extra, limit } = depths;
  let [x, y, z, mostExtra] = [out[3 * vertex], out[3 * vertex + 1], out[3 * vertex + 2], 0];
  for (let pass = 0, isSettled = false; pass < MOST_PASSES && !isSettled; pass++) {
    isSettled = true;
    for (let i = starts[vertex]; i < starts[vertex + 1]; i++) {
      const at = 3 * items[i];
      const more = extra === null ? 0 : extra[items[i]];
      const moved = -(normals[at] * x + normals[at + 1] * y + normals[at + 2] * z);
      const hasNormal = normals[at] !== 0 || normals[at + 1] !== 0 || normals[at + 2] !== 0;
      if (moved >= ENOUGH * (depth + more) || !hasNormal) continue;
      const step = (depth + more - moved) * (pass < PLAIN_PASSES ? 1 : OVERSHOOT);
      x -= step * normals[at];
      y -= step * normals[at + 1];
      z -= step * normals[at + 2];
      mostExtra = Math.max(mostExtra, more);
      isSettled = false;
    }
  }
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length > limit + 2 * mostExtra ? (limit + 2 * mostExtra) / length : 1;
  out[3 * vertex] = scale * x;
  out[3 * vertex + 1] = scale * y;
  out[3 * vertex + 2] = scale * z;
}

/** `surface` is that of the mesh's soup, and the depths are in the soup's units. No tree is built. */
export function insetMesh({ soup, map, isSolid }: Mesh, surface: Surface, depths: InsetDepths): Mesh {
  const moves = new Float64Array(soup.positions.length);
  for (let vertex = 0; 3 * vertex < moves.length; vertex++) {
    if (depths.isTight) shortestMove(surface, vertex, depths.depth, moves);
    solveMove(surface, vertex, depths, moves);
  }
  const { indices } = soup;
  const positions = soup.positions.slice();
  for (let corner = 0; corner < indices.length; corner++) {
    const [at, from] = [3 * indices[corner], 3 * surface.vertices[corner]];
    for (let k = 0; k < 3; k++) positions[at + k] = soup.positions[at + k] + moves[from + k];
  }
  return new Mesh(soup.moved(positions, { ...soup.known }), isSolid, map);
}

// Meshes whose right answers are known some other way.
import { box, Collider, type ColliderOptions, compound, hull, mesh, type Vector } from '../../src/3d/index.js';
import { type Random, times } from './random.js';

export type Triple = number[];
export interface Soup {
  positions: number[];
  indices: number[];
}

export const triple = ({ x, y, z }: Vector) => [x, y, z];
export const plus = (p: Triple, q: Triple, factor = 1) => p.map((value, k) => value + factor * q[k]);
export const dot = (p: Triple, q: Triple) => p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
export const anyPoint = (random: Random, reach = 1) => times(3, () => random.range(-reach, reach));
export const anyRotation = (random: Random) => times(4, () => random.range(-1, 1));
export const anyPose = (random: Random, reach = 1) => ({
  position: anyPoint(random, reach),
  rotation: anyRotation(random),
});

export const loose = (positions: number[]): Soup => ({ positions, indices: times(positions.length / 3, (i) => i) });
export const surface = ({ positions, indices }: Soup, options?: ColliderOptions) =>
  new Collider(mesh(positions, indices), options);
export const solid = ({ positions, indices }: Soup, options?: ColliderOptions) =>
  new Collider(mesh(positions, indices, { solid: true }), options);
export const moved = (collider: Collider, offset: Triple, factor = 1) =>
  new Collider(collider.shape, {
    position: plus(triple(collider.position), offset, factor),
    rotation: collider.rotation,
    scale: collider.scale,
  });

/** A sheet of squares, each as two triangles, from a function of two whole numbers. */
export function sheet(columns: number, rows: number, at: (u: number, v: number) => Triple): Soup {
  const vertex = (u: number, v: number) => v * (columns + 1) + u;
  const square = (u: number, v: number) => [
    vertex(u, v),
    vertex(u + 1, v),
    vertex(u + 1, v + 1),
    vertex(u, v),
    vertex(u + 1, v + 1),
    vertex(u, v + 1),
  ];
  return {
    positions: times(rows + 1, (v) => times(columns + 1, (u) => at(u, v))).flat(2),
    indices: times(rows, (v) => times(columns, (u) => square(u, v))).flat(2),
  };
}

export function join(...soups: Soup[]): Soup {
  return soups.reduce((all, { positions, indices }) => ({
    positions: [...all.positions, ...positions],
    indices: [...all.indices, ...indices.map((index) => index + all.positions.length / 3)],
  }));
}

export const reversed = ({ positions, indices }: Soup): Soup => ({ positions, indices: indices.toReversed() });

export function torus(rings: number, sides: number, major = 2, minor = 0.5): Soup {
  return sheet(rings, sides, (ring, side) => {
    const [u, v] = [(2 * Math.PI * (ring % rings)) / rings, (2 * Math.PI * (side % sides)) / sides];
    const radius = major + minor * Math.cos(v);
    return [radius * Math.cos(u), radius * Math.sin(u), minor * Math.sin(v)];
  });
}

/** One face of a block, wound outward and cut into `cuts` by `cuts` squares. */
function face(low: Triple, high: Triple, axis: number, side: number, cuts: number): Soup {
  return sheet(cuts, cuts, (u, v) => {
    const shares = side > 0 ? [1, u / cuts, v / cuts] : [0, v / cuts, u / cuts];
    return times(3, (k) => low[k] + (high[k] - low[k]) * shares[(k + 3 - axis) % 3]);
  });
}

const SIDES = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => [axis, side]));

export const block = (low: Triple, high: Triple, cuts = 1) =>
  join(...SIDES.map(([axis, side]) => face(low, high, axis, side, cuts)));
export const cube = (cuts = 1) => block([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5], cuts);

/** Some unit cells of a small grid, as a solid mesh of their outer faces and as a compound of boxes. */
export function voxels(random: Random, size = 3, fill = 0.5) {
  const all = times(size ** 3, (i) => times(3, (k) => Math.floor(i / size ** k) % size));
  const cells = all.filter((_, i) => i === 0 || random.chance(fill));
  const filled = new Set(cells.map(String));
  const has = (point: Triple) => filled.has(String(point.map(Math.floor)));
  const faces = cells.flatMap((low) =>
    SIDES.filter(([axis, side]) => !has(low.map((value, k) => value + (k === axis ? side : 0)))).map(([axis, side]) =>
      face(low, plus(low, [1, 1, 1]), axis, side, 1),
    ),
  );
  const soup = join(...faces);
  const unit = box(1, 1, 1);
  const boxes = new Collider(compound(cells.map((low) => ({ shape: unit, position: plus(low, [0.5, 0.5, 0.5]) }))));
  return { cells, has, soup, solid: solid(soup), boxes };
}

/** Each triangle of a mesh as a convex collider, with the same world-space corners. */
export function trianglesOf(collider: Collider, { indices }: Soup): Collider[] {
  const vertices = collider.vertices();
  return times(
    indices.length / 3,
    (i) => new Collider(hull(indices.slice(3 * i, 3 * i + 3).map((index) => vertices[index]))),
  );
}

export const pairsOf = (flat: Uint32Array) => times(flat.length / 2, (i) => [flat[2 * i], flat[2 * i + 1]]);

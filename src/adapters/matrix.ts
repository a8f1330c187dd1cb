// The 4 by 4 matrices of glTF and three.js, and the collider poses that they stand for.

/** Sixteen numbers, column by column. The last row is taken to be 0, 0, 0, 1. */
export type Matrix = ArrayLike<number>;

type Triple = [number, number, number];

/** Scale, then rotation, then position. */
export interface Pose {
  position: Triple;
  rotation: [number, number, number, number];
  scale: Triple;
}

export const IDENTITY: Matrix = /* @__PURE__ */ Object.freeze([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);

/** CAD programs write a rigid motion to six decimals, which shears and stretches it by up to about this much. */
export const MATRIX_ROUNDING = 3e-6;

/** First `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const product = Array.from(IDENTITY);
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 3; row++) {
      const turned =
        outer[row] * inner[column] + outer[4 + row] * inner[column + 1] + outer[8 + row] * inner[column + 2];
      product[column + row] = column === 12 ? turned + outer[12 + row] : turned;
    }
  }
  return product;
}

/** The rotation may have any length but zero. */
export function compose(position: ArrayLike<number>, rotation: ArrayLike<number>, scale: ArrayLike<number>): Matrix {
  const [x, y, z, w] = Array.from(rotation);
  const twice = 2 / (x * x + y * y + z * z + w * w);
  const columns = [
    [1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)],
    [twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)],
    [twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)],
  ];
  return [
    ...columns.flatMap((column, axis) => [...column.map((entry) => entry * scale[axis]), 0]),
    ...Array.from(position),
    1,
  ];
}

/** Points, three numbers each, turned and stretched by a matrix but not moved by it. */
export function deform(positions: ArrayLike<number>, matrix: Matrix): Float64Array {
  const result = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const [x, y, z] = [positions[at], positions[at + 1], positions[at + 2]];
    for (let row = 0; row < 3; row++) result[at + row] = matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z;
  }
  return result;
}

const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([a, b, c]: Triple, [x, y, z]: Triple): Triple => [b * z - c * y, c * x - a * z, a * y - b * x];
const column = (matrix: Matrix, at: number): Triple => [matrix[4 * at], matrix[4 * at + 1], matrix[4 * at + 2]];

export const positionOf = (matrix: Matrix): Triple => column(matrix, 3);

/** The length of an offset after each of its axes is scaled as the matrix scales it. */
export function stretched(matrix: Matrix, offset: readonly number[]): number {
  return Math.sqrt(
    offset.reduce((sum, size, axis) => sum + size * size * dot(column(matrix, axis), column(matrix, axis)), 0),
  );
}

/** A scale of zero is the usual way to hide a node or an instance. */
export function hasVanished(matrix: Matrix): boolean {
  for (let i = 0; i < 11; i++) if (matrix[i] !== 0) return false;
  return true;
}

/** Triangles wound the other way, as they must be after a mirror to face outward again. */
export function flipped(indices: Uint32Array): Uint32Array {
  return indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]);
}

/** Negative if the matrix mirrors. */
export function determinant(matrix: Matrix): number {
  return dot(cross(column(matrix, 0), column(matrix, 1)), column(matrix, 2));
}

/** Of a matrix that does not flatten. */
export function inverse(matrix: Matrix): Matrix {
  const [a, b, c, origin] = [0, 1, 2, 3].map((at) => column(matrix, at));
  const volume = determinant(matrix);
  const rows = [cross(b, c), cross(c, a), cross(a, b)].map((row) => row.map((entry) => entry / volume) as Triple);
  return [...[0, 1, 2].flatMap((at) => [...rows.map((row) => row[at]), 0]), ...rows.map((row) => -dot(row, origin)), 1];
}

/** The unit quaternion of a rotation, taken from its largest component, where no digits cancel (Shepperd, 1978). */
function quaternionOf([a, b, c]: Triple[]): Pose['rotation'] {
  const candidates: Pose['rotation'][] = [
    [1 + a[0] - b[1] - c[2], a[1] + b[0], c[0] + a[2], b[2] - c[1]],
    [a[1] + b[0], 1 - a[0] + b[1] - c[2], b[2] + c[1], c[0] - a[2]],
    [c[0] + a[2], b[2] + c[1], 1 - a[0] - b[1] + c[2], a[1] - b[0]],
    [b[2] - c[1], c[0] - a[2], a[1] - b[0], 1 + a[0] + b[1] + c[2]],
  ];
  const best = candidates[[0, 1, 2].reduce((most, i) => (candidates[i][i] > candidates[most][most] ? i : most), 3)];
  const length = Math.sqrt(best.reduce((sum, value) => sum + value * value, 0));
  return best.map((value) => value / length) as Pose['rotation'];
}

/** The pose that a matrix stands for, or null if it shears or flattens, which no pose can. */
export function poseOf(matrix: Matrix): Pose | null {
  const columns = [0, 1, 2].map((axis) => column(matrix, axis));
  const lengths = columns.map((axis) => Math.sqrt(dot(axis, axis)));
  const signs = [determinant(matrix) < 0 ? -1 : 1, 1, 1];
  const axes = columns.map((axis, i) => axis.map((entry) => (signs[i] * entry) / lengths[i]) as Triple);
  if (!axes.every((axis, i) => Math.abs(dot(axis, axes[(i + 1) % 3])) <= MATRIX_ROUNDING)) return null;
  // An even scale keeps the fast paths of a rigid shape, so rounding must not make it uneven.
  const middle = lengths.toSorted((a, b) => a - b)[1];
  const isEven = lengths.every((length) => Math.abs(length - middle) <= MATRIX_ROUNDING * middle);
  const even = Math.abs(middle - 1) <= 8 * Number.EPSILON ? 1 : middle;
  const scale = lengths.map((length, i) => signs[i] * (isEven ? even : length)) as Triple;
  return { position: positionOf(matrix), rotation: quaternionOf(axes), scale };
}

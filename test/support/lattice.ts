// How a convex guest lies to unit voxels, with no code of the library's. Coordinates are halves, so nothing rounds.
import { times } from './random.js';

type Triple = number[];
/** Where the shadow of a guest starts on an axis. */
type Shadow = { axis: Triple; low: number };

const AXES = times(3, (axis) => times(3, (k) => +(k === axis)));
const dot = (p: Triple, q: Triple) => p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
const cross = (p: Triple, q: Triple) =>
  times(3, (k) => p[(k + 1) % 3] * q[(k + 2) % 3] - p[(k + 2) % 3] * q[(k + 1) % 3]);
const grid = (size: number, at: (step: number) => number) =>
  times(size ** 3, (i) => times(3, (k) => at(Math.floor(i / size ** k) % size)));
const PUSHES = grid(13, (step) => step - 6);

/** On every axis that could part the guest from an upright box, in both directions. */
function shadowsOf(corners: Triple[]): Shadow[] {
  const spans = corners.flatMap((p, i) => corners.slice(0, i).map((q) => p.map((value, k) => value - q[k])));
  const edges = [...AXES, ...spans];
  const axes = edges.flatMap((u) => edges.map((v) => cross(u, v))).filter((axis) => axis.some(Boolean));
  const distinct = [...new Map(axes.map((axis) => [String(axis), axis])).values()];
  return distinct.map((axis) => ({ axis, low: Math.min(...corners.map((corner) => dot(axis, corner))) }));
}

/** How far the guest is beyond a box along an axis. */
const gapOf = ({ axis, low }: Shadow, middle: Triple, half: Triple) =>
  low - dot(axis, middle) - dot(axis.map(Math.abs), half);

/**
 * - `inside`: it enters the interior of the voxels' union.
 * - `threaded`: it does not, but at some point it passes between voxels that meet there, and no small push frees it.
 * - `touching`: wherever it meets them, some small push frees it from the voxels there.
 */
export function standing(cells: Triple[], corners: Triple[]) {
  const shadows = shadowsOf(corners);
  const filled = new Set(cells.map(String));
  const CUBE = [0.5, 0.5, 0.5];
  let found = 'separate';
  // The middle of every voxel, face, edge and corner of the lattice.
  for (const middle of grid(2 * Math.max(...cells.flat()) + 3, (step) => step / 2)) {
    const half = middle.map((value) => value % 1);
    if (shadows.some((shadow) => gapOf(shadow, middle, half) > 0)) continue;
    const around = grid(2, (step) => step / 2 - 0.25).map((side) => side.map((by, k) => Math.floor(middle[k] + by)));
    const voxels = around.filter((cell) => filled.has(String(cell)));
    if (voxels.length === 0) continue;
    const whole = half.map((value) => 1 - value);
    if (voxels.length === 8 && shadows.every((shadow) => gapOf(shadow, middle, whole) < 0)) return 'inside';
    const ways = voxels.map((cell) => {
      const centre = cell.map((value) => value + 0.5);
      return shadows.filter((shadow) => gapOf(shadow, centre, CUBE) === 0);
    });
    if (!PUSHES.some((push) => ways.every((list) => list.some(({ axis }) => dot(axis, push) > 0)))) found = 'threaded';
    else if (found === 'separate') found = 'touching';
  }
  return found;
}

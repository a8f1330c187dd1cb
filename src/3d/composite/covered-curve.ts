// How much of a round or curved piece other parts cover. It is exact along each of many parallel lines, and summed
// across them by a Fibonacci lattice rule (Zaremba, 1966).
import { OVERLAPPING } from '../../core/relation.js';
import { Ray } from '../cast/ray.js';
import { Pose } from '../math/pose.js';
import {
  advance,
  copy,
  cross,
  dot,
  length,
  negate,
  normalize,
  Scratch,
  store,
  subtract,
  type Vector,
} from '../math/vector.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import { type Convex, CURVED, type Interval, POLYTOPE } from '../shapes/convex.js';
import { type MassProperties, Moments } from '../shapes/mass-properties.js';
import type { CompositeContext } from './context.js';
import { Gauge } from './gauge.js';

/** Two Fibonacci numbers in a row: the number of lines, and the stride from each to the next. */
const LINES = 2584;
const STRIDE = 1597;
/** The ends of a chord are found to this share of the piece's size. */
const PRECISION = 1e-7;
/** Three axes that are square to each other and to no likely face, along which a chord would end abruptly. */
const SLANTED = [
  [0.81917, -0.57355, 0],
  [0.3849, 0.54973, -0.74138],
  [0.42522, 0.60732, 0.67108],
];

/** Slanted axes, in units in which a mass is as wide in every direction. They spread the lines well over a rod or a disc. */
function axesOf({ covariance: c }: MassProperties): Vector[] {
  // The Cholesky factor of the covariance, which is kept from being singular.
  const least = 1e-12 * (c[0] + c[4] + c[8]);
  const xx = Math.sqrt(c[0] + least);
  const [yx, zx] = [c[1] / xx, c[2] / xx];
  const yy = Math.sqrt(c[4] + least - yx * yx);
  const zy = (c[5] - yx * zx) / yy;
  const zz = Math.sqrt(c[8] + least - zx * zx - zy * zy);
  return SLANTED.map(([u, v, w]) => ({ x: xx * u, y: yx * u + yy * v, z: zx * u + zy * v + zz * w }));
}

/** A stretch of a line, whose places are distances from its origin. */
class Line {
  readonly origin = new Scratch();
  /** A unit vector. */
  readonly direction = new Scratch();
  length = NaN;
  private readonly point = new Scratch();
  private readonly back = new Scratch();
  private readonly gauge: Gauge;

  constructor(
    private readonly margin: number,
    private readonly context: CompositeContext,
  ) {
    this.gauge = new Gauge(context.convex);
  }

  /** Appends the intervals that lie in a part. */
  clip(part: Convex | MeshInstance, out: Interval[]): void {
    if (part instanceof MeshInstance) return this.clipByMesh(part, out);
    const [from, to] = part.kind === POLYTOPE || part.kind === CURVED ? this.approach(part) : this.solve(part);
    if (to > Math.max(from, 0) && from < this.length) out.push([Math.max(from, 0), Math.min(to, this.length)]);
  }

  private solve(convex: Convex): Interval {
    const { chord } = this.context.cast;
    copy(chord.origin, this.origin);
    copy(chord.direction, this.direction);
    chord.slack = 0;
    return chord.through(convex) ? [chord.enter, chord.leave] : [0, 0];
  }

  private approach(convex: Convex): Interval {
    const { gauge, direction, length, margin } = this;
    const from = gauge.entry(convex, this.origin, direction, margin);
    return [
      from,
      from < length ? length - gauge.entry(convex, this.at(length), negate(this.back, direction), margin) : 0,
    ];
  }

  private at(place: number): Vector {
    return advance(copy(this.point, this.origin), this.direction, place);
  }

  private clipByMesh(mesh: MeshInstance, out: Interval[]): void {
    const { rays, locator } = this.context.mesh;
    const [ray, middle] = [new Ray(), new Float64Array(3)];
    copy(ray.direction, this.direction);
    for (let from = 0, to; from < this.length; from = to + this.margin + mesh.error) {
      copy(ray.origin, this.at(from));
      ray.distance = this.length - from;
      to = rays.cast(mesh, ray) < 0 ? this.length : from + ray.distance;
      store(middle, 0, this.at((from + to) / 2));
      if (locator.locate(mesh, middle, 0) === OVERLAPPING) out.push([from, to]);
    }
  }
}

/** Terms that take from a piece's mass what other parts cover of it. Their volumes may be negative. */
export function coveredCurve(
  piece: Convex,
  mass: MassProperties,
  covers: readonly (Convex | Mesh)[],
  context: CompositeContext,
): MassProperties[] {
  const axes = axesOf(mass);
  const unitVolume = dot(cross(new Scratch(), axes[0], axes[1]), axes[2]);
  const duals = axes.map((_, k) =>
    advance({ x: 0, y: 0, z: 0 }, cross(new Scratch(), axes[(k + 1) % 3], axes[(k + 2) % 3]), 1 / unitVolume),
  );
  const [[left, right], [bottom, top], [near, far]] = duals.map((dual) =>
    piece.extentAlong(dual, piece.radius * length(dual)),
  );
  const crossSection = (Math.abs(unitVolume) * (right - left) * (top - bottom)) / (length(axes[2]) * LINES);
  const parts = covers.map((cover) => (cover instanceof Mesh ? new MeshInstance().set(cover, new Pose()) : cover));
  const line = new Line(PRECISION * Math.min(piece.halfWidth, piece.halfHeight, piece.halfDepth), context);
  const { origin, direction } = line;
  const [whole, covered, ends] = [new Moments(), new Moments(), [new Scratch(), new Scratch()]];
  const add = (sum: Moments, from: number, to: number): void => {
    advance(subtract(ends[0], origin, mass), direction, from);
    advance(copy(ends[1], ends[0]), direction, to - from);
    sum.addSimplex(crossSection * (to - from), ends);
  };
  normalize(copy(direction, axes[2]));
  for (let i = 0; i < LINES; i++) {
    origin.x = origin.y = origin.z = 0;
    advance(origin, axes[0], left + ((i + 0.5) / LINES) * (right - left));
    advance(origin, axes[1], bottom + ((((i * STRIDE) % LINES) + 0.5) / LINES) * (top - bottom));
    advance(origin, axes[2], near);
    line.length = (far - near) * length(axes[2]);
    const intervals: Interval[] = [];
    line.clip(piece, intervals);
    const own = intervals.pop();
    if (own === undefined) continue;
    // From here on the line is the piece's own chord.
    advance(origin, direction, own[0]);
    line.length = own[1] - own[0];
    add(whole, 0, line.length);
    for (const part of parts) line.clip(part, intervals);
    let reached = 0;
    for (const [from, to] of intervals.sort((a, b) => a[0] - b[0])) {
      if (to > reached) add(covered, Math.max(from, reached), to);
      reached = Math.max(reached, to);
    }
  }
  // What the lines miss of the whole piece is shared out, so that one which is wholly covered leaves nothing.
  const share = covered.measure / whole.measure || 0;
  return [
    covered.massProperties(mass, -covered.measure),
    whole.massProperties(mass, share * whole.measure),
    { ...mass, volume: -share * mass.volume },
  ];
}

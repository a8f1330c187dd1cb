// The face, edge or corner of a convex core that looks along a contact's normal.
import { withRoom } from '../../core/lists.js';
import { convexHull } from '../../core/planar.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { MOST_FLAT_POINTS } from '../shapes/curve.js';
import { unitNormal } from '../shapes/normal.js';
import type { Topology } from '../shapes/topology.js';
import { copy, cross, dot, load, negate, perpendicular, Scratch, store, type Vector } from '../math/vector.js';

/** A face whose normal makes a smaller cosine than this with the contact's is met along its edge. */
const LEAST_FACING = 0.1;
const COUNTING = [0, 1, 2, 3, 4, 5, 6, 7];

/** Contacts are worked out across the normal, as x and y, and along it, as z, from the position of `a`. */
export class ContactFrame {
  readonly origin = new Scratch();
  readonly east = new Scratch();
  readonly north = new Scratch();
  readonly up = new Scratch();
  tolerance = NaN;
}

const patches = /* @__PURE__ */ new WeakMap<Topology, (readonly number[])[]>();

function intoFrame(direction: Vector, frame: ContactFrame): Vector {
  const x = dot(direction, frame.east);
  const y = dot(direction, frame.north);
  direction.z = dot(direction, frame.up);
  direction.x = x;
  direction.y = y;
  return direction;
}

/** A face with those that only rounding has split from it, as it does to the sides of a box that was saved turned. */
function joinPatch({ points, outerRadius }: Convex, { faces, normals }: Topology, face: number): readonly number[] {
  const normal = load(new Scratch(), normals, 3 * face);
  const vector = new Scratch();
  const east = perpendicular(new Scratch(), normal);
  const north = cross(new Scratch(), normal, east);
  const along = (axis: Vector, corner: number): number => dot(axis, load(vector, points, 3 * corner));
  const level = along(normal, faces[face][0]) - SUPPORT_TOLERANCE * outerRadius;
  const corners = Array.from({ length: points.length / 3 }, (_, i) => i);
  const near = corners.filter((corner) => along(normal, corner) >= level);
  if (near.length <= faces[face].length || near.length === corners.length) return faces[face];
  const ring = convexHull(Float64Array.from(near.flatMap((corner) => [along(east, corner), along(north, corner)])));
  return ring.map((at) => near[at / 2]);
}

function patchOf(convex: Convex, face: number): readonly number[] {
  const topology = convex.topology();
  let known = patches.get(topology);
  if (known === undefined) patches.set(topology, (known = []));
  return (known[face] ??= joinPatch(convex, topology, face));
}

/** Of the faces at the farthest corner, the one that looks most along `looking`; first of all, one with a level edge. */
function bestFace(convex: Convex, looking: Vector, frame: ContactFrame, vector: Vector): number {
  const { faces, normals, fans } = convex.topology();
  const { points } = convex;
  const corner = convex.farthestCorner(looking) / 3;
  const level = dot(looking, load(vector, points, 3 * corner)) - frame.tolerance;
  const fan = fans[corner];
  let best = -1;
  let greatest = -Infinity;
  for (let i = 0; i < fan.length; i++) {
    const ring = faces[fan[i]];
    const at = ring.indexOf(corner);
    const after = dot(looking, load(vector, points, 3 * ring[(at + 1) % ring.length]));
    const before = dot(looking, load(vector, points, 3 * ring[(at || ring.length) - 1]));
    const score = dot(looking, load(vector, normals, 3 * fan[i])) + (Math.max(before, after) >= level ? 2 : 0);
    if (score <= greatest) continue;
    greatest = score;
    best = fan[i];
  }
  return best;
}

export class Feature {
  count = 0;
  /** A ring in `frame`. Each point is x, y, z and its corner's number. */
  points: Float64Array = new Float64Array(32);
  /** The unit normal in `frame` of a ring of three or more, on the side from which that is anticlockwise. */
  readonly normal = new Scratch();
  private readonly looking = new Scratch();
  private readonly vector = new Scratch();
  private readonly flat = new Float64Array(3 * MOST_FLAT_POINTS);

  constructor(private readonly frame: ContactFrame) {}

  /** Takes what looks up the frame if `way` is 1, and down it if -1. */
  take(convex: Convex, pose: Pose, way: number): void {
    const { frame, looking, flat } = this;
    pose.unrotate(way > 0 ? copy(looking, frame.up) : negate(looking, frame.up));
    const face = convex.curve === null && convex.count > 3 ? bestFace(convex, looking, frame, this.vector) : -1;
    if (face >= 0) {
      const ring = patchOf(convex, face);
      this.place(convex.points, ring, ring.length, pose);
    } else if (convex.curve === null && convex.count <= 3) this.place(convex.points, COUNTING, convex.count, pose);
    else {
      const count = convex.curve?.flat?.(looking, flat) ?? 0;
      if (count === 0) {
        convex.farthest(looking);
        store(flat, 0, looking);
      }
      this.place(flat, COUNTING, count || 1, pose);
    }
    if (this.count < 3) return;
    const second = 4 * Math.floor(this.count / 3);
    const hasArea = unitNormal(this.normal, this.points, 0, second, 0, 4 * Math.floor((2 * this.count) / 3));
    if (!hasArea || Math.abs(this.normal.z) < LEAST_FACING) this.keepTopEdge(way);
  }

  private place(local: Float64Array, corners: readonly number[], count: number, pose: Pose): void {
    const { frame, vector } = this;
    if (4 * count > this.points.length) this.points = withRoom(this.points, 4 * count);
    this.count = count;
    for (let i = 0; i < count; i++) {
      pose.rotate(load(vector, local, 3 * corners[i]));
      vector.x += pose.x - frame.origin.x;
      vector.y += pose.y - frame.origin.y;
      vector.z += pose.z - frame.origin.z;
      store(this.points, 4 * i, intoFrame(vector, frame));
      this.points[4 * i + 3] = corners[i];
    }
  }

  private keepTopEdge(way: number): void {
    const { points } = this;
    const end = 4 * this.count;
    let top = 0;
    for (let at = 4; at < end; at += 4) if (way * (points[at + 2] - points[top + 2]) > 0) top = at;
    const after = (top + 4) % end;
    const before = (top || end) - 4;
    const other = way * (points[after + 2] - points[before + 2]) >= 0 ? after : before;
    points.copyWithin(0, Math.min(top, other), Math.min(top, other) + 4);
    points.copyWithin(4, Math.max(top, other), Math.max(top, other) + 4);
    this.count = 2;
  }
}

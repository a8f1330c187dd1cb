// A line through a box, a sphere, a capsule or a polyhedron, in closed form.
import { BOX, type Convex } from '../shapes/convex.js';
import { cross, dot, load, negate, normalize, Scratch, store, subtract } from '../math/vector.js';

/** A face's plane is off its corners by less than this share of the shape's reach. */
const PLANE_ERROR = 1e-11;

/** Where a line enters and leaves a convex piece. */
export class Chord {
  // The question, in the shape's frame: a point of the line, its unit direction, and how near counts as on it.
  readonly origin = new Scratch();
  readonly direction = new Scratch();
  slack = NaN;
  /** How far along the line it enters and leaves, and the outward normal where it enters. */
  enter = NaN;
  leave = NaN;
  readonly normal = new Scratch();
  private readonly offset = new Scratch();
  private readonly axis = new Scratch();
  private readonly sideways = new Scratch();
  /** The line's origin and direction, for code that goes axis by axis. */
  private readonly line = new Float64Array(6);

  /** False if the line misses. */
  through(convex: Convex): boolean {
    if (convex.kind === BOX) return this.throughBox(convex.points);
    this.enter = Infinity;
    this.leave = -Infinity;
    if (convex.count === 2) this.throughTube(convex);
    for (let at = 0; at < convex.points.length; at += 3) this.throughSphere(convex, at);
    return this.enter <= this.leave;
  }

  /**
   * Clips the ray by each face's plane (Haines, 1991), and sets `enter` and `normal` for a hit. Null if it grazes or starts
   * inside: planes that are moved by the slack meet far beyond a sharp edge, so they cannot settle that.
   */
  intoPolyhedron(convex: Convex): boolean | null {
    const { origin, direction } = this;
    const { points } = convex;
    const { faces, normals } = convex.topology();
    const slack = this.slack + PLANE_ERROR * convex.reach;
    // The stretch of the ray within the planes as moved outward, and within them as moved inward.
    let earliest = 0;
    let latest = Infinity;
    let sureEnter = 0;
    let sureLeave = Infinity;
    this.enter = 0;
    for (let face = 0; face < faces.length; face++) {
      const x = normals[3 * face];
      const y = normals[3 * face + 1];
      const z = normals[3 * face + 2];
      const at = 3 * faces[face][0];
      const depth = x * (points[at] - origin.x) + y * (points[at + 1] - origin.y) + z * (points[at + 2] - origin.z);
      // Adding 0 turns -0 into 0, so that a plane which the ray runs along bounds it always or never.
      const rate = x * direction.x + y * direction.y + z * direction.z + 0;
      const outer = (depth + slack) / rate;
      const inner = (depth - slack) / rate;
      if (rate >= 0) {
        if (outer < latest) latest = outer;
        if (inner < sureLeave) sureLeave = inner;
      } else {
        if (outer > earliest) earliest = outer;
        if (inner > sureEnter) sureEnter = inner;
        if (depth < this.enter * rate) {
          this.enter = depth / rate;
          load(this.normal, normals, 3 * face);
        }
      }
      if (earliest > latest) return false;
    }
    return earliest > 0 && sureEnter < sureLeave ? true : null;
  }

  private throughBox(points: Float64Array): boolean {
    const { slack, normal, line } = this;
    store(line, 0, this.origin);
    store(line, 3, this.direction);
    // The box grown by the slack says whether it is a hit, and the box itself says where.
    let earliest = -Infinity;
    let latest = Infinity;
    let enter = -Infinity;
    let leave = Infinity;
    let face = 0;
    for (let i = 0; i < 3; i++) {
      const low = Math.min(points[i], points[21 + i]) - line[i];
      const high = Math.max(points[i], points[21 + i]) - line[i];
      const rate = line[3 + i];
      if (rate === 0) {
        if (low > slack || high < -slack) return false;
        continue;
      }
      const from = (rate > 0 ? low : high) / rate;
      const to = (rate > 0 ? high : low) / rate;
      const play = slack / Math.abs(rate);
      leave = Math.min(leave, to);
      latest = Math.min(latest, to + play);
      // A face that the line all but runs along is not where it enters.
      if (from - play <= earliest) continue;
      earliest = from - play;
      enter = from;
      face = i;
    }
    this.enter = Math.min(enter, latest);
    this.leave = Math.max(leave, Math.min(enter, latest));
    const sign = line[3 + face] > 0 ? -1 : 1;
    normal.x = face === 0 ? sign : 0;
    normal.y = face === 1 ? sign : 0;
    normal.z = face === 2 ? sign : 0;
    return earliest <= latest;
  }

  private throughSphere({ points, radius }: Convex, at: number): void {
    const { direction, normal, offset } = this;
    const along = -dot(subtract(offset, this.origin, load(offset, points, at)), direction);
    offset.x += along * direction.x;
    offset.y += along * direction.y;
    offset.z += along * direction.z;
    const side = Math.sqrt(dot(offset, offset));
    if (side > radius + this.slack) return;
    const halfChord = Math.sqrt(Math.max((radius - side) * (radius + side), 0));
    this.leave = Math.max(this.leave, along + halfChord);
    if (along - halfChord >= this.enter) return;
    this.enter = along - halfChord;
    normal.x = offset.x - halfChord * direction.x;
    normal.y = offset.y - halfChord * direction.y;
    normal.z = offset.z - halfChord * direction.z;
    if (radius === 0 || !normalize(normal)) negate(normal, direction);
  }

  /** The straight part of a capsule. */
  private throughTube({ points, radius }: Convex): void {
    const { direction, normal, offset, axis, sideways } = this;
    subtract(axis, load(axis, points, 3), load(offset, points, 0));
    const length = Math.sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    subtract(offset, this.origin, offset);
    normalize(axis);
    const sine = Math.sqrt(dot(cross(sideways, axis, direction), sideways));
    if (!(sine * length > this.slack)) return;
    normalize(sideways);
    const side = dot(offset, sideways);
    if (Math.abs(side) > radius + this.slack) return;
    // Written out, since V8 stops inlining before this point and would box each result.
    const height = offset.x * axis.x + offset.y * axis.y + offset.z * axis.z;
    const climb = direction.x * axis.x + direction.y * axis.y + direction.z * axis.z;
    // Across the tube, the line runs along `axis` as it now becomes.
    cross(axis, sideways, axis);
    const nearest = -(offset.x * axis.x + offset.y * axis.y + offset.z * axis.z);
    const halfChord = Math.sqrt(Math.max((radius - side) * (radius + side), 0));
    const enter = (nearest - halfChord) / sine;
    const leave = (nearest + halfChord) / sine;
    if (Math.abs(height + leave * climb - length / 2) <= length / 2) this.leave = leave;
    if (Math.abs(height + enter * climb - length / 2) > length / 2) return;
    this.enter = enter;
    this.leave = Math.max(this.leave, enter);
    normal.x = side * sideways.x - halfChord * axis.x;
    normal.y = side * sideways.y - halfChord * axis.y;
    normal.z = side * sideways.z - halfChord * axis.z;
    if (radius === 0 || !normalize(normal)) negate(normal, axis);
  }
}

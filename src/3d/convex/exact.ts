// The exact verdict for any two shapes of points and a radius, for when floats cannot tell: GJK with exact signs.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { withRoom } from '../../core/lists.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, negate, Scratch, type Vector } from '../math/vector.js';
import { LevelTest } from './exact-level.js';
import { ExactSimplex } from './exact-simplex.js';
import { AXES, type Placed, SupportingPlane } from './exact-support.js';

export class ExactGjk {
  private readonly placed: Placed = { points: Float64Array.from(AXES), middle: 0, end: 0 };
  /** The vertices of the simplex, each as the indices of its points of A and of B. */
  private readonly pairs = new Int32Array(8);
  private readonly level = new LevelTest();
  private readonly simplex = new ExactSimplex();
  private readonly plane = new SupportingPlane();
  private readonly toward = new Scratch();
  private readonly back = new Scratch();

  private farthest(from: number, to: number, { x, y, z }: Vector): number {
    const { points } = this.placed;
    let best = from;
    for (let at = from + 3; at < to; at += 3) {
      const rise = x * (points[at] - points[best]) + y * (points[at + 1] - points[best + 1]);
      if (rise + z * (points[at + 2] - points[best + 2]) > 0) best = at;
    }
    return best;
  }

  /** Makes a vertex the one that floats take for the farthest along `toward`. */
  private guessVertex(vertex: number): void {
    const { placed, pairs, toward, back } = this;
    pairs[2 * vertex] = this.farthest(AXES.length, placed.middle, toward);
    pairs[2 * vertex + 1] = this.farthest(placed.middle, placed.end, negate(back, toward));
  }

  /**
   * Adds a vertex that leads nearer to the origin, if there is one. If there is, one differs from the first by a point.
   */
  private addImprovement(size: number): boolean {
    const { pairs, simplex, toward } = this;
    const { middle, end } = this.placed;
    negate(toward, simplex.away);
    this.guessVertex(size);
    if (this.improves(size)) return true;
    for (let at = AXES.length; at < end; at += 3) {
      pairs[2 * size] = at < middle ? at : pairs[0];
      pairs[2 * size + 1] = at < middle ? pairs[1] : at;
      if (at !== pairs[0] && at !== pairs[1] && this.improves(size)) return true;
    }
    return false;
  }

  private improves(vertex: number): boolean {
    return this.simplex.isImprovedBy(this.placed.points, this.pairs[2 * vertex], this.pairs[2 * vertex + 1]);
  }

  /**
   * Whether the nearest point lies strictly within a part of the simplex: each vertex in it is needed, and no other.
   */
  private isNearestPart(part: number, size: number): boolean {
    for (let i = 0; i < size; i++) {
      const rest = part & ~(1 << i);
      if (rest === 0) continue;
      this.simplex.load(this.placed.points, this.pairs, rest);
      if (this.improves(i) !== (rest !== part)) return false;
    }
    return true;
  }

  /** Keeps the part of the simplex that holds its nearest point, which the newest vertex is in. Returns its size. */
  private reduce(size: number): number {
    const { pairs } = this;
    const newest = 1 << (size - 1);
    let part = 2 * newest - 1;
    while (part > newest && !this.isNearestPart(part, size)) part--;
    let kept = 0;
    for (let i = 0; i < size; i++) {
      if (((part >> i) & 1) === 0) continue;
      pairs[2 * kept] = pairs[2 * i];
      pairs[2 * kept++ + 1] = pairs[2 * i + 1];
    }
    return kept;
  }

  /** `hint` is a likely normal, where the search starts. */
  verdict(a: Convex, poseA: Pose, b: Convex, poseB: Pose, hint: Vector): Verdict {
    const { placed } = this;
    placed.middle = AXES.length + a.points.length;
    placed.end = placed.middle + b.points.length;
    placed.points = withRoom(placed.points, placed.end);
    poseA.place(a.points, placed.points, AXES.length);
    poseB.place(b.points, placed.points, placed.middle);
    return this.level.verdict(placed, a, b, hint) ?? this.search(a, b, hint);
  }

  /** Each step comes strictly nearer, so it ends. */
  private search(a: Convex, b: Convex, hint: Vector): Verdict {
    const { placed, pairs, simplex, toward, plane } = this;
    copy(toward, hint);
    this.guessVertex(0);
    let size = 1;
    for (; size < 4; size = this.reduce(size + 1)) {
      if (simplex.load(placed.points, pairs, (1 << size) - 1).holdsOrigin()) break;
      if (this.addImprovement(size)) continue;
      if (!a.isRound && !b.isRound) return SEPARATE;
      const reach = simplex.compareReach(a, b);
      return reach > 0 ? OVERLAPPING : reach < 0 ? SEPARATE : TOUCHING;
    }
    if (size === 4 || a.isRound || b.isRound) return OVERLAPPING;
    if (size < 3) return plane.exists(placed, hint) ? TOUCHING : OVERLAPPING;
    // The origin is within a triangle, so no plane but the triangle's can have the whole difference on one side.
    const isSupported =
      plane.isSupportedBy(placed, pairs[1], pairs[0], pairs[3], pairs[2]) ||
      plane.isSupportedBy(placed, pairs[3], pairs[2], pairs[1], pairs[0]);
    return isSupported ? TOUCHING : OVERLAPPING;
  }
}

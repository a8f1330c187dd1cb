// Newton's method on the gap between two convex shapes, which is a convex function along a line. Stepping to each
// separating plane in turn never passes a contact, ends on a flat face at once, and converges on a round one.
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, dot, Scratch, subtract } from '../math/vector.js';
import type { ConvexContext } from '../convex/context.js';
import { estimatePenetration } from '../convex/pair.js';
import { Penetration, setError } from '../convex/penetration.js';

/** Even a tangent, which only halves the way left with each step, needs fewer. */
const MOST_STEPS = 100;
/** Cores this many times `near` apart have a better normal at the contact than the step before had. */
const CLEAR_RADIUS = 1e4;

export class Approach {
  /** The unit direction in which `b` moves relative to `a`. */
  readonly heading = new Scratch();
  /** How far it may go, and the gap that counts as contact. */
  limit = NaN;
  near = NaN;
  /** How far it went, the normal there from `a` to `b`, and how much of the heading is against that. */
  distance = NaN;
  readonly normal = new Scratch();
  closing = NaN;
  /** The two poses, with `a` at the origin, where steps are not rounded to the size of the positions. */
  readonly poseA = new Pose();
  readonly poseB = new Pose();
  /** The result of the last `measure`. The caller sets its `tolerance`. */
  readonly penetration = new Penetration();
  private readonly offset = new Scratch();

  constructor(private readonly context: ConvexContext) {}

  start(poseA: Pose, poseB: Pose): void {
    subtract(this.offset, poseB, poseA);
    this.poseA.copy(poseA);
    this.poseA.x = this.poseA.y = this.poseA.z = 0;
    this.poseB.copy(poseB);
    this.distance = 0;
  }

  /** Moves `b` to `distance`, and sets `penetration`. Without `needsDepth`, an overlap's depth may be too great. */
  measure(a: Convex, b: Convex, needsDepth: boolean): void {
    const { poseA, poseB, offset, heading, distance, penetration } = this;
    poseB.x = offset.x + distance * heading.x;
    poseB.y = offset.y + distance * heading.y;
    poseB.z = offset.z + distance * heading.z;
    setError(a, poseA, b, poseB, penetration);
    penetration.maxGap = Infinity;
    penetration.maxDepth = needsDepth ? Infinity : -Infinity;
    estimatePenetration(a, poseA, b, poseB, this.context, penetration);
  }

  /** Whether the line misses the bounding spheres, grown by the tolerance, within `limit`. */
  missesSpheres(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
    const { heading, offset, normal } = this;
    offset.x = a.centerX;
    offset.y = a.centerY;
    offset.z = a.centerZ;
    normal.x = b.centerX;
    normal.y = b.centerY;
    normal.z = b.centerZ;
    const ahead = dot(subtract(offset, poseA.toWorld(offset), poseB.toWorld(normal)), heading);
    const reach = a.outerRadius + b.outerRadius + this.penetration.tolerance;
    offset.x -= ahead * heading.x;
    offset.y -= ahead * heading.y;
    offset.z -= ahead * heading.z;
    return ahead < -reach || ahead - reach > this.limit || dot(offset, offset) > reach * reach;
  }

  /** Goes on from the last `measure` to the contact. False if they part, or the limit comes first. */
  run(a: Convex, b: Convex): boolean {
    const { heading, normal, near, penetration } = this;
    const hasClearCores = a.radius + b.radius > CLEAR_RADIUS * near;
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const gap = -penetration.depth;
      const closing = -dot(heading, penetration);
      const isThere = gap <= near;
      if (steps === 0 || !isThere || hasClearCores) {
        copy(normal, penetration);
        this.closing = closing;
      }
      if (isThere) {
        if (hasClearCores && gap > 0 && gap < CLEAR_RADIUS * near * closing) this.distance += gap / closing;
        return steps > 0 || closing > 0;
      }
      if (!(closing > 0)) return false;
      this.distance += gap / closing;
      if (!(this.distance <= this.limit)) return false;
      this.measure(a, b, false);
    }
    return true;
  }
}

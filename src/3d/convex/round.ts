// A ball against the shapes that have a closed form.
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as vectors from '../math/vector.js';
import * as pushes from './push.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const normalize = vectors.normalize;
const Scratch = vectors.Scratch;
const push = pushes.push;

const offset = /* @__PURE__ */ new Scratch();

/** Sets `offset` to the way from the centre of `a` to that of `b`, in world space. */
function joinCenters(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  offset.x = a.centerX;
  offset.y = a.centerY;
  offset.z = a.centerZ;
  const { x, y, z } = poseA.rotate(offset);
  offset.x = b.centerX;
  offset.y = b.centerY;
  offset.z = b.centerZ;
  poseB.rotate(offset);
  offset.x += poseB.x - poseA.x - x;
  offset.y += poseB.y - poseA.y - y;
  offset.z += poseB.z - poseA.z - z;
}

/** Whether the bounding spheres are farther apart than `push.error`. */
export function areSpheresApart(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
  joinCenters(a, poseA, b, poseB);
  const reach = a.outerRadius + b.outerRadius + push.error;
  return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z > reach * reach;
}

export function testBalls(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  joinCenters(a, poseA, b, poseB);
  const x = (push.x = offset.x);
  const y = (push.y = offset.y);
  const z = (push.z = offset.z);
  push.depth = a.radius + b.radius - Math.sqrt(x * x + y * y + z * z);
  if (!normalize(push)) push.x = 1;
}

export function testBoxAndBall(box: Convex, poseA: Pose, ball: Convex, poseB: Pose): void {
  joinCenters(box, poseA, ball, poseB);
  const { x, y, z } = poseA.unrotate(offset);
  const pastX = Math.abs(x) - box.halfWidth;
  const pastY = Math.abs(y) - box.halfHeight;
  const pastZ = Math.abs(z) - box.halfDepth;
  const past = Math.max(pastX, pastY, pastZ);
  if (past > 0) {
    const outX = 0.5 * (pastX + Math.abs(pastX));
    const outY = 0.5 * (pastY + Math.abs(pastY));
    const outZ = 0.5 * (pastZ + Math.abs(pastZ));
    push.depth = ball.radius - Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    push.x = outX;
    push.y = outY;
    push.z = outZ;
    normalize(push);
  } else {
    push.depth = ball.radius - past;
    push.x = +(past === pastX);
    push.y = +(past !== pastX && past === pastY);
    push.z = 1 - push.x - push.y;
  }
  push.x *= 1 - 2 * +(x < 0);
  push.y *= 1 - 2 * +(y < 0);
  push.z *= 1 - 2 * +(z < 0);
  poseA.rotate(push);
}

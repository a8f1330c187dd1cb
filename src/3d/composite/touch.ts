import type { IndexList } from '../../core/lists.js';
import { measureAlong, signedDistance } from '../convex/pair.js';
import { setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy, dot, Scratch, type Vector } from '../math/vector.js';
import { PieceAt } from './faces.js';
import { context, push } from './scratch.js';

/** Two flush outlines have thousands of touches. So many, evenly spread, vote; and so many put normals forward. */
const VOTERS = 48;
const PROPOSERS = 12;

const [proposerA, proposerB, voterA, voterB] = /* @__PURE__ */ [1, -1, 1, -1].map((sign) => new PieceAt(sign));
const best = /* @__PURE__ */ new Scratch();
const tally = /* @__PURE__ */ new (class {
  fewest = NaN;
  tolerance = NaN;
})();
let pairs: IndexList;

function strideFor(most: number): number {
  return 2 * Math.ceil(pairs.length / (2 * most));
}

/** Counts the pairs that a normal would not part, and keeps it if they are the fewest. */
function propose(normal: Vector): void {
  if (tally.fewest === 0 || (tally.fewest < Infinity && dot(normal, best) === 1)) return;
  let count = 0;
  copy(push, normal);
  for (let i = 0; i < pairs.length && count < tally.fewest; i += strideFor(VOTERS)) {
    measureAlong(voterA.load(pairs.items[i]), voterA.pose, voterB.load(pairs.items[i + 1]), voterB.pose, context, push);
    if (push.depth > tally.tolerance || voterA.leadsInward(push) || voterB.leadsInward(push)) count++;
  }
  if (count >= tally.fewest) return;
  tally.fewest = count;
  copy(best, push);
}

/** Sets the normal in `push`, for shapes whose pieces in `touching` meet, to one that belongs to no cut or inner edge. */
export function chooseTouchNormal(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, touching: IndexList): void {
  pairs = touching;
  proposerA.of(a, poseA);
  proposerB.of(b, poseB);
  voterA.of(a, poseA);
  voterB.of(b, poseB);
  setTolerance(a, poseA, b, poseB, push);
  tally.tolerance = push.tolerance;
  tally.fewest = Infinity;
  for (let i = 0; i < pairs.length && tally.fewest > 0; i += strideFor(PROPOSERS)) {
    const first = proposerA.load(pairs.items[i]);
    const second = proposerB.load(pairs.items[i + 1]);
    proposerA.eachFace(propose);
    proposerB.eachFace(propose);
    signedDistance(first, poseA, second, poseB, context, push);
    propose(push);
  }
  copy(push, best);
}

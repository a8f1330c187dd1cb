import { IndexList } from '../../core/lists.js';
import { measureAlong, signedDistance } from '../convex/pair.js';
import { Penetration, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, Scratch, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';
import { PosedPiece } from './posed-piece.js';

/** Two flush surfaces have thousands of touching pairs. So many, evenly spread, vote; and so many propose normals. */
const VOTERS = 48;
const PROPOSERS = 12;

/** Chooses the normal of two shapes that only touch: one that belongs to no internal edge. */
export class TouchNormal {
  private readonly proposers: PosedPiece[];
  private readonly voters: PosedPiece[];
  private pairs = new IndexList();
  private readonly trial = new Penetration();
  private readonly best = new Scratch();
  /** How many pairs the best normal fails to separate. */
  private fewest = NaN;

  constructor(private readonly context: CompositeContext) {
    this.proposers = [new PosedPiece(1, context), new PosedPiece(-1, context)];
    this.voters = [new PosedPiece(1, context), new PosedPiece(-1, context)];
  }

  /** `pairs` lists the pieces that touch, two by two. */
  choose(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, pairs: IndexList, out: Vector): void {
    const { trial, proposers, voters } = this;
    this.pairs = pairs;
    this.fewest = Infinity;
    voters[0].of(a, poseA);
    voters[1].of(b, poseB);
    setTolerance(a, poseA, b, poseB, trial);
    for (let i = 0; i < pairs.length && this.fewest > 0; i += this.strideFor(PROPOSERS)) {
      const first = proposers[0].of(a, poseA).load(pairs.items[i]);
      const second = proposers[1].of(b, poseB).load(pairs.items[i + 1]);
      proposers[0].eachFace(this.propose);
      proposers[1].eachFace(this.propose);
      signedDistance(first, poseA, second, poseB, this.context.convex, trial);
      this.propose(trial);
    }
    copy(out, this.best);
  }

  /** After `choose`: whether a push along the normal parts every pair, given how deep a mere touch may be. */
  partsAll(error: number): boolean {
    const { pairs, trial } = this;
    const [a, b] = this.voters;
    copy(trial, this.best);
    for (let i = 0; i < pairs.length; i += 2) {
      measureAlong(a.load(pairs.items[i]), a.pose, b.load(pairs.items[i + 1]), b.pose, this.context.convex, trial);
      if (trial.depth > error || !a.mayBeLeftBy(trial) || !b.mayBeLeftBy(trial)) return false;
    }
    return true;
  }

  private strideFor(most: number): number {
    return 2 * Math.ceil(this.pairs.length / (2 * most));
  }

  private readonly propose = (normal: Vector): void => {
    const { pairs, trial, fewest } = this;
    const a = this.voters[0];
    const b = this.voters[1];
    if (fewest === 0 || (fewest < Infinity && dot(normal, this.best) === 1)) return;
    let count = 0;
    copy(trial, normal);
    for (let i = 0; i < pairs.length && count < fewest; i += this.strideFor(VOTERS)) {
      measureAlong(a.load(pairs.items[i]), a.pose, b.load(pairs.items[i + 1]), b.pose, this.context.convex, trial);
      if (trial.depth > trial.tolerance || a.leadsInward(trial) || b.leadsInward(trial)) count++;
    }
    if (count >= fewest) return;
    this.fewest = count;
    copy(this.best, trial);
  };
}

import type { Sweep } from '../cast/sweep.js';
import { Pose } from '../math/pose.js';
import { MOVING } from '../mesh/obb-test.js';
import type { Geometry } from '../shapes/geometry.js';
import type { PiecePair } from './closest.js';
import { partOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { PieceWalk } from './walk.js';

/** A turning sweep is walked in slices, in each of which no point swings farther than this share of the smaller size. */
const SLICE_SWING = 1 / 16;
const MOST_SLICES = 256;
/** More than the pieces of any shape, so that two of their numbers make one key. */
const PIECE_SPAN = 1 << 25;

/** Casts every pair of pieces that a sweep may bring together. */
export class PieceCaster {
  /** When the current slice starts, and the poses then. Each cast moves the swept poses' own. */
  time = NaN;
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();
  private readonly walk = new PieceWalk();

  constructor(private readonly context: CompositeContext) {}

  /** Whether any pair became the sweep's hit. If so, `out` has its numbers. */
  cast(a: Geometry, b: Geometry, sweep: Sweep, out: PiecePair): boolean {
    const { walk } = this;
    const { sweptA, sweptB } = sweep;
    const swing = sweptA.angle * a.reach + sweptB.angle * b.reach;
    const size = Math.min(a.outerRadius, b.outerRadius) + Math.max(a.outerRadius, b.outerRadius) / 64;
    const slices = swing > 0 ? Math.min(Math.ceil(swing / (SLICE_SWING * size)), MOST_SLICES) : 1;
    const tried = slices > 1 ? new Set<number>() : null;
    let isHit = false;
    for (let i = 0; i < slices && i <= sweep.time * slices; i++) {
      this.time = i / slices;
      walk.start(a, this.poseA.copy(sweptA.advance(this)), b, this.poseB.copy(sweptB.advance(this)));
      walk.mode = MOVING;
      walk.reach = swing / slices + 2 * sweep.leastTolerance;
      sweptA.writeMotionFrom(sweptB, walk.motion);
      walk.until = Math.min(sweep.time - this.time, 1 / slices);
      while (walk.next()) {
        if (tried !== null && tried.size === tried.add(walk.a.index * PIECE_SPAN + walk.b.index).size) continue;
        if (!sweep.castPair(walk.a.piece, walk.b.piece, partOf(b, walk.b.index), this.context.cast)) continue;
        isHit = true;
        out.a = walk.a.index;
        out.b = walk.b.index;
        if (sweep.isStuck) return true;
        walk.until = Math.min(sweep.time - this.time, 1 / slices);
      }
    }
    return isHit;
  }
}

// A push that frees two shapes of which either is a composite. First the planes of the deepest pairs are cleared
// together. Unless that gives a push which none can beat, several directions race: the one that has gone least far takes
// the next step, and the first to come free wins. So the work is bounded by the length of the answer. The normals that
// they meet on the way join the race too, since the shortest way out through a side is along its normal.
import { ROUNDOFF } from '../../core/tolerances.js';
import { Ray } from '../cast/ray.js';
import { findExit } from '../cast/shape-cast.js';
import { estimatePenetration, measureAlong } from '../convex/pair.js';
import { Penetration, setError, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { copy, dot, load, negate, normalize, Scratch, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { hasThinPair, isComposite } from './composite.js';
import type { CompositeContext } from './context.js';
import { HalfSpaces, MOST_PLANES } from './half-spaces.js';
import { Containment } from './inside.js';
import { PosedPiece } from './posed-piece.js';
import { aimSkew, SKEW_COUNT } from './directions.js';
import { PieceWalk } from './walk.js';

/** The share of the promised precision by which a push may leave pieces overlapping, as it must in an exact fit. */
const FIT = 1 / 16;
/** Something thin could rest in a cut, so it must end clear of every piece by this share, and steps on by that one. */
const CLEARANCE = 1 / 128;
const STEP = 1 / 8;
/** A direction is given up after so many steps in a row that only graze pieces. */
const MOST_GRAZES = 4;
/** The axes are tried only for a push that may be more than this many times the shortest. */
const GOOD_ENOUGH = 2;
/** Walks list the most central pairs first. So many that are in the way are weighed for a first plane, a later one, and a step. */
const FIRST_BLOCKERS = 128;
const LATER_BLOCKERS = 16;
const STEP_BLOCKERS = 3;
/** The direction that clears the planes has so many steps to itself before others are entered. */
const HEAD_START = 2;
/** The normals that lanes meet are entered so many times over. Flat sides need one or two, and on a curve each gains less than the last. */
const MOST_ROUNDS = 8;
/** Unit vectors with this dot product differ only by rounding. */
const PARALLEL = 1 - 8 * ROUNDOFF;

class Lane {
  readonly direction = new Scratch();
  /** No push along it is shorter. Infinity once it is given up. */
  length = NaN;
  /** The normal of the last pair that it has passed, where they part. */
  readonly exit = new Scratch();
  grazes = 0;
}

export class PushOut {
  /** The search gives up after this many more steps. `run` leaves it at Infinity. */
  steps = Infinity;
  /** The deepest pair of pieces at the last place tried. */
  private readonly first: PosedPiece;
  private readonly second: PosedPiece;
  private readonly containment: Containment;
  private readonly walk = new PieceWalk();
  private readonly planes = new HalfSpaces();
  private readonly found = new Penetration();
  private readonly pushed = new Pose();
  private start!: Pose;
  private tolerance = NaN;
  private isThin = false;
  /** Whether every plane so far is a pair's own shortest push, to the last bit of its length. */
  private isTight = false;
  private readonly lanes: Lane[] = [];
  private laneCount = 0;
  /** The shortest push so far. */
  private readonly best = new Penetration();
  /** The deepest pair at the start, or -1. */
  private deepestA = 0;
  private deepestB = 0;
  private readonly direction = new Scratch();
  private readonly ray = new Ray();

  constructor(private readonly context: CompositeContext) {
    this.first = new PosedPiece(1, context);
    this.second = new PosedPiece(-1, context);
    this.containment = context.get(Containment);
  }

  /** Sets `out` for shapes that overlap. False if they do so by too little to aim by, or if `steps` ran out. */
  run(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out: Penetration): boolean {
    const { planes, first, second, best, pushed } = this;
    first.of(a, poseA);
    second.of(b, pushed.copy((this.start = poseB)));
    setTolerance(a, poseA, b, poseB, best);
    this.tolerance = best.tolerance;
    this.isThin = hasThinPair(a, b);
    this.isTight = !this.isThin;
    this.laneCount = 0;
    best.depth = Infinity;
    planes.clear();
    let isBlocked = this.findDeepest(FIRST_BLOCKERS);
    if (isBlocked || this.isEnclosed()) {
      // No push can be shorter than one pair's own.
      const least = isBlocked && this.isTight ? planes.planes[0].offset : 0;
      this.deepestA = isBlocked ? first.index : -1;
      this.deepestB = second.index;
      while (isBlocked && planes.add()) {
        pushed.x = poseB.x + planes.move.x;
        pushed.y = poseB.y + planes.move.y;
        pushed.z = poseB.z + planes.move.z;
        isBlocked = planes.count < MOST_PLANES && this.findDeepest(LATER_BLOCKERS);
      }
      if (planes.count === 1 && !isBlocked && this.isTight && !this.isEnclosed()) {
        copy(best, planes.planes[0].normal);
        best.depth = least;
      } else this.search(least);
    }
    this.steps = Infinity;
    if (best.depth === Infinity) return false;
    copy(out, best);
    out.depth = Math.max(best.depth, Number.MIN_VALUE);
    return true;
  }

  /** Tries the planes' move, the way to a solid's nearest face, each plane, the deepest pair's faces, and the axes. */
  private search(least: number): void {
    const { planes, first, second, direction, best, containment } = this;
    if (normalize(copy(direction, planes.move))) this.enter(direction);
    this.race(HEAD_START);
    if (best.depth <= least + this.tolerance) return;
    copy(this.pushed, this.start);
    if (this.isEnclosed()) {
      const { gap, nearest } = this.context.mesh;
      gap.squared = Infinity;
      nearest.findExposed(containment.solid, containment.point, 0, gap);
      for (let k = 0; k < 3; k++) gap.second[k] = containment.sign * (gap.second[k] - containment.point[k]);
      if (gap.squared < Infinity && normalize(load(direction, gap.second, 0))) this.enter(direction);
    }
    for (let i = 0; i < planes.count; i++) this.enter(planes.planes[i].normal);
    if (this.deepestA >= 0) {
      first.load(this.deepestA);
      second.load(this.deepestB);
      first.eachFace(this.enter);
      second.eachFace(this.enter);
    }
    const { pose } = isComposite(first.geometry) ? first : second;
    for (let i = 0; i < 6 && best.depth > GOOD_ENOUGH * least; i++) {
      direction.x = direction.y = direction.z = 0;
      direction[i < 2 ? 'x' : i < 4 ? 'y' : 'z'] = i & 1 ? -1 : 1;
      this.enter(pose.rotate(direction));
    }
    // Something thin that is sunk in a corner stays within a wall along any axis.
    for (let i = 0; i < SKEW_COUNT && this.isThin; i++) this.enter(pose.rotate(aimSkew(direction, i)));
    this.race(Infinity);
    if (best.depth < Infinity) {
      this.revive();
      return this.followExits();
    }
    // Every direction ran along cuts. The last goes on in ever longer steps.
    const lane = this.lanes[this.laneCount - 1];
    for (lane.length = 0; best.depth === Infinity && this.steps > 0;) this.step(lane, true);
  }

  /** A direction that was given up as it slid along flush faces may be free by as far as the best push goes that way. */
  private revive(): void {
    const { lanes, best } = this;
    for (let i = 0; i < this.laneCount; i++) {
      const along = best.depth * dot(best, lanes[i].direction);
      if (lanes[i].length < Infinity || along <= this.tolerance) continue;
      lanes[i].length = along;
      lanes[i].grazes = 0;
    }
    this.race(Infinity);
  }

  /** Races the normal that each lane last met, if the plane there is nearer than the best push. */
  private followExits(): void {
    const { lanes, best, tolerance } = this;
    for (let round = 0, next = 0; round < MOST_ROUNDS && next < this.laneCount; round++) {
      for (const end = this.laneCount; next < end; next++) {
        const { direction, exit, length } = lanes[next];
        const distance = length * dot(direction, exit);
        if (distance > 0 && distance < best.depth - tolerance) this.enter(exit);
      }
      this.race(Infinity);
    }
  }

  /** Adds a unit direction to the race. */
  private readonly enter = (direction: Vector): void => {
    const { lanes, first, second, found } = this;
    for (let i = 0; i < this.laneCount; i++) if (dot(direction, lanes[i].direction) >= PARALLEL) return;
    const lane = (lanes[this.laneCount++] ??= new Lane());
    copy(lane.direction, copy(lane.exit, direction));
    lane.length = lane.grazes = 0;
    if (this.deepestA < 0 || this.isThin) return;
    findExit(
      first.load(this.deepestA),
      first.pose,
      second.load(this.deepestB),
      this.start,
      lane.direction,
      this.context.cast,
      found,
    );
    lane.length = Math.max(found.depth, 0);
    if (found.depth > 0) copy(lane.exit, found);
  };

  private race(mostSteps: number): void {
    const { lanes, best, tolerance } = this;
    for (let steps = 0; steps < mostSteps && this.steps > 0 && this.laneCount > 0; steps++) {
      // Between equals, the direction that was entered first is kept.
      let lane = lanes[0];
      for (let i = 1; i < this.laneCount; i++) if (lanes[i].length < lane.length - tolerance) lane = lanes[i];
      if (!(lane.length < best.depth - tolerance)) return;
      this.step(lane, false);
    }
  }

  /** Takes a lane past something that is in the way, or makes it the best push if nothing is. */
  private step(lane: Lane, isLastResort: boolean): void {
    const { pushed, start, ray, found, tolerance, containment, context } = this;
    const { direction } = lane;
    this.steps--;
    pushed.x = start.x + lane.length * direction.x;
    pushed.y = start.y + lane.length * direction.y;
    pushed.z = start.z + lane.length * direction.z;
    let step = -1;
    for (let walk = this.startWalk(), blockers = 0; blockers < STEP_BLOCKERS && walk.next();) {
      if (!this.isInTheWay(false)) continue;
      findExit(walk.a.piece, walk.a.pose, walk.b.piece, walk.b.pose, direction, context.cast, found);
      if (found.depth > Math.max(step, 0)) copy(lane.exit, found);
      if (this.isThin || found.depth > 0) step = Math.max(step, found.depth, 0);
      if (found.depth > tolerance) blockers++;
    }
    if (step < 0 && !this.isEnclosed()) {
      copy(this.best, direction);
      this.best.depth = lane.length;
      return;
    }
    if (step < 0) {
      // Within a solid, no triangle is in the way until the point that it holds reaches one.
      load(ray.origin, containment.point, 0);
      (containment.sign > 0 ? copy : negate)(ray.direction, direction);
      ray.distance = Infinity;
      step = context.mesh.rays.cast(containment.solid, ray) < 0 ? 0 : ray.distance;
    }
    const grazes = (lane.grazes = step > STEP * tolerance ? 0 : lane.grazes + 1);
    lane.length +=
      step + (this.isThin || grazes > 0 ? STEP * tolerance * (isLastResort ? 1 + grazes * grazes * grazes : 1) : 0);
    if (grazes === MOST_GRAZES && !isLastResort) lane.length = Infinity;
  }

  private isEnclosed(): boolean {
    return this.containment.find(this.first.geometry, this.first.pose, this.second.geometry, this.pushed, true);
  }

  private startWalk(): PieceWalk {
    const { walk, first, second } = this;
    walk.start(first.geometry, first.pose, second.geometry, this.pushed);
    if (this.isThin) walk.reach = CLEARANCE * this.tolerance;
    return walk;
  }

  /** Whether the walk's pair is in the way. Leaves its penetration in `found`. */
  private isInTheWay(needsDepth: boolean): boolean {
    const { found } = this;
    const { a, b } = this.walk;
    setError(a.piece, a.pose, b.piece, b.pose, found);
    setTolerance(a.piece, a.pose, b.piece, b.pose, found);
    found.maxGap = CLEARANCE * this.tolerance;
    found.maxDepth = needsDepth ? Infinity : found.tolerance;
    estimatePenetration(a.piece, a.pose, b.piece, b.pose, this.context.convex, found);
    return found.depth > (this.isThin ? -CLEARANCE * this.tolerance : found.error + FIT * found.tolerance);
  }

  /** Whether any pair is in the way. If so, loads the deepest of the first few, and writes the next of the planes. */
  private findDeepest(mostBlockers: number): boolean {
    const { first, second, found, planes } = this;
    const plane = planes.planes[planes.count];
    let depth = -Infinity;
    for (let walk = this.startWalk(), blockers = 0; blockers < mostBlockers && walk.next();) {
      if (!this.isInTheWay(true)) continue;
      blockers++;
      if (found.depth <= depth) continue;
      ({ depth } = found);
      copy(plane.normal, found);
      first.index = walk.a.index;
      second.index = walk.b.index;
    }
    if (depth === -Infinity) return false;
    first.load(first.index);
    second.load(second.index);
    // Something that is more than half sunk in a solid is nearer to the inner side of a face.
    const face = first.leadsInward(plane.normal) ? first : second.leadsInward(plane.normal) ? second : null;
    if (face?.writeFace(plane.normal, plane.normal)) this.isTight = false;
    copy(found, plane.normal);
    measureAlong(first.convex, first.pose, second.convex, this.start, this.context.convex, found);
    plane.offset = found.depth + (this.isThin ? STEP * this.tolerance : 0);
    return true;
  }
}

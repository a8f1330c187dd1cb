// A push that frees two shapes of which either is in pieces. Several directions are tried, each as far as it takes.
import { Ray } from '../cast/ray.js';
import { findExit } from '../cast/shape-cast.js';
import { estimatePenetration, measureAlong } from '../convex/pair.js';
import { Penetration, setError, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { copy, dot, load, normalize, Scratch, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { hasThinPair, isComposite } from './composite.js';
import type { CompositeContext } from './context.js';
import { HalfSpaces, MOST_PLANES } from './half-spaces.js';
import { Containment } from './inside.js';
import { PosedPiece } from './posed-piece.js';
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

export class PushOut {
  /** The deepest pair of pieces at the last place tried. */
  private readonly first: PosedPiece;
  private readonly second: PosedPiece;
  private readonly found = new Penetration();
  private readonly inside: Containment;
  private readonly walk = new PieceWalk();
  private readonly corner = new HalfSpaces();
  private readonly pushed = new Pose();
  private start!: Pose;
  private tolerance = NaN;
  private isThin = false;
  /** Whether every wall so far is a pair's own shortest push, to the last bit of its length. */
  private isTight = false;
  /** The shortest push so far, and the length of the one being tried. */
  private readonly best = new Scratch();
  private shortest = NaN;
  private length = NaN;
  /** The deepest pair at the start, or -1; and a length that no push can beat. */
  private deepestA = 0;
  private deepestB = 0;
  private least = NaN;
  private readonly direction = new Scratch();
  private readonly deepest = new Scratch();
  private readonly ray = new Ray();
  private readonly attempt = (direction: Vector): void => this.follow(direction);

  constructor(private readonly context: CompositeContext) {
    this.first = new PosedPiece(1, context);
    this.second = new PosedPiece(-1, context);
    this.inside = context.get(Containment);
  }

  /** Sets `out` for shapes that overlap. False if they do so by too little to aim by. */
  run(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out: Penetration): boolean {
    const { corner, first, second, direction } = this;
    first.of(a, poseA);
    second.of(b, this.pushed.copy((this.start = poseB)));
    setTolerance(a, poseA, b, poseB, this.found);
    this.tolerance = this.found.tolerance;
    this.isThin = hasThinPair(a, b);
    this.shortest = Infinity;
    this.isTight = !this.isThin;
    corner.clear();
    let isBlocked = this.findDeepest();
    if (!isBlocked && !this.isEnclosed()) return false;
    this.least = isBlocked && this.isTight ? corner.planes[0].offset : 0;
    this.deepestA = isBlocked ? first.index : -1;
    this.deepestB = second.index;

    while (isBlocked && corner.add()) {
      this.length = 1;
      this.moveAlong(corner.move);
      isBlocked = corner.count < MOST_PLANES && this.findDeepest();
    }
    if (corner.count === 1 && !isBlocked && this.isTight && !this.isEnclosed()) {
      // No push can be shorter than the deepest pair's, so if that one works it is the answer.
      this.shortest = corner.planes[0].offset;
      copy(this.best, corner.planes[0].normal);
    } else if (normalize(copy(direction, corner.move))) this.follow(direction);
    if (this.shortest > this.least + this.tolerance) this.explore();
    copy(out, this.best);
    out.depth = Math.max(this.shortest, Number.MIN_VALUE);
    return true;
  }

  /** Tries the way to a solid's nearest face, the normals met on the way, the deepest pair's faces, and the axes. */
  private explore(): void {
    const { corner, first, second, direction, deepestA, deepestB, inside } = this;
    copy(this.pushed, this.start);
    if (this.isEnclosed()) {
      const { gap, nearest } = this.context.mesh;
      gap.squared = Infinity;
      nearest.find(inside.solid, inside.point, 0, gap);
      for (let k = 0; k < 3; k++) gap.second[k] = inside.sign * (gap.second[k] - inside.point[k]);
      if (normalize(load(direction, gap.second, 0))) this.follow(direction);
    }
    for (let i = 0; i < corner.count; i++) this.follow(corner.planes[i].normal);
    if (deepestA >= 0) {
      first.load(deepestA);
      second.load(deepestB);
      first.eachFace(this.attempt);
      second.eachFace(this.attempt);
    }
    if (this.shortest <= GOOD_ENOUGH * this.least) return;
    const { pose } = isComposite(first.geometry) ? first : second;
    for (let i = 0; i < 6 || this.shortest === Infinity; i++) {
      // Past the axes come slanting directions, for something thin that lies along cuts whichever axis it follows.
      const slant = i < 6 ? 0 : 1 / i;
      const sign = i & 1 ? -1 : 1;
      direction.x = i % 6 < 2 ? sign : slant;
      direction.y = (i % 6) >> 1 === 1 ? sign : slant * slant;
      direction.z = i % 6 > 3 ? sign : -slant / 3;
      normalize(direction);
      this.follow(pose.rotate(direction), i > 12);
    }
    // Something thin that is sunk in a corner stays within a wall along any axis. A true diagonal would follow the cut.
    for (let i = 0; i < 8 && this.isThin; i++) {
      direction.x = i & 1 ? -1 : 1;
      direction.y = i & 2 ? -0.9 : 0.9;
      direction.z = i & 4 ? -0.8 : 0.8;
      normalize(direction);
      this.follow(pose.rotate(direction));
    }
  }

  private moveAlong({ x, y, z }: Vector): void {
    const { pushed, start, length } = this;
    pushed.x = start.x + length * x;
    pushed.y = start.y + length * y;
    pushed.z = start.z + length * z;
  }

  private isEnclosed(): boolean {
    return this.inside.find(this.first.geometry, this.first.pose, this.second.geometry, this.pushed, true);
  }

  private startWalk(): PieceWalk {
    const { walk, first, second } = this;
    walk.start(first.geometry, first.pose, second.geometry, this.pushed);
    if (this.isThin) walk.reach = CLEARANCE * this.tolerance;
    return walk;
  }

  /** Whether the walk's pair is in the way. Leaves its separation in `found`. */
  private isInTheWay(needsDepth: boolean): boolean {
    const { a, b } = this.walk;
    setError(a.piece, a.pose, b.piece, b.pose, this.found);
    setTolerance(a.piece, a.pose, b.piece, b.pose, this.found);
    this.found.maxGap = CLEARANCE * this.tolerance;
    this.found.maxDepth = needsDepth ? Infinity : this.found.tolerance;
    estimatePenetration(a.piece, a.pose, b.piece, b.pose, this.context.convex, this.found);
    return (
      this.found.depth > (this.isThin ? -CLEARANCE * this.tolerance : this.found.error + FIT * this.found.tolerance)
    );
  }

  /** Whether any pair is in the way. If so, loads the deepest, and writes its plane as the corner's next wall. */
  private findDeepest(): boolean {
    const { first, second, deepest, corner } = this;
    let depth = -Infinity;
    for (const walk = this.startWalk(); walk.next();) {
      if (!this.isInTheWay(true) || this.found.depth <= depth) continue;
      ({ depth } = this.found);
      copy(deepest, this.found);
      first.index = walk.a.index;
      second.index = walk.b.index;
    }
    if (depth === -Infinity) return false;
    first.load(first.index);
    second.load(second.index);
    // Something that is more than half sunk in a solid is nearer to the inner side of a face.
    const face = first.leadsInward(deepest) ? first : second.leadsInward(deepest) ? second : null;
    if (face?.writeFace(deepest, deepest)) this.isTight = false;
    const wall = corner.planes[corner.count];
    copy(wall.normal, copy(this.found, deepest));
    measureAlong(first.convex, first.pose, second.convex, this.start, this.context.convex, this.found);
    wall.offset = this.found.depth + (this.isThin ? STEP * this.tolerance : 0);
    return true;
  }

  /** Goes along a unit direction to the first place that is free, and keeps that push if it is the shortest. */
  private follow(direction: Vector, isLastResort = false): void {
    if (this.shortest < Infinity && dot(direction, this.best) === 1) return;
    const { ray, tolerance, first, second, inside } = this;
    this.length = 0;
    if (this.deepestA >= 0 && !this.isThin) {
      findExit(
        first.load(this.deepestA),
        first.pose,
        second.load(this.deepestB),
        this.start,
        direction,
        this.context.cast,
        this.found,
      );
      this.length = Math.max(this.found.depth, 0);
    }
    for (let grazes = 0; this.length < this.shortest - tolerance && (grazes < MOST_GRAZES || isLastResort);) {
      this.moveAlong(direction);
      let step = -1;
      for (const walk = this.startWalk(); this.length + step < this.shortest && walk.next();) {
        if (!this.isInTheWay(false)) continue;
        findExit(walk.a.piece, walk.a.pose, walk.b.piece, walk.b.pose, direction, this.context.cast, this.found);
        if (this.isThin || this.found.depth > 0) step = Math.max(step, this.found.depth, 0);
      }
      if (step < 0 && !this.isEnclosed()) {
        this.shortest = this.length;
        copy(this.best, direction);
        return;
      }
      if (step < 0) {
        // Within a solid, no triangle is in the way until the sample point reaches one.
        load(ray.origin, inside.point, 0);
        ray.direction.x = inside.sign * direction.x;
        ray.direction.y = inside.sign * direction.y;
        ray.direction.z = inside.sign * direction.z;
        ray.distance = Infinity;
        step = this.context.mesh.rays.cast(inside.solid, ray) < 0 ? 0 : ray.distance;
      }
      grazes = step > STEP * tolerance ? 0 : grazes + 1;
      this.length +=
        step + (this.isThin || grazes > 0 ? STEP * tolerance * (isLastResort ? 1 + grazes * grazes : 1) : 0);
    }
  }
}

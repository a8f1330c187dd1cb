import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import { copy, dot, negate, normalize, Scratch } from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { leafEnd, leafLink, leafStart } from '../mesh/bvh.js';
import { BvhInstance } from '../mesh/bvh-instance.js';
import type { Mesh } from '../mesh/mesh.js';
import { MEETING, MOVING } from '../mesh/obb-test.js';
import { ObbWalk } from '../mesh/obb-walk.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { isComposite, pieceOf } from './composite.js';
import { TriangleSieve } from './sieve.js';

/** A convex shape that is at most this many times as long as it is thick fits an AABB well enough to be cast as one. */
const SQUAT = 4;

function isSquat({ halfWidth, halfHeight, halfDepth }: Geometry): boolean {
  return Math.max(halfWidth, halfHeight, halfDepth) <= SQUAT * Math.min(halfWidth, halfHeight, halfDepth);
}

/** One shape of a walk, and where the walk has got to in it. */
class Side {
  readonly instance = new BvhInstance();
  geometry: Geometry = DOT;
  pose = new Pose();
  group = 0;
  /** The group if it is a mesh, and the number of its first piece. */
  mesh: Mesh | null = null;
  offset = 0;
  leaf = 0;
  slot = 0;
  index = -1;
  piece = DOT;
  private readonly scratch = new Triangle();

  /** Goes to the first group, or the next. False if there is none. */
  enter(group: number): boolean {
    const { geometry, instance, pose } = this;
    this.group = group;
    if (!isComposite(geometry)) {
      if (group === 0) instance.placeConvex(geometry as Convex, pose);
      this.offset = 0;
      this.mesh = null;
      return group === 0;
    }
    const { groups, meshes } = geometry;
    if (group === groups.length) return false;
    this.offset = group === 0 ? 0 : this.offset + groups[group - 1].count;
    this.mesh = group < groups.length - meshes.length ? null : (groups[group] as Mesh);
    instance.place(groups[group], pose);
    return true;
  }

  load(): void {
    const index = this.offset + this.instance.bvh.itemAt(this.slot);
    if (index !== this.index) this.piece = pieceOf(this.geometry, (this.index = index), this.scratch);
  }
}

/** Lists the pairs of pieces of two shapes that may come within `reach`, nearer ones roughly first. It misses none. */
export class PieceWalk {
  /** Each side's `index` and `piece` are the current pair's. A triangle lasts until the next step. */
  readonly a = new Side();
  readonly b = new Side();
  /** Set these after `start`. They mean what they do in `ObbWalk`, and `reach` and `until` may be lowered on the way. */
  mode = MEETING;
  reach = NaN;
  until = NaN;
  readonly motion = new Scratch();
  /** Whether to leave out triangles against triangles, for which `TrianglePairs` is quicker. */
  skipsMeshPairs = false;
  private readonly obbs = new ObbWalk(this.a.instance, this.b.instance);
  private readonly aabbs = new AabbWalk();
  /** The side whose AABBs are being walked, or null if the OBBs of both are. */
  private host: Side | null = null;
  private readonly heading = new Scratch();
  private speed = NaN;
  private readonly sieve = new TriangleSieve();
  /** The convex piece that the sieve was set for. */
  private sieved = -1;
  private isFresh = true;

  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    this.a.geometry = a;
    this.a.pose = poseA;
    this.b.geometry = b;
    this.b.pose = poseB;
    this.a.index = this.b.index = -1;
    this.mode = MEETING;
    this.reach = 0;
    this.skipsMeshPairs = false;
    this.isFresh = true;
    return this;
  }

  next(): boolean {
    const { a, b } = this;
    while (this.step()) {
      if (a.mesh !== null && b.mesh === null && !this.passesSieve(a, a.mesh, b)) continue;
      if (b.mesh !== null && a.mesh === null && !this.passesSieve(b, b.mesh, a)) continue;
      a.load();
      b.load();
      return true;
    }
    return false;
  }

  private passesSieve(own: Side, mesh: Mesh, other: Side): boolean {
    const { sieve } = this;
    other.load();
    if (this.sieved !== other.index) {
      this.sieved = other.index;
      sieve.set(mesh, own.pose, other.piece, other.pose);
      if (this.mode !== MOVING) sieve.motion.x = sieve.motion.y = sieve.motion.z = 0;
      else other.pose.unrotate(other === this.a ? copy(sieve.motion, this.motion) : negate(sieve.motion, this.motion));
    }
    sieve.reach = this.reach + own.instance.error + other.instance.error;
    sieve.until = this.until;
    return sieve.passes(own.instance.bvh.itemAt(own.slot));
  }

  private step(): boolean {
    const { a, b } = this;
    if (this.isFresh || ++b.slot === leafEnd(b.leaf)) {
      if (this.isFresh || ++a.slot === leafEnd(a.leaf)) {
        while (this.isFresh || !this.nextLeaves()) if (!this.nextGroups()) return false;
        a.slot = leafStart(a.leaf);
      }
      b.slot = leafStart(b.leaf);
    }
    return true;
  }

  private nextLeaves(): boolean {
    const { a, b, obbs, aabbs, host } = this;
    if (host !== null) {
      aabbs.limit = this.until * this.speed;
      if (!aabbs.next()) return false;
      host.leaf = aabbs.leaf;
      return true;
    }
    obbs.reach = this.reach;
    obbs.until = this.until;
    if (!obbs.next()) return false;
    a.leaf = obbs.leafA;
    b.leaf = obbs.leafB;
    return true;
  }

  private nextGroups(): boolean {
    const { a, b, obbs, mode } = this;
    if (this.isFresh || !b.enter(b.group + 1)) {
      if (!a.enter(this.isFresh ? 0 : a.group + 1)) return false;
      b.enter(0);
    }
    this.isFresh = false;
    this.sieved = -1;
    const guest = isComposite(a.geometry) ? b : a;
    const isMixed = isComposite(a.geometry) !== isComposite(b.geometry);
    this.host =
      isMixed && (mode === MEETING || (mode === MOVING && isSquat(guest.geometry))) ? (guest === a ? b : a) : null;
    if (this.host !== null) this.startAabbs(this.host, guest);
    else if (this.skipsMeshPairs && a.mesh !== null && b.mesh !== null) obbs.stop();
    else {
      obbs.mode = mode;
      obbs.reach = this.reach;
      obbs.until = this.until;
      copy(obbs.motion, this.motion);
      obbs.start();
    }
    return true;
  }

  private startAabbs(host: Side, guest: Side): void {
    const { aabbs, heading, motion } = this;
    const convex = guest.geometry as Convex;
    guest.leaf = leafLink(0, 1);
    aabbs.reach = this.reach + guest.instance.error + (convex.curve ? SUPPORT_TOLERANCE * convex.outerRadius : 0);
    aabbs.aimShape(host.instance, convex, guest.pose);
    if (this.mode === MOVING && normalize(guest === this.a ? copy(heading, motion) : negate(heading, motion))) {
      this.speed = Math.abs(dot(heading, motion));
      aabbs.startCast(host.instance, heading);
    } else aabbs.startOverlap();
  }
}

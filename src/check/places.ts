// Overlaps with a tile layer. A push out of the whole layer says nothing of any one mistake, so each place has its own.
import { ConvexContext } from '../2d/convex/context.js';
import { collideConvex } from '../2d/convex/pair.js';
import { Penetration as PiecePenetration } from '../2d/convex/penetration.js';
import { closest, Collider, intersects, penetration, type Penetration, relate, type Vector } from '../2d/index.js';
import { boundsOf } from '../2d/shapes/aabb.js';
import { scaling } from '../2d/shapes/affine.js';
import { findPieces } from '../2d/shapes/find-pieces.js';
import { joinPieces } from '../2d/shapes/join.js';
import { Shape } from '../2d/shapes/shape.js';
import { Groups } from '../3d/mesh/weld.js';
import { searchStaticTree, StaticTree } from '../broad/static-tree.js';
import { IndexList } from '../core/lists.js';
import { groupBy } from '../core/maps.js';
import { SEPARATE } from '../core/relation.js';
import { checkLimit } from '../formats/limits.js';
import { scaled } from './dimensions.js';
import type { Measurement } from './report.js';

/** A place with more convex pieces than this is measured by its deepest pair of them. */
const MOST_PIECES = 24;

/** Least x and y, then greatest x and y. */
type Aabb = number[];

/** A convex piece of each collider, where they meet. */
interface PiecePair {
  a: number;
  b: number;
  depth: number;
}

interface Place {
  pairs: PiecePair[];
  region: Aabb;
}

function pieceAabb({ geometry, pose }: Collider, piece: number): Aabb {
  const { min, max } = boundsOf(geometry.piece(piece), pose);
  return [min.x, min.y, max.x, max.y];
}

const grown = (aabb: Aabb, margin: number): Aabb => aabb.map((side, k) => (k < 2 ? side - margin : side + margin));
const common = (p: Aabb, q: Aabb): Aabb => p.map((side, k) => (k < 2 ? Math.max(side, q[k]) : Math.min(side, q[k])));
const union = (p: Aabb, q: Aabb): Aabb => p.map((side, k) => (k < 2 ? Math.min(side, q[k]) : Math.max(side, q[k])));
const meet = (p: Aabb, q: Aabb): boolean => p[0] <= q[2] && q[0] <= p[2] && p[1] <= q[3] && q[1] <= p[3];

/** Some of a collider's convex pieces, as a collider of their own. */
function subsetOf(collider: Collider, pieces: readonly number[]): Collider {
  const { shape, geometry, position, angle } = collider;
  const map = scaling({ x: 1, y: 1 });
  const members = pieces.map((i) => ({ geometry: geometry.piece(i), map }));
  const subset = members.length === 1 ? members[0].geometry : joinPieces(members);
  return new Collider(new Shape(shape.definition, subset, { area: 0, x: 0, y: 0 }), { position, angle });
}

/** The numbers of a collider's convex pieces that may meet an AABB in world space. */
export function piecesNear({ geometry, pose }: Collider, aabb: Aabb): number[] {
  const { cos, sin } = pose;
  const [x, y] = [(aabb[0] + aabb[2]) / 2 - pose.x, (aabb[1] + aabb[3]) / 2 - pose.y];
  const [width, height] = [(aabb[2] - aabb[0]) / 2, (aabb[3] - aabb[1]) / 2];
  const [localX, localY] = [cos * x + sin * y, cos * y - sin * x];
  const halfWidth = Math.abs(cos) * width + Math.abs(sin) * height;
  const halfHeight = Math.abs(sin) * width + Math.abs(cos) * height;
  const found = new IndexList();
  findPieces(
    geometry,
    Float64Array.of(localX - halfWidth, localY - halfHeight, localX + halfWidth, localY + halfHeight),
    found,
  );
  return Array.from(found.items.subarray(0, found.length).sort());
}

class PlaceFinder {
  constructor(
    private readonly a: Collider,
    private readonly b: Collider,
    private readonly tolerance: number,
    /** AABBs this near are taken to meet, whichever way they were rounded. */
    private readonly margin: number,
  ) {}

  find(): Measurement[] {
    const { a, b, tolerance } = this;
    const meeting = this.meetingPairs();
    const deep = meeting.filter(({ depth }) => depth > tolerance);
    if (deep.length > 0 || relate(a, b) !== 'overlapping')
      return this.cluster(deep).map((place) => this.measure(place));
    // A segment that lies in a cut between two tiles is inside the layer, though it enters neither tile.
    const isInCut = meeting.every(({ depth }) => depth === 0);
    return this.cluster(meeting)
      .map((place) => this.measure(place))
      .filter(({ depth, piecewise }) => depth > tolerance || (isInCut && piecewise));
  }

  private meetingPairs(): PiecePair[] {
    const { a, b, margin } = this;
    const pairs: PiecePair[] = [];
    const [context, push] = [new ConvexContext(), new PiecePenetration()];
    const { min, max } = a.bounds;
    for (const j of piecesNear(b, grown([min.x, min.y, max.x, max.y], margin))) {
      for (const i of piecesNear(a, grown(pieceAabb(b, j), margin))) {
        if (collideConvex(a.geometry.piece(i), a.pose, b.geometry.piece(j), b.pose, context, push) === SEPARATE)
          continue;
        checkLimit('piecePairs', pairs.push({ a: i, b: j, depth: push.depth }));
      }
    }
    return pairs;
  }

  /** Pairs are at one place if a chain of their common AABBs joins them. */
  private cluster(pairs: PiecePair[]): Place[] {
    if (pairs.length === 0) return [];
    const aabbs = pairs.map(({ a, b }) => common(pieceAabb(this.a, a), pieceAabb(this.b, b)));
    const tree = new StaticTree(Float64Array.from(aabbs.flat()));
    const [groups, found, sought] = [new Groups(pairs.length), new IndexList(), new Float64Array(4)];
    for (let i = 0; i < pairs.length; i++, found.length = 0) {
      sought.set(grown(aabbs[i], this.margin));
      searchStaticTree(tree, sought, found);
      for (let k = 0; k < found.length; k++) groups.join(i, found.items[k]);
    }
    return Array.from(groupBy(pairs.keys(), (i) => groups.find(i)).values(), (members) => ({
      pairs: members.map((i) => pairs[i]),
      region: members.map((i) => aabbs[i]).reduce(union),
    }));
  }

  private measure({ pairs, region }: Place): Measurement {
    const deepest = pairs.reduce((best, pair) => (pair.depth > best.depth ? pair : best));
    const [first, second] = [subsetOf(this.a, [deepest.a]), subsetOf(this.b, [deepest.b])];
    const push = this.pushAt(pairs, region);
    const { depth, normal } = push ?? (penetration(first, second) as Penetration);
    return {
      relation: 'overlapping',
      depth,
      normal,
      point: closest(first, second).pointA,
      distance: 0,
      tolerance: this.tolerance,
      region: { min: { x: region[0], y: region[1] }, max: { x: region[2], y: region[3] } },
      ...(!push && { piecewise: true, note: 'deepest pieces' }),
    };
  }

  /**
   * The shortest push that parts the pieces at a place. A cut between tiles is no way out, so an adjoining piece that
   * the push would run into joins the place, and the push is found again. Null if that takes too many pieces.
   */
  private pushAt(pairs: PiecePair[], region: Aabb): Penetration | null {
    const [ofA, ofB] = [[...new Set(pairs.map(({ a }) => a))], [...new Set(pairs.map(({ b }) => b))]];
    while (ofA.length + ofB.length <= MOST_PIECES) {
      const [first, second] = [subsetOf(this.a, ofA), subsetOf(this.b, ofB)];
      const push = penetration(first, second);
      if (!push) return null;
      const reach = grown(region, push.depth + this.margin);

      const moreOfA = this.blockers(this.a, ofA, reach, second, scaled(push.normal, push.depth));
      const moreOfB = this.blockers(this.b, ofB, reach, first, scaled(push.normal, -push.depth));
      if (moreOfA.length + moreOfB.length === 0) return push;
      ofA.push(...moreOfA.slice(0, MOST_PIECES));
      ofB.push(...moreOfB.slice(0, MOST_PIECES));
    }
    return null;
  }

  /** The pieces within `reach` that adjoin those `taken`, and that `mover` lies in after a shift. It moves `mover`. */
  private blockers(whole: Collider, taken: number[], reach: Aabb, mover: Collider, shift: Vector): number[] {
    const adjoining = taken.flatMap((i) => {
      const around = grown(pieceAabb(whole, i), this.margin);
      const near = meet(around, reach) ? piecesNear(whole, common(around, reach)) : [];
      return near.filter((other) => !taken.includes(other) && meet(around, pieceAabb(whole, other)));
    });
    mover.setPosition(mover.position.x + shift.x, mover.position.y + shift.y);
    const met = [...new Set(adjoining)].filter((i) => intersects(subsetOf(whole, [i]), mover));
    // Together, since a thin mover may lie in a cut and enter no one piece.
    const push = met.length > 0 ? penetration(subsetOf(whole, [...taken, ...met.slice(0, MOST_PIECES)]), mover) : null;
    return push && push.depth > this.margin ? met : [];
  }
}

/** Each place at which two colliders overlap by more than `tolerance`. `rounding` is that of their coordinates. */
export function findPlaces(a: Collider, b: Collider, tolerance: number, rounding: number): Measurement[] {
  return new PlaceFinder(a, b, tolerance, rounding).find();
}

// A convex region that is cut down plane by plane.
import { advance, copy, cross, dot, load, magnitude, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Moments } from '../shapes/mass-properties.js';
import { AXES } from './directions.js';

/** A corner is on a wall if it is within this share of its coordinates. */
const ROUNDING = 1e-14;

/** The points that go at most `offset` along a unit normal, which is its x, y and z. */
export class Wall extends Scratch {
  offset = NaN;
  /** During a cut: where it has crossed one of this wall's edges, until it crosses the other. */
  crossing: Corner | null = null;
  /** The list of walls that it was last added to. */
  list: Wall[] | null = null;

  constructor(normal: Vector, offset: number, sign = 1) {
    super();
    this.x = sign * normal.x;
    this.y = sign * normal.y;
    this.z = sign * normal.z;
    this.offset = sign * offset;
  }

  heightOf(point: Vector): number {
    return dot(this, point) - this.offset;
  }

  reversed(): Wall {
    return new Wall(this, this.offset, -1);
  }
}

export class Corner extends Scratch {
  /** Over whatever it was last measured against. */
  height = NaN;
}

interface Edge {
  from: Corner;
  to: Corner;
  left: Wall;
  right: Wall;
}

export class Polytope {
  private constructor(
    readonly corners: readonly Corner[],
    readonly edges: readonly Edge[],
    readonly walls: readonly Wall[],
  ) {}

  /** A cube about the origin. */
  static cube(half: number): Polytope {
    const walls = AXES.flatMap((axis) => [new Wall(axis, -half, -1), new Wall(axis, half)]);
    const corners = Array.from({ length: 8 }, () => new Corner());
    const edges: Edge[] = [];
    corners.forEach((from, i) => {
      const wallAt = (k: number): Wall => walls[2 * k + ((i >> k) & 1)];
      (['x', 'y', 'z'] as const).forEach((axis, k) => {
        from[axis] = (i >> k) & 1 ? half : -half;
        if (from[axis] < 0)
          edges.push({ from, to: corners[i + (1 << k)], left: wallAt((k + 1) % 3), right: wallAt((k + 2) % 3) });
      });
    });
    return new Polytope(corners, edges, walls);
  }

  /** A piece with volume and flat faces, in coordinates from an origin. */
  static of(convex: Convex, origin: Vector): Polytope {
    const { faces, normals, edges } = convex.topology();
    const corners = Array.from({ length: convex.count }, () => new Corner());
    corners.forEach((corner, i) => subtract(corner, load(corner, convex.points, 3 * i), origin));
    const normal = new Scratch();
    const walls = faces.map(([first], i) => new Wall(load(normal, normals, 3 * i), dot(normal, corners[first])));
    const joined = edges.map(({ from, to, left, right }) => ({
      from: corners[from],
      to: corners[to],
      left: walls[left],
      right: walls[right],
    }));
    return new Polytope(corners, joined, walls);
  }

  /** How far it reaches beyond a wall, or with a `side` of -1 within it. */
  reach(wall: Wall, side = 1): number {
    let farthest = -Infinity;
    for (const corner of this.corners) farthest = Math.max(farthest, side * wall.heightOf(corner));
    return farthest;
  }

  /** The part that is within a wall, if there is any. */
  within(wall: Wall): Polytope | null {
    const corners: Corner[] = [];
    for (const corner of this.corners) {
      // Corners on the wall all go, whatever rounding says, so that no face is crossed more than twice.
      const height = wall.heightOf(corner);
      corner.height = height < -ROUNDING * magnitude(corner) ? height : Math.max(height, 0);
      if (corner.height < 0) corners.push(corner);
    }
    if (corners.length === this.corners.length) return this;
    if (corners.length === 0) return null;
    const [edges, walls]: [Edge[], Wall[]] = [[], [wall]];
    const keep = (side: Wall): void => {
      if (side.list !== walls) (side.list = walls).push(side);
    };
    const join = (side: Wall, corner: Corner): void => {
      if (side.crossing !== null) edges.push({ from: side.crossing, to: corner, left: side, right: wall });
      side.crossing = side.crossing === null ? corner : null;
    };
    for (const edge of this.edges) {
      const { left, right } = edge;
      const from = edge.from.height < 0 ? edge.from : edge.to;
      const to = edge.from.height < 0 ? edge.to : edge.from;
      if (from.height >= 0) continue;
      keep(left);
      keep(right);
      if (to.height < 0) {
        edges.push(edge);
        continue;
      }
      const corner = new Corner();
      const share = from.height / (from.height - to.height);
      corner.x = from.x + share * (to.x - from.x);
      corner.y = from.y + share * (to.y - from.y);
      corner.z = from.z + share * (to.z - from.z);
      corners.push(corner);
      edges.push({ from, to: corner, left, right });
      join(left, corner);
      join(right, corner);
    }
    return new Polytope(corners, edges, walls);
  }

  /** The wall that halves the longest side of its AABB. */
  halvingWall(): Wall {
    const [low, high] = [copy(new Scratch(), this.corners[0]), copy(new Scratch(), this.corners[0])];
    for (const { x, y, z } of this.corners) {
      low.x = Math.min(low.x, x);
      low.y = Math.min(low.y, y);
      low.z = Math.min(low.z, z);
      high.x = Math.max(high.x, x);
      high.y = Math.max(high.y, y);
      high.z = Math.max(high.z, z);
    }
    const { x, y, z } = subtract(high, high, low);
    const axis = AXES[x >= y && x >= z ? 0 : y >= z ? 1 : 2];
    return new Wall(axis, dot(axis, low) + dot(axis, high) / 2);
  }

  /** The mean of its corners. */
  middle(): Vector {
    const middle = new Scratch();
    middle.x = middle.y = middle.z = 0;
    for (const corner of this.corners) advance(middle, corner, 1 / this.corners.length);
    return middle;
  }

  /** Adds a tetrahedron for each edge of each face: from one of its own corners, and from one of the face's. */
  addMoments(sum: Moments): void {
    const anchors = new Map<Wall, Corner>();
    const [apex, u, v] = [this.corners[0], new Scratch(), new Scratch()];
    for (const { from, to, left, right } of this.edges) {
      for (const wall of [left, right]) {
        const anchor = anchors.get(wall) ?? from;
        anchors.set(wall, anchor);
        if (anchor === from || anchor === to) continue;
        cross(u, subtract(u, from, anchor), subtract(v, to, anchor));
        sum.addSimplex(Math.abs(dot(u, subtract(v, apex, anchor))) / 6, [apex, anchor, from, to]);
      }
    }
  }

  /** Its point that is nearest to the origin. */
  nearest(): Vector {
    const [best, point, way] = [new Scratch(), new Scratch(), new Scratch()];
    // If that is within a face, the face's wall is the one that the origin is farthest beyond.
    const farthest = this.walls.reduce((a, b) => (b.offset < a.offset ? b : a));
    best.x = best.y = best.z = 0;
    advance(best, farthest, Math.min(farthest.offset, 0));
    if (this.walls.every((wall) => wall === farthest || wall.heightOf(best) <= 0)) return best;
    let least = Infinity;
    for (const { from, to } of this.edges) {
      const along = -dot(from, subtract(way, to, from));
      advance(copy(point, from), way, along > 0 ? Math.min(along / dot(way, way), 1) : 0);
      if (dot(point, point) >= least) continue;
      least = dot(point, point);
      copy(best, point);
    }
    return best;
  }
}

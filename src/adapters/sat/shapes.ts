import { Moments } from '../../2d/shapes/moments.js';
import { sinCos } from '../../core/trig.js';
import { oldClass } from './old-class.js';
import { set, Vector } from './vector.js';

const rotation = { cos: NaN, sin: NaN };

/** A rectangle along the axes, from its least corner. Tests take its `toPolygon()`. */
export interface Box {
  pos: Vector;
  w: number;
  h: number;
  toPolygon(): Polygon;
}

interface Bounded {
  getAABBAsBox(): Box;
  getAABB(): Polygon;
}

/** A disc about `pos + offset`. */
export interface Circle extends Bounded {
  pos: Vector;
  r: number;
  offset: Vector;
  setOffset(offset: Vector): this;
}

/** A polygon of either winding, or a segment. Change `pos` freely, and the rest through the methods. */
export interface Polygon extends Bounded {
  pos: Vector;
  points: Vector[];
  angle: number;
  offset: Vector;
  /** `points`, moved by `offset` and then turned by `angle`. */
  calcPoints: Vector[];
  edges: Vector[];
  normals: Vector[];
  /** Keeps the caller's array. If its length is new, any point that repeats the next is removed from it. */
  setPoints(points: Vector[]): this;
  setAngle(angle: number): this;
  setOffset(offset: Vector): this;
  /** Turns `points` themselves. */
  rotate(angle: number): this;
  /** Moves `points` themselves. */
  translate(x: number, y: number): this;
  /** Relative to `pos`. */
  getCentroid(): Vector;
  /** Brings the calculated fields up to date. Undocumented in `sat`, but old code calls it. */
  _recalc(): this;
}

function getAABB(this: Bounded): Polygon {
  return this.getAABBAsBox().toPolygon();
}

export const Box = /* @__PURE__ */ oldClass<Box, [pos?: Vector, w?: number, h?: number]>(
  function Box(pos, w, h) {
    this.pos = pos || new Vector();
    this.w = w || 0;
    this.h = h || 0;
  },
  {
    toPolygon(): Polygon {
      const { pos, w, h } = this;
      const corners = [new Vector(0, 0), new Vector(w, 0), new Vector(w, h), new Vector(0, h)];
      return new Polygon(new Vector(pos.x, pos.y), corners);
    },
  },
);

export const Circle = /* @__PURE__ */ oldClass<Circle, [pos?: Vector, r?: number]>(
  function Circle(pos, r) {
    this.pos = pos || new Vector();
    this.r = r || 0;
    this.offset = new Vector();
  },
  {
    getAABB,
    getAABBAsBox() {
      const { pos, offset, r } = this;
      return new Box(new Vector(pos.x + offset.x - r, pos.y + offset.y - r), 2 * r, 2 * r);
    },
    setOffset(offset) {
      this.offset = offset;
      return this;
    },
  },
);

function dropRepeats(points: Vector[]): void {
  const [first] = points;
  let kept = 0;
  for (let i = 0; i < points.length; i++) {
    const next = i + 1 < points.length ? points[i + 1] : first;
    const isOnlyOne = kept === 0 && i + 1 === points.length;
    if (points[i].x !== next.x || points[i].y !== next.y || isOnlyOne) points[kept++] = points[i];
  }
  if (kept < points.length) points.length = kept;
}

function blanks(count: number): Vector[] {
  const vectors = new Array<Vector>(count);
  for (let i = 0; i < count; i++) vectors[i] = new Vector(0, 0);
  return vectors;
}

export const Polygon = /* @__PURE__ */ oldClass<Polygon, [pos?: Vector, points?: Vector[]]>(
  function Polygon(pos, points) {
    this.pos = pos || new Vector();
    this.angle = 0;
    this.offset = new Vector();
    this.setPoints(points || []);
  },
  {
    getAABB,
    setPoints(points) {
      // Only with a new number of points, so that a shape that collapses for a frame keeps its corners.
      if (this.calcPoints?.length !== points.length) {
        dropRepeats(points);
        this.calcPoints = blanks(points.length);
        this.edges = blanks(points.length);
        this.normals = blanks(points.length);
      }
      this.points = points;
      return this._recalc();
    },
    setAngle(angle) {
      this.angle = angle;
      return this._recalc();
    },
    setOffset(offset) {
      this.offset = offset;
      return this._recalc();
    },
    rotate(angle) {
      for (const point of this.points) Vector.prototype.rotate.call(point, angle);
      return this._recalc();
    },
    translate(x, y) {
      for (const point of this.points) set(point, point.x + x, point.y + y);
      return this._recalc();
    },
    getAABBAsBox() {
      let [left, low, right, high] = [Infinity, Infinity, -Infinity, -Infinity];
      for (const { x, y } of this.calcPoints) {
        left = Math.min(left, x);
        low = Math.min(low, y);
        right = Math.max(right, x);
        high = Math.max(high, y);
      }
      return new Box(new Vector(this.pos.x + left, this.pos.y + low), right - left, high - low);
    },
    getCentroid() {
      const { calcPoints } = this;
      if (calcPoints.length === 0) return new Vector();
      const [first, opposite] = [calcPoints[0], calcPoints[calcPoints.length >> 1]];
      const moments = new Moments({ x: (first.x + opposite.x) / 2, y: (first.y + opposite.y) / 2 });
      const { x, y } = moments.addRing(calcPoints.flatMap((point) => [point.x, point.y])).centroid();
      return new Vector(x, y);
    },
    _recalc() {
      const { points, calcPoints, edges, normals, offset, angle } = this;
      const { cos, sin } = sinCos(angle, rotation);
      const { x: offsetX, y: offsetY } = offset;
      if (points.length === 0) return this;
      // Backward from the first point, so that the end of each edge is the corner placed just before.
      let endX = cos * (points[0].x + offsetX) - sin * (points[0].y + offsetY);
      let endY = sin * (points[0].x + offsetX) + cos * (points[0].y + offsetY);
      for (let i = points.length - 1; i >= 0; i--) {
        const { x: localX, y: localY } = points[i];
        const x = cos * (localX + offsetX) - sin * (localY + offsetY);
        const y = sin * (localX + offsetX) + cos * (localY + offsetY);
        const edgeX = endX - x;
        const edgeY = endY - y;
        const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY) || 1;
        const corner = calcPoints[i];
        const edge = edges[i];
        const normal = normals[i];
        corner.x = endX = x;
        corner.y = endY = y;
        edge.x = edgeX;
        edge.y = edgeY;
        normal.x = edgeY / length;
        normal.y = -edgeX / length;
      }
      return this;
    },
  },
);

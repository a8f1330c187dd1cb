import { sinCos } from '../../core/trig.js';
import { oldClass } from './old-class.js';

const rotation = { cos: NaN, sin: NaN };

/** A point or direction. Every method that gives a vector changes this one and returns it, but for `clone`. */
export interface Vector {
  x: number;
  y: number;
  copy(other: Vector): this;
  clone(): Vector;
  /** A quarter turn, from y toward x. */
  perp(): this;
  rotate(angle: number): this;
  reverse(): this;
  /** The zero vector stays as it is. */
  normalize(): this;
  add(other: Vector): this;
  sub(other: Vector): this;
  scale(x: number, y?: number): this;
  project(other: Vector): this;
  projectN(unit: Vector): this;
  reflect(axis: Vector): this;
  reflectN(unit: Vector): this;
  dot(other: Vector): number;
  len2(): number;
  len(): number;
}

export function set(vector: Vector, x: number, y: number): Vector {
  vector.x = x;
  vector.y = y;
  return vector;
}

function along(vector: Vector, axis: Vector, amount: number): Vector {
  return set(vector, amount * axis.x, amount * axis.y);
}

function mirror(vector: Vector, axis: Vector, amount: number): Vector {
  return set(vector, 2 * amount * axis.x - vector.x, 2 * amount * axis.y - vector.y);
}

export const Vector = /* @__PURE__ */ oldClass<Vector, [x?: number, y?: number]>(
  function Vector(x, y) {
    this.x = x || 0;
    this.y = y || 0;
  },
  {
    copy(other) {
      return set(this, other.x, other.y);
    },
    clone(): Vector {
      return new Vector(this.x, this.y);
    },
    perp() {
      return set(this, this.y, -this.x);
    },
    rotate(angle) {
      const { cos, sin } = sinCos(angle, rotation);
      return set(this, cos * this.x - sin * this.y, sin * this.x + cos * this.y);
    },
    reverse() {
      return set(this, -this.x, -this.y);
    },
    normalize() {
      const length = this.len();
      return length > 0 ? set(this, this.x / length, this.y / length) : this;
    },
    add(other) {
      return set(this, this.x + other.x, this.y + other.y);
    },
    sub(other) {
      return set(this, this.x - other.x, this.y - other.y);
    },
    scale(x, y = x) {
      return set(this, this.x * x, this.y * y);
    },
    project(other) {
      return along(this, other, this.dot(other) / (other.x * other.x + other.y * other.y));
    },
    projectN(unit) {
      return along(this, unit, this.dot(unit));
    },
    reflect(axis) {
      return mirror(this, axis, this.dot(axis) / (axis.x * axis.x + axis.y * axis.y));
    },
    reflectN(unit) {
      return mirror(this, unit, this.dot(unit));
    },
    dot(other) {
      return this.x * other.x + this.y * other.y;
    },
    len2() {
      return this.dot(this);
    },
    len() {
      return Math.sqrt(this.len2());
    },
  },
);

/** The vector of code that serves both dimensions. In 2D, `z` stays 0. */
export class Vec {
  x = NaN;
  y = NaN;
  z = NaN;

  constructor() {
    this.x = this.y = this.z = 0;
  }

  /** Becomes a multiple of another. */
  set(other: Vec, factor = 1): this {
    this.x = other.x * factor;
    this.y = other.y * factor;
    this.z = other.z * factor;
    return this;
  }

  assign(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  normalize(): this {
    return this.set(this, 1 / this.length());
  }

  load(numbers: ArrayLike<number>, at: number): this {
    this.x = numbers[at];
    this.y = numbers[at + 1];
    this.z = numbers[at + 2];
    return this;
  }

  store(numbers: number[] | Float64Array, at: number): void {
    numbers[at] = this.x;
    numbers[at + 1] = this.y;
    numbers[at + 2] = this.z;
  }

  add(other: Vec, factor = 1): this {
    this.x += other.x * factor;
    this.y += other.y * factor;
    this.z += other.z * factor;
    return this;
  }

  /** Loses its part along a unit vector. */
  flatten(normal: Vec): this {
    return this.add(normal, -this.dot(normal));
  }

  cross(a: Vec, b: Vec): this {
    this.x = a.y * b.z - a.z * b.y;
    this.y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    return this;
  }

  dot(other: Vec): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** `(to - from)` dotted with this. */
  span(from: Vec, to: Vec): number {
    return this.x * (to.x - from.x) + this.y * (to.y - from.y) + this.z * (to.z - from.z);
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  equals(other: Vec): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }
}

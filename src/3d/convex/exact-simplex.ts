// Exact questions about a simplex of the difference. Its vertices are pairs of placed points, A's less B's.
import { type Arithmetic, exactSign } from '../../core/exact.js';
import { loadSpan } from '../../core/spatial.js';
import { ROUNDOFF, TINY_LENGTH } from '../../core/tolerances.js';
import { copy, cross, dot, magnitude, negate, Scratch, subtract, type Vector } from '../math/vector.js';
import { DoubleDouble } from './double-double.js';

/** The polynomials find up to three vertices in `operands`, six numbers each, then a point to try, then the radii. */
const TRIAL = 3;
const RADII = 24;
/** Their registers hold exact vectors: the first vertex, the edges from it, their cross product, and two more. */
const [FIRST, EDGE, OTHER_EDGE, NORMAL, BACK, SPARE] = [0, 3, 6, 9, 12, 15];
/** With M for the longest vertex, the direction from an edge rounds by less than this times M³; a triangle's, M². */
const DIRECTION_ERROR = 128 * ROUNDOFF;
const DOT_ERROR = 16 * ROUNDOFF;
const UNDERFLOW = TINY_LENGTH * TINY_LENGTH;

/** A polynomial in the vertices of a simplex, which `loadSimplex` has put in the registers. */
type Question = 'planeOffset' | 'trialHeight' | 'reachPast';

/** The questions about a simplex, in any one arithmetic at a time. */
class Polynomials {
  size = 0;
  private readonly registers: unknown[] = Array.from({ length: 18 }, () => 0);

  private loadVertex<T>(math: Arithmetic<T>, vertex: number, to: number, less = -1): void {
    for (let axis = 0; axis < 3; axis++) {
      const value = math.difference(6 * vertex + 3 + axis, 6 * vertex + axis);
      this.registers[to + axis] = less < 0 ? value : math.subtract(value, this.registers[less + axis] as T);
    }
  }

  private product<T>(math: Arithmetic<T>, first: number, second: number): T {
    return math.multiply(this.registers[first] as T, this.registers[second] as T);
  }

  private dot<T>(math: Arithmetic<T>, a: number, b: number): T {
    return math.add(
      math.add(this.product(math, a, b), this.product(math, a + 1, b + 1)),
      this.product(math, a + 2, b + 2),
    );
  }

  private cross<T>(math: Arithmetic<T>, to: number, a: number, b: number): number {
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      this.registers[to + axis] = math.subtract(
        this.product(math, a + next, b + last),
        this.product(math, a + last, b + next),
      );
    }
    return to;
  }

  /** Loads the first vertex and the edges. `NORMAL` is then first × edge for an edge, and the normal for a triangle. */
  loadSimplex<T>(math: Arithmetic<T>): void {
    const { size } = this;
    this.loadVertex(math, 0, FIRST);
    if (size > 1) this.loadVertex(math, 1, EDGE, FIRST);
    if (size > 2) this.loadVertex(math, 2, OTHER_EDGE, FIRST);
    if (size > 1) this.cross(math, NORMAL, size === 2 ? FIRST : EDGE, size === 2 ? EDGE : OTHER_EDGE);
  }

  planeOffset<T>(math: Arithmetic<T>): T {
    return this.dot(math, NORMAL, FIRST);
  }

  /** The trial point's height over the first vertex, away from the origin or, for a triangle, along its normal. */
  trialHeight<T>(math: Arithmetic<T>): T {
    this.loadVertex(math, TRIAL, BACK, FIRST);
    if (this.size === 2) return this.dot(math, NORMAL, this.cross(math, SPARE, BACK, EDGE));
    return this.dot(math, this.size === 1 ? FIRST : NORMAL, BACK);
  }

  /** The squared radii less the squared distance, times a positive number. */
  reachPast<T>(math: Arithmetic<T>): T {
    const radii = math.add(math.operand(RADII), math.operand(RADII + 1));
    const squared = math.multiply(radii, radii);
    if (this.size === 1) return math.subtract(squared, this.dot(math, FIRST, FIRST));
    const area = this.dot(math, NORMAL, NORMAL);
    if (this.size === 2) return math.subtract(math.multiply(squared, this.dot(math, EDGE, EDGE)), area);
    const offset = this.dot(math, NORMAL, FIRST);
    return math.subtract(math.multiply(squared, area), math.multiply(offset, offset));
  }
}

function estimateVertex(to: Vector, operands: Float64Array, vertex: number): Vector {
  to.x = operands[6 * vertex + 3] - operands[6 * vertex];
  to.y = operands[6 * vertex + 4] - operands[6 * vertex + 1];
  to.z = operands[6 * vertex + 5] - operands[6 * vertex + 2];
  return to;
}

/** A point, a line or a plane through vertices of the difference. */
export class ExactSimplex {
  size = 0;
  /** In floats, the way from the origin straight to it. */
  readonly away = new Scratch();
  private awayError = NaN;
  private longest = NaN;
  /** For a triangle: the sign of its plane's offset along its normal. */
  private side = 0;
  private readonly operands = new Float64Array(32);
  private readonly doubled = new DoubleDouble(this.operands);
  private readonly inDoubled = new Polynomials();
  /** Where the simplex's own values end in `doubled`, or 0 until a question needs them. */
  private loadedEnd = 0;
  private readonly exactly = new Polynomials();
  private question: Question = 'planeOffset';
  private readonly polynomial = <T>(math: Arithmetic<T>): T => {
    this.exactly.loadSimplex(math);
    return this.exactly[this.question](math);
  };
  private readonly first = new Scratch();
  private readonly edge = new Scratch();
  private readonly other = new Scratch();

  /** Takes the vertices whose bits are set. Each is two entries of `pairs`: the indices of its points of A and of B. */
  load(points: Float64Array, pairs: Int32Array, bits: number): this {
    const { away, operands, first, edge, other } = this;
    let size = 0;
    let longest = 0;
    for (let i = 0; i < 4; i++) {
      if (((bits >> i) & 1) === 0) continue;
      loadSpan(points, pairs[2 * i + 1], pairs[2 * i], operands, 6 * size);
      longest = Math.max(longest, magnitude(estimateVertex(first, operands, size++)));
    }
    this.size = this.inDoubled.size = this.exactly.size = size;
    this.loadedEnd = 0;
    this.longest = longest;
    this.awayError = size === 1 ? 0 : DIRECTION_ERROR * longest * longest * (size === 2 ? longest : 1) + UNDERFLOW;
    copy(away, estimateVertex(first, operands, 0));
    if (size === 1) return this;
    subtract(edge, estimateVertex(edge, operands, 1), first);
    if (size === 2) cross(away, edge, cross(away, first, edge));
    else {
      const offset = dot(cross(away, edge, subtract(other, estimateVertex(other, operands, 2), first)), first);
      const isSure = Math.abs(offset) > 2 * this.awayError * longest + UNDERFLOW;
      this.side = isSure ? (offset > 0 ? 1 : -1) : this.signOf('planeOffset');
      if (this.side < 0) negate(away, away);
    }
    return this;
  }

  /** Whether it passes through the origin. */
  holdsOrigin(): boolean {
    if (this.size === 3) return this.side === 0;
    return magnitude(this.away) <= 3 * this.awayError && this.compareReach(null, null) === 0;
  }

  /** Whether a vertex lies on the origin's side of it, so that taking it in would lead nearer. */
  isImprovedBy(points: Float64Array, onA: number, onB: number): boolean {
    if (this.size === 3 && this.side === 0) return false;
    const { operands, first, other } = this;
    loadSpan(points, onB, onA, operands, 6 * TRIAL);
    const lengths = magnitude(estimateVertex(other, operands, TRIAL)) + this.longest;
    const height = dot(this.away, subtract(other, other, first));
    const error = (this.awayError + DOT_ERROR * magnitude(this.away)) * lengths + UNDERFLOW;
    if (Math.abs(height) > error) return height < 0;
    return this.signOf('trialHeight') * (this.size === 3 ? this.side : 1) < 0;
  }

  /** The sign of two shapes' radii less its distance from the origin. */
  compareReach(a: { radius: number } | null, b: { radius: number } | null): number {
    const { operands } = this;
    operands[RADII] = a === null ? 0 : a.radius;
    operands[RADII + 1] = b === null ? 0 : b.radius;
    return this.signOf('reachPast');
  }

  /** The many corners of a flat face all ask about one simplex, so that is worked out once. */
  private signOf(question: Question): number {
    const { doubled, inDoubled } = this;
    doubled.end = this.loadedEnd;
    if (this.loadedEnd === 0) inDoubled.loadSimplex(doubled);
    this.loadedEnd = doubled.end;
    this.question = question;
    return doubled.signOf(inDoubled[question](doubled)) ?? exactSign(this.polynomial, this.operands);
  }
}

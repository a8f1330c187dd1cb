// The separating axis test in single precision, four faces at a time. It only says which faces may be the shallowest.
import { f32x4, type i32, type Lanes, local, type Floats, type Struct } from '../../../wide/kernel/dialect.js';
import type { Outline, Proxy, Shape } from './shapes.js';

/**
 * A depth is a dozen operations on unit normals and on lengths within the two radii and the way between the centres,
 * each rounding by 2^-24 of their sum. This is over twice what two such depths can differ by, as a fraction of that sum.
 */
const SCREEN_ERROR = 4e-6;
/** Below this, single precision underflows. */
const LEAST_ERROR = 1e-30;

interface Depths extends Struct {
  /** Eight for the faces of `a`, then eight for those of `b`. */
  values: Floats<16>;
}

/**
 * A bit for each face that may have the least depth: the low eight for `a`, the next for `b`. None if the pair is
 * surely apart. (x, y) leads from the centre of `a` to that of `b`.
 * @inline
 */
export function screenFaces(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, x: number, y: number, error: number): i32 {
  const { values } = local<Depths>();
  const cos = poseA.cos * poseB.cos + poseA.sin * poseB.sin;
  const sin = poseA.cos * poseB.sin - poseA.sin * poseB.cos;
  writeDepths(
    a.outline,
    b.outline,
    b.count,
    cos,
    sin,
    poseA.cos * x + poseA.sin * y,
    poseA.cos * y - poseA.sin * x,
    values,
    0,
  );
  writeDepths(
    b.outline,
    a.outline,
    a.count,
    cos,
    -sin,
    -poseB.cos * x - poseB.sin * y,
    poseB.sin * x - poseB.cos * y,
    values,
    8,
  );
  const first = f32x4.load(values, 0);
  const second = f32x4.load(values, 4);
  const third = f32x4.load(values, 8);
  const fourth = f32x4.load(values, 12);
  let least = f32x4.pmin(f32x4.pmin(first, second), f32x4.pmin(third, fourth));
  least = f32x4.pmin(least, f32x4.swap(least, 1));
  least = f32x4.pmin(least, f32x4.swap(least, 2));
  const bound = f32x4.add(
    least,
    f32x4.splat(SCREEN_ERROR * (a.outerRadius + b.outerRadius + Math.abs(x) + Math.abs(y)) + 2 * error + LEAST_ERROR),
  );
  const ofA = f32x4.atMost(first, bound) | (f32x4.atMost(second, bound) << 4);
  const ofB = f32x4.atMost(third, bound) | (f32x4.atMost(fourth, bound) << 4);
  return (ofA | (ofB << 8)) & -(f32x4.atMost(f32x4.splat(0), bound) & 1);
}

function dot(x: Lanes, y: Lanes, otherX: Lanes, otherY: Lanes): Lanes {
  return f32x4.add(f32x4.mul(x, otherX), f32x4.mul(y, otherY));
}

function cross(x: Lanes, y: Lanes, otherX: Lanes, otherY: Lanes): Lanes {
  return f32x4.sub(f32x4.mul(x, otherY), f32x4.mul(y, otherX));
}

/** How far `other` lies behind each face of `own`. It is turned by (cos, sin), with its centre at (x, y). @inline */
function writeDepths(
  own: Outline,
  other: Outline,
  count: i32,
  cos: number,
  sin: number,
  x: number,
  y: number,
  out: Floats,
  at: i32,
): void {
  const cosine = f32x4.splat(cos);
  const sine = f32x4.splat(sin);
  const lowX = dot(cosine, sine, f32x4.load(own.normalX, 0), f32x4.load(own.normalY, 0));
  const lowY = cross(cosine, sine, f32x4.load(own.normalX, 0), f32x4.load(own.normalY, 0));
  const highX = dot(cosine, sine, f32x4.load(own.normalX, 4), f32x4.load(own.normalY, 4));
  const highY = cross(cosine, sine, f32x4.load(own.normalX, 4), f32x4.load(own.normalY, 4));
  let low = f32x4.splat(Infinity);
  let high = low;
  let i = 0;
  do {
    const cornerX = f32x4.loadSplat(other.x, i);
    const cornerY = f32x4.loadSplat(other.y, i);
    low = f32x4.pmin(low, dot(lowX, lowY, cornerX, cornerY));
    high = f32x4.pmin(high, dot(highX, highY, cornerX, cornerY));
  } while (++i < count);
  const centerX = f32x4.splat(x);
  const centerY = f32x4.splat(y);
  low = f32x4.add(low, dot(centerX, centerY, f32x4.load(own.normalX, 0), f32x4.load(own.normalY, 0)));
  high = f32x4.add(high, dot(centerX, centerY, f32x4.load(own.normalX, 4), f32x4.load(own.normalY, 4)));
  f32x4.store(out, at, f32x4.sub(f32x4.load(own.offset, 0), low));
  f32x4.store(out, at + 4, f32x4.sub(f32x4.load(own.offset, 4), high));
}

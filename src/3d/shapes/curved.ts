// The shapes that are given by a support function.
import { badArgument, checkSize } from '../../core/checks.js';
import { callUser } from '../../core/context-stack.js';
import { copy, length, normalize, type Point, readPoint, Scratch, store, type Vector } from '../math/vector.js';
import { combineMass, convexMass, type MassProperties, symmetricMass } from './mass-properties.js';
import { Convex } from './convex.js';
import { type Curve, symmetryOf } from './curve.js';
import { Shape } from './shape.js';

/** The x of the eight points that stand for a rim in contacts. Each z is the x of a quarter turn earlier. */
const RIM_X = [1, Math.SQRT1_2, 0, -Math.SQRT1_2, -1, -Math.SQRT1_2, 0, Math.SQRT1_2];
/** The coarser of the two grids of directions from which the volume of a user's shape is estimated. */
const VOLUME_GRID = 16;

/** Sets `outward` to the unit direction away from the y axis that is nearest to a direction. */
function aimOutward(outward: Vector, { x, z }: Vector): void {
  outward.x = x;
  outward.y = 0;
  outward.z = z;
  if (!normalize(outward)) outward.x = 1;
}

/** A solid about the y axis, between a disc below and a disc above. */
function frustum(below: number, above: number, height: number): Curve {
  const outward = new Scratch();
  const onRim = (to: Vector, isAbove: boolean): Vector => {
    to.x = (isAbove ? above : below) * outward.x;
    to.y = isAbove ? height / 2 : -height / 2;
    to.z = (isAbove ? above : below) * outward.z;
    return to;
  };
  const point = new Scratch();
  const slant = Math.sqrt(height * height + (below - above) * (below - above));
  return {
    symmetry: 2,
    frustum: { ends: Float64Array.of(0, -height / 2, 0, 0, height / 2, 0), radii: [below, above] },
    farthest(vector) {
      aimOutward(outward, vector);
      onRim(vector, vector.y * height > (below - above) * (vector.x * outward.x + vector.z * outward.z));
    },
    heightOver({ x, y, z }, normal) {
      const fromAxis = Math.sqrt(x * x + z * z);
      const overSide = ((fromAxis - below) * height + (y + height / 2) * (below - above)) / slant;
      const overEnd = Math.abs(y) - height / 2;
      const isSide = overSide > overEnd;
      const outward = isSide ? height / slant : 0;
      normal.x = fromAxis > 0 ? (outward * x) / fromAxis : outward;
      normal.y = isSide ? (below - above) / slant : y < 0 ? -1 : 1;
      normal.z = fromAxis > 0 ? (outward * z) / fromAxis : 0;
      return isSide ? overSide : overEnd;
    },
    flat(direction, to) {
      aimOutward(outward, direction);
      const alongSide = height * (direction.x * outward.x + direction.z * outward.z) + (below - above) * direction.y;
      const isAbove = direction.y > 0;
      if (alongSide > slant * Math.abs(direction.y) || (isAbove ? above : below) === 0) {
        store(to, 0, onRim(point, false));
        store(to, 3, onRim(point, true));
        return 2;
      }
      for (let i = 0; i < 8; i++) {
        outward.x = RIM_X[i];
        outward.z = RIM_X[(i + 6) % 8];
        store(to, 3 * i, onRim(point, isAbove));
      }
      return 8;
    },
  };
}

/** A cylinder along y, centred on the origin. */
export function cylinder(radius: number, height: number): Shape {
  const curve = frustum(checkSize('cylinder', 'radius', radius), radius, checkSize('cylinder', 'height', height));
  const across = (radius * radius) / 4;
  const mass = symmetricMass(Math.PI * radius * radius * height, 0, across, (height * height) / 12, across);
  return new Shape({ type: 'cylinder', radius, height }, Convex.curved(curve), () => mass);
}

/** A cone along y, with its base at `-height / 2` and its tip at `height / 2`. */
export function cone(radius: number, height: number): Shape {
  const curve = frustum(checkSize('cone', 'radius', radius), 0, checkSize('cone', 'height', height));
  const [across, along] = [(3 / 20) * radius * radius, (3 / 80) * height * height];
  const mass = symmetricMass((Math.PI * radius * radius * height) / 3, -height / 4, across, along, across);
  return new Shape({ type: 'cone', radius, height }, Convex.curved(curve), () => mass);
}

/** An ellipsoid about the origin, given by its half axes. */
export function ellipsoid(radiusX: number, radiusY: number, radiusZ: number): Shape {
  checkSize('ellipsoid', 'radiusX', radiusX);
  checkSize('ellipsoid', 'radiusY', radiusY);
  checkSize('ellipsoid', 'radiusZ', radiusZ);
  const stretch = (vector: Vector): Vector => {
    vector.x *= radiusX;
    vector.y *= radiusY;
    vector.z *= radiusZ;
    return vector;
  };
  const shrink = (vector: Vector): Vector => {
    vector.x /= radiusX;
    vector.y /= radiusY;
    vector.z /= radiusZ;
    return vector;
  };
  const least = Math.min(radiusX, radiusY, radiusZ);
  const geometry = Convex.curved({
    symmetry: symmetryOf(radiusX, radiusY, radiusZ),
    farthest(vector) {
      normalize(stretch(vector));
      stretch(vector);
    },
    heightOver(point, normal) {
      // In units of its radii it is the unit ball.
      const level = length(shrink(copy(normal, point))) - 1;
      if (!normalize(normal)) normal.x = 1;
      const steepness = length(shrink(normal));
      normalize(normal);
      return level / steepness;
    },
    ballRadius: (normal) => least * least * (length(normal) / length(stretch(copy(new Scratch(), normal)))),
  });
  const [x, y, z] = [radiusX, radiusY, radiusZ].map((radius) => (radius * radius) / 5);
  const mass = symmetricMass((4 / 3) * Math.PI * radiusX * radiusY * radiusZ, 0, x, y, z);
  return new Shape({ type: 'ellipsoid', radiusX, radiusY, radiusZ }, geometry, () => mass);
}

/**
 * Any convex shape. `support` takes a unit direction and returns the shape's farthest point along it.
 * It must always give the same answer.
 */
export function convex(support: (direction: Vector) => Point): Shape {
  if (typeof support !== 'function') throw badArgument('convex', 'support', support, 'a function');
  const geometry = Convex.curved({
    symmetry: 0,
    farthest(vector) {
      normalize(vector);
      readPoint('convex', 'support(direction)', callUser(support, { x: vector.x, y: vector.y, z: vector.z }), vector);
    },
  });
  return new Shape({ type: 'convex', support }, geometry, () => estimateMass(geometry));
}

/** Richardson extrapolation: what a polyhedron inside a curve misses falls to a quarter when its grid is halved. */
function estimateMass(geometry: Convex): MassProperties {
  const [coarse, fine] = [1, 2].map((k) => convexMass(new Convex(geometry.sample(k * VOLUME_GRID), 0)));
  return { ...combineMass([fine, coarse], [4, -1]), volume: (4 * fine.volume - coarse.volume) / 3 };
}

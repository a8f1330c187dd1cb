import { OneshadowError } from '../../core/errors.js';
import { MAX_COORDINATE } from '../../core/limits.js';
import type { Point, Vector } from '../math/vector.js';
import { scaling } from './affine.js';
import type { Geometry } from './geometry.js';
import type { AreaAndCentroid } from './moments.js';

export type Tuple = readonly [x: number, y: number];

/** The plain data that a shape was made from, as a scene file holds it. */
export type ShapeDefinition = Readonly<
  | { type: 'circle'; radius: number }
  | { type: 'box'; width: number; height: number }
  | { type: 'segment'; a: Tuple; b: Tuple }
  | { type: 'capsule'; a: Tuple; b: Tuple; radius: number }
  | { type: 'hull'; points: readonly Tuple[]; radius: number }
  | { type: 'polygon'; points: readonly Tuple[]; holes: readonly (readonly Tuple[])[] }
  | { type: 'polyline'; points: readonly Tuple[] }
  | { type: 'ellipse'; radiusX: number; radiusY: number }
  | { type: 'convex'; support: (direction: Vector) => Point }
  | { type: 'compound'; parts: readonly Readonly<{ shape: Shape; position: Tuple; angle: number }>[] }
>;

/** Where it takes work, a function that is called when the area or the centroid is first read. */
type Mass = AreaAndCentroid | ((geometry: Geometry) => AreaAndCentroid);

/** Immutable local geometry that any number of colliders may share. Make one with `box`, `polygon` and the like. */
export class Shape {
  readonly definition: ShapeDefinition;
  /** @internal */ readonly geometry: Geometry;
  /** @internal What `vertices()` places, as x, y, where that is not just the pieces' outlines. */
  readonly points: Float64Array | null;
  /** @internal How many compounds deep it is. */ nesting = 0;
  private mass: Mass;
  private lastScaled: { x: number; y: number; geometry: Geometry } | null = null;

  /** @internal */
  constructor(definition: ShapeDefinition, geometry: Geometry, mass: Mass, points: Float64Array | null = null) {
    this.definition = Object.freeze(definition);
    this.geometry = geometry;
    this.mass = mass;
    this.points = points;
  }

  get type(): ShapeDefinition['type'] {
    return this.definition.type;
  }

  /** Where the parts of a compound overlap, the region counts once. */
  get area(): number {
    return this.weigh().area;
  }

  get centroid(): Readonly<Vector> {
    const { x, y } = this.weigh();
    return { x: x + 0, y: y + 0 };
  }

  /** @internal The geometry with a scale baked in. The last one is kept, since colliders often share a scale. */
  scaled(call: string, scale: Vector): Geometry {
    const { geometry, lastScaled } = this;
    const { x, y } = scale;
    if (x === 1 && y === 1) return geometry;
    if (lastScaled?.x === x && lastScaled.y === y) return lastScaled.geometry;
    checkScale(call, this.type, geometry, scale);
    this.lastScaled = { x, y, geometry: geometry.mapped(scaling(scale)) };
    return this.lastScaled.geometry;
  }

  private weigh(): AreaAndCentroid {
    return typeof this.mass === 'function' ? (this.mass = this.mass(this.geometry)) : this.mass;
  }
}

/** @internal Refuses a scale that a geometry cannot take. */
export function checkScale(call: string, type: string, geometry: Geometry, { x, y }: Vector): void {
  if (geometry.isRound && Math.abs(x) !== Math.abs(y)) {
    const problem = `${call}: the scale (${x}, ${y}) is uneven, and this ${type} has a radius`;
    throw new OneshadowError('invalid-shape', `${problem}. Scale it evenly, or use ellipse().`);
  }
  const width = (Math.abs(geometry.centerX) + geometry.halfWidth) * Math.abs(x);
  if (Math.max(width, (Math.abs(geometry.centerY) + geometry.halfHeight) * Math.abs(y)) > MAX_COORDINATE) {
    const problem = `${call}: the scale (${x}, ${y}) takes this ${type} past the limit of 1e15`;
    throw new OneshadowError('limit-exceeded', `${problem}. Use a larger unit.`);
  }
}

/** @internal Flat x, y as frozen tuples. */
export function tuples(points: Float64Array): readonly Tuple[] {
  const list: Tuple[] = [];
  for (let at = 0; at < points.length; at += 2) list.push(Object.freeze([points[at], points[at + 1]] as const));
  return Object.freeze(list);
}

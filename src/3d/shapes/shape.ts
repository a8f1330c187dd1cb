import { OneshadowError } from '../../core/errors.js';
import { MAX_COORDINATE } from '../../core/limits.js';
import { fill, type Point, type Vector } from '../math/vector.js';
import { type Affine, scaling } from './affine.js';
import type { Geometry } from './geometry.js';
import { mapMass, type MassProperties } from './mass-properties.js';

export type Tuple = readonly [x: number, y: number, z: number];
type QuaternionTuple = readonly [x: number, y: number, z: number, w: number];

/** The plain data that a shape was made from, as a scene file holds it. */
export type ShapeDefinition = Readonly<
  | { type: 'sphere'; radius: number }
  | { type: 'box'; width: number; height: number; depth: number }
  | { type: 'segment'; a: Tuple; b: Tuple }
  | { type: 'capsule'; a: Tuple; b: Tuple; radius: number }
  | { type: 'hull'; points: readonly Tuple[]; radius: number }
  | { type: 'cylinder'; radius: number; height: number }
  | { type: 'cone'; radius: number; height: number }
  | { type: 'ellipsoid'; radiusX: number; radiusY: number; radiusZ: number }
  | { type: 'convex'; support: (direction: Vector) => Point }
  | { type: 'mesh'; positions: ArrayLike<number>; indices: ArrayLike<number>; solid: boolean }
  | { type: 'heightfield'; heights: ArrayLike<number>; columns: number; cellSize: number }
  | { type: 'compound'; parts: readonly Readonly<{ shape: Shape; position: Tuple; rotation: QuaternionTuple }>[] }
>;

/** @internal A part of a compound, and its place there. */
export interface PlacedShape {
  shape: Shape;
  map: Affine;
}

/** Immutable local geometry that any number of colliders may share. Make one with `box`, `hull` and the like. */
export class Shape {
  readonly definition: ShapeDefinition;
  /** @internal */ readonly geometry: Geometry;
  /** @internal How many compounds deep it is. */ nesting = 0;
  /** @internal Those of a compound. */ parts: readonly PlacedShape[] = [];
  private mass: MassProperties | (() => MassProperties);
  private lastScaled: { scale: Vector; geometry: Geometry } | null = null;

  /** @internal `measure` is called once, when the mass properties are first read. */
  constructor(definition: ShapeDefinition, geometry: Geometry, measure: () => MassProperties) {
    this.definition = Object.freeze(definition);
    this.geometry = geometry;
    this.mass = measure;
  }

  get type(): ShapeDefinition['type'] {
    return this.definition.type;
  }

  /** Where parts overlap, that of their union. For `convex(support)`, an estimate. */
  get volume(): number {
    return this.massProperties().volume;
  }

  get centroid(): Readonly<Vector> {
    return fill(undefined, this.massProperties());
  }

  /** @internal The geometry with a scale baked in. The last one is kept, since colliders often share a scale. */
  scaled(call: string, scale: Vector): Geometry {
    const { geometry, lastScaled } = this;
    const { x, y, z } = scale;
    if (x === 1 && y === 1 && z === 1) return geometry;
    if (lastScaled?.scale.x === x && lastScaled.scale.y === y && lastScaled.scale.z === z) return lastScaled.geometry;
    const subject = `${call}: the scale (${x}, ${y}, ${z})`;
    if (geometry.isRound && (Math.abs(x) !== Math.abs(y) || Math.abs(x) !== Math.abs(z))) {
      const problem = `${subject} is uneven, and this ${this.type} has a radius`;
      throw new OneshadowError('invalid-shape', `${problem}. Scale it evenly, or use ellipsoid().`);
    }
    const extent = Math.max(
      (Math.abs(geometry.centerX) + geometry.halfWidth) * Math.abs(x),
      (Math.abs(geometry.centerY) + geometry.halfHeight) * Math.abs(y),
      (Math.abs(geometry.centerZ) + geometry.halfDepth) * Math.abs(z),
    );
    if (extent > MAX_COORDINATE) {
      const problem = `${subject} takes this ${this.type} past the limit of 1e15`;
      throw new OneshadowError('limit-exceeded', `${problem}. Use a larger unit.`);
    }
    this.lastScaled = { scale: { x, y, z }, geometry: geometry.mapped(scaling(scale)) };
    return this.lastScaled.geometry;
  }

  /** @internal With a collider's scale applied, if one is given. */
  massProperties(scale?: Vector): MassProperties {
    if (typeof this.mass === 'function') this.mass = this.mass();
    return scale ? mapMass(this.mass, scaling(scale)) : this.mass;
  }
}

/** @internal Flat x, y, z as frozen tuples. */
export function tuples(points: Float64Array): readonly Tuple[] {
  const list: Tuple[] = [];
  for (let at = 0; at < points.length; at += 3)
    list.push(Object.freeze([points[at], points[at + 1], points[at + 2]] as const));
  return Object.freeze(list);
}

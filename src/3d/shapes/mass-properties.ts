// The volume, centroid and inertia of every shape, from its moments up to the second.
import { atan2 } from '../../core/trig.js';
import { cross, dot, length, load, negate, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import { type Affine, determinant, linearPart, mapPoints } from './affine.js';
import type { Convex } from './convex.js';

/** A volume and its centroid. A shape with no volume has its mass spread over its area, or else its length. */
export interface MassProperties extends Vector {
  volume: number;
  /**
   * The mean of p pᵀ over the shape, with p taken from the centroid: nine numbers. Unlike inertia, it maps linearly.
   */
  covariance: Float64Array;
}

const vectorOf = (x: number, y: number, z: number): Vector => Object.assign(new Scratch(), { x, y, z });
const ZERO = /* @__PURE__ */ vectorOf(0, 0, 0);

/** The inertia tensor about the centroid for a mass of 1, as nine numbers. */
export function inertiaOf({ covariance }: MassProperties): Float64Array {
  return covariance.map((value, i) => (i % 4 === 0 ? covariance[(i + 4) % 12] + covariance[(i + 8) % 12] : 0 - value));
}

/** For a shape that is symmetric about the x-y and y-z planes, given the variance along each axis. */
export function symmetricMass(volume: number, centroidY: number, x: number, y: number, z: number): MassProperties {
  return { volume, x: 0, y: centroidY, z: 0, covariance: Float64Array.of(x, 0, 0, 0, y, 0, 0, 0, z) };
}

/** The same after a scale or a change of place. */
export function mapMass(mass: MassProperties, map: Affine): MassProperties {
  const [x, y, z] = mapPoints([mass.x, mass.y, mass.z], map);
  const half = mapPoints(mass.covariance, linearPart(map));
  const covariance = mapPoints(
    half.map((_, i) => half[3 * (i % 3) + Math.floor(i / 3)]),
    linearPart(map),
  );
  return { volume: mass.volume * Math.abs(determinant(map)), x, y, z, covariance };
}

/** The whole of some parts, by their weights. If those are all 0, each part counts alike. */
export function combineMass(parts: MassProperties[], weights = parts.map(({ volume }) => volume)): MassProperties {
  const hasWeight = weights.some((weight) => weight > 0);
  // Offsets from one of the parts keep their precision far from the origin.
  const origin = vectorOf(parts[0].x, parts[0].y, parts[0].z);
  const sum = new Moments();
  parts.forEach(({ x, y, z, covariance }, i) => {
    const weight = hasWeight ? weights[i] : 1;
    sum.addSimplex(weight, [vectorOf(x - origin.x, y - origin.y, z - origin.z)]);
    covariance.forEach((value, k) => (sum.second[k] += weight * value));
  });
  return sum.massProperties(
    origin,
    parts.reduce((volume, part) => volume + part.volume, 0),
  );
}

/** The integrals of 1, p and p pᵀ over a region. */
export class Moments {
  measure = 0;
  readonly first = vectorOf(0, 0, 0);
  readonly second = new Float64Array(9);
  private readonly sum = new Scratch();

  /** Adds a point, segment, triangle or tetrahedron of the given signed measure. */
  addSimplex(measure: number, corners: readonly Vector[]): this {
    const { sum } = this;
    const share = measure / (corners.length * (corners.length + 1));
    sum.x = sum.y = sum.z = 0;
    for (const corner of corners) {
      sum.x += corner.x;
      sum.y += corner.y;
      sum.z += corner.z;
      this.addSecond(share, corner, corner);
    }
    this.measure += measure;
    this.addFirst(measure / corners.length, sum);
    this.addSecond(share, sum, sum);
    return this;
  }

  /** Adds the Minkowski sum of two regions that lie in perpendicular subspaces, such as a face and its normal. */
  addProduct(a: Moments, b: Moments): void {
    this.measure += a.measure * b.measure;
    this.addFirst(b.measure, a.first);
    this.addFirst(a.measure, b.first);
    this.addSecond(2, a.first, b.first);
    for (let i = 0; i < 9; i++) this.second[i] += b.measure * a.second[i] + a.measure * b.second[i];
  }

  addFirst(weight: number, { x, y, z }: Vector): void {
    this.first.x += weight * x;
    this.first.y += weight * y;
    this.first.z += weight * z;
  }

  /** Adds the symmetric part of u vᵀ. */
  addSecond(weight: number, u: Vector, v: Vector): void {
    const { second } = this;
    second[0] += weight * u.x * v.x;
    second[4] += weight * u.y * v.y;
    second[8] += weight * u.z * v.z;
    second[3] = second[1] += 0.5 * weight * (u.x * v.y + u.y * v.x);
    second[6] = second[2] += 0.5 * weight * (u.x * v.z + u.z * v.x);
    second[7] = second[5] += 0.5 * weight * (u.y * v.z + u.z * v.y);
  }

  addIdentity(weight: number): void {
    for (let i = 0; i < 9; i += 4) this.second[i] += weight;
  }

  /** `origin` is what the points were taken from. */
  massProperties(origin: Vector, volume: number): MassProperties {
    const weight = this.measure || 1;
    const mean = [this.first.x / weight, this.first.y / weight, this.first.z / weight];
    const covariance = this.second.map((value, i) => value / weight - mean[i % 3] * mean[Math.floor(i / 3)]);
    return { volume, x: origin.x + mean[0], y: origin.y + mean[1], z: origin.z + mean[2], covariance };
  }
}

function angleBetween(a: Vector, b: Vector): number {
  return atan2(length(cross(new Scratch(), a, b)), dot(a, b));
}

/** A sector of a ball about the origin, without the terms that its flat sides add. */
function ballSector(solidAngle: number, radius: number): Moments {
  const sector = new Moments();
  sector.measure = (solidAngle * radius * radius * radius) / 3;
  sector.addIdentity((sector.measure * radius * radius) / 5);
  return sector;
}

/**
 * Adds the wedge of a cylinder along an edge, between its faces' normals or else all round. The wedge's ends are flat
 * sides of the ball sectors at the edge's corners, so it adds their terms too, which the divergence theorem gives.
 */
function addRoundEdge(solid: Moments, from: Vector, to: Vector, normals: Vector[], radius: number): void {
  const along = subtract(new Scratch(), to, from);
  const edge = new Moments().addSimplex(length(along), [from, to]);
  normalize(along);
  const angle = normals.length > 0 ? angleBetween(normals[0], normals[1]) : 2 * Math.PI;
  const [squared, cubed] = [radius * radius, radius * radius * radius];
  const wedge = new Moments();
  wedge.measure = (angle * squared) / 2;
  wedge.addIdentity((wedge.measure * squared) / 4);
  wedge.addSecond((-wedge.measure * squared) / 4, along, along);
  normals.forEach((normal, side) => {
    const inward = side === 0 ? cross(new Scratch(), along, normal) : cross(new Scratch(), normal, along);
    wedge.addFirst(cubed / 3, inward);
    wedge.addSecond((cubed * radius) / 8, normal, inward);
  });
  solid.addProduct(edge, wedge);
  for (const corner of [to, from]) {
    const side = new Moments();
    side.addFirst((angle * cubed * radius) / 8, along);
    side.addSecond(squared / 5, along, wedge.first);
    solid.addProduct(new Moments().addSimplex(1, [corner]), side);
    negate(along, along);
  }
}

/**
 * A core and its radius are the core, a slab on each face, a wedge along each edge and a ball sector at each corner.
 */
export function convexMass(convex: Convex): MassProperties {
  const { points, radius } = convex;
  const { dimension, faces, normals, edges } = convex.topology();
  const origin = vectorOf(points[0], points[1], points[2]);
  const corners = Array.from({ length: convex.count }, (_, i) =>
    subtract(new Scratch(), load(new Scratch(), points, 3 * i), origin),
  );
  const normal = (face: number): Vector => load(new Scratch(), normals, 3 * face);
  const span = (from: number, to: number): Vector => subtract(new Scratch(), corners[to], corners[from]);
  const [solid, sheet] = [new Moments(), new Moments()];
  // A corner's solid angle is what its faces' angles leave of a full turn.
  const solidAngles = new Map<number, number>();
  if (dimension === 0) solidAngles.set(0, 4 * Math.PI);
  if (dimension === 1) {
    const { from, to } = edges[0];
    sheet.addSimplex(1, [corners[from], corners[to]]);
    solidAngles.set(from, 2 * Math.PI).set(to, 2 * Math.PI);
  }
  faces.forEach((ring, face) => {
    const up = normal(face);
    const height = new Moments().addSimplex(radius, [ZERO, vectorOf(radius * up.x, radius * up.y, radius * up.z)]);
    ring.forEach((p, i) => {
      const [q, r] = [ring[(i + 1) % ring.length], ring[(i + 2) % ring.length]];
      if (radius > 0) solidAngles.set(q, (solidAngles.get(q) ?? 2 * Math.PI) - angleBetween(span(q, p), span(q, r)));
      if (i + 2 >= ring.length) return;
      const triangle = [corners[ring[0]], corners[q], corners[r]];
      const area = dot(cross(new Scratch(), span(ring[0], q), span(ring[0], r)), up) / 2;
      if (dimension === 3) solid.addSimplex((area * dot(up, corners[q])) / 3, [ZERO, ...triangle]);
      else sheet.addSimplex(area, triangle);
      if (radius > 0) solid.addProduct(new Moments().addSimplex(area, triangle), height);
    });
  });
  if (radius > 0) {
    solidAngles.forEach((angle, i) =>
      solid.addProduct(new Moments().addSimplex(1, [corners[i]]), ballSector(angle, radius)),
    );
    for (const { from, to, left, right } of edges) {
      addRoundEdge(solid, corners[from], corners[to], left < 0 ? [] : [normal(left), normal(right)], radius);
    }
  }
  return solid.measure > 0 ? solid.massProperties(origin, solid.measure) : sheet.massProperties(origin, 0);
}

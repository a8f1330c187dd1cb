import { atan2 } from '../../core/trig.js';
import { cross, dot, load, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Convex } from './convex.js';
import type { Bulk } from './shape.js';

/** Sums weights, and the places that they are at. */
class Moments implements Bulk {
  volume = 0;
  x = 0;
  y = 0;
  z = 0;

  add(volume: number, place: Vector): void {
    this.volume += volume;
    this.shift(volume, place);
  }

  shift(amount: number, { x, y, z }: Vector): void {
    this.x += amount * x;
    this.y += amount * y;
    this.z += amount * z;
  }
}

function mean(...points: Vector[]): Vector {
  const of = (axis: keyof Vector): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return Object.assign(new Scratch(), { x: of('x'), y: of('y'), z: of('z') });
}

function angleBetween(a: Vector, b: Vector): number {
  const normal = cross(new Scratch(), a, b);
  return atan2(Math.sqrt(dot(normal, normal)), dot(a, b));
}

/**
 * The volume and centroid of a core and its radius: the core, a slab on each face, a wedge of a cylinder along each
 * edge, and a sector of a ball at each corner. A shape with no volume has the centroid of its area or its length.
 */
export function convexBulk(convex: Convex): Bulk {
  const { points, radius } = convex;
  const { dimension, faces, normals, edges } = convex.topology();
  const first = load(new Scratch(), points, 0);
  const corner = (i: number): Vector => subtract(new Scratch(), load(new Scratch(), points, 3 * i), first);
  const normal = (face: number): Vector => load(new Scratch(), normals, 3 * face);
  const origin = corner(0);
  const [solid, sheet] = [new Moments(), new Moments()];
  const ball = (4 / 3) * Math.PI * radius * radius * radius;
  if (dimension < 2) {
    const [a, b] = dimension === 0 ? [origin, origin] : [corner(edges[0].from), corner(edges[0].to)];
    const span = subtract(new Scratch(), b, a);
    solid.add(ball + Math.PI * radius * radius * Math.sqrt(dot(span, span)), mean(a, b));
    sheet.add(1, mean(a, b));
  }
  faces.forEach((ring, face) => {
    const corners = ring.map(corner);
    const up = normal(face);
    corners.forEach((p, i) => {
      const [q, r] = [corners[(i + 1) % ring.length], corners[(i + 2) % ring.length]];
      const [before, after] = [subtract(new Scratch(), p, q), subtract(new Scratch(), r, q)];
      // A corner's sector is what its faces' angles leave of a full turn, which is added below.
      solid.add((-ball * angleBetween(before, after)) / (4 * Math.PI), q);
      if (i + 2 >= ring.length) return;
      const sides = [q, r].map((end) => subtract(new Scratch(), end, corners[0]));
      const area = dot(cross(new Scratch(), sides[0], sides[1]), up) / 2;
      if (dimension === 3) solid.add((area * dot(up, q)) / 3, mean(origin, corners[0], q, r));
      solid.add(area * radius, mean(corners[0], q, r));
      solid.shift((area * radius * radius) / 2, up);
      sheet.add(area, mean(corners[0], q, r));
    });
  });
  if (dimension > 1 && radius > 0) {
    for (const i of new Set(faces.flat())) solid.add(ball / 2, corner(i));
    for (const { from, to, left, right } of edges) {
      const span = subtract(new Scratch(), corner(to), corner(from));
      const length = Math.sqrt(dot(span, span));
      solid.add(
        (length * angleBetween(normal(left), normal(right)) * radius * radius) / 2,
        mean(corner(from), corner(to)),
      );
      normalize(span);
      const outward = cross(new Scratch(), span, subtract(new Scratch(), normal(left), normal(right)));
      solid.shift((length * radius * radius * radius) / 3, outward);
    }
  }
  const { volume, x, y, z } = solid.volume > 0 ? solid : sheet;
  const weight = volume || 1;
  return {
    volume: Math.max(solid.volume, 0),
    x: first.x + x / weight,
    y: first.y + y / weight,
    z: first.z + z / weight,
  };
}

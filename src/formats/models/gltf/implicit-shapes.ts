// The boxes, spheres, capsules, cylinders and planes of the physics extensions.
import { box, capsule, cone, cylinder, ellipsoid, sphere } from '../../../3d/index.js';
import { show } from '../../../core/checks.js';
import { sinCos } from '../../../core/trig.js';
import { unsupported } from '../../refusals.js';
import type { Part } from '../model.js';
import type { ShapeEntry, Sizes } from './physics-schema.js';

/** The exact shape where there is one. The hull of `geometry` stands in for a tapered or distorted one. */
export type Implicit = Pick<Part, 'geometry' | 'primitive'>;

const [SIDES, RINGS] = [32, 16];
/** The side of a plane that has no size, in metres. */
const ENDLESS = 200_000;

function implicit(points: number[][], primitive: Implicit['primitive']): Implicit {
  return { geometry: { positions: Float64Array.from(points.flat()), indices: new Uint32Array() }, primitive };
}

function circleAt(y: number, radius: number): number[][] {
  return Array.from({ length: SIDES }, (_, i) => {
    const { cos, sin } = sinCos((2 * Math.PI * i) / SIDES);
    return [radius * cos, y, radius * sin];
  });
}

function ballAt(y: number, radius: number): number[][] {
  return Array.from({ length: RINGS + 1 }, (_, i) => {
    const { cos, sin } = sinCos((Math.PI * i) / RINGS);
    return circleAt(y + radius * cos, radius * sin);
  }).flat();
}

function boxOf([width, height, depth]: number[]): Implicit {
  const corner = (_: unknown, i: number): number[] =>
    [width, height, depth].map((side, k) => side * (((i >> k) & 1) - 0.5));
  const shape = box(width, height, depth);
  return implicit(Array.from({ length: 8 }, corner), { even: shape, uneven: shape });
}

function capsuleOf({ radius, radiusTop, radiusBottom, height }: Sizes, isOmi: boolean): Implicit {
  const [top, bottom] = [radiusTop, radiusBottom].map((own) => own ?? radius ?? (isOmi ? 0.5 : 0.25));
  // With a single `radius`, the height includes the caps.
  const half = (radius === undefined ? (height ?? (isOmi ? 1 : 0.5)) : Math.max((height ?? 2) - 2 * radius, 0)) / 2;
  const even = top === bottom ? capsule([0, -half, 0], [0, half, 0], top) : undefined;
  return implicit([...ballAt(half, top), ...ballAt(-half, bottom)], { even });
}

function cylinderOf({ radius, radiusTop, radiusBottom, height }: Sizes, isOmi: boolean): Implicit {
  const [top, bottom] = [radiusTop, radiusBottom].map((own) => own ?? radius ?? (isOmi ? 0.5 : 0.25));
  const length = height ?? (isOmi ? 2 : 0.5);
  const shape = top === bottom ? cylinder(top, length) : top === 0 ? cone(bottom, length) : undefined;
  return implicit([...circleAt(length / 2, top), ...circleAt(-length / 2, bottom)], { even: shape, uneven: shape });
}

export function sizesOf(entry: ShapeEntry): Sizes {
  const nested = (entry as Record<string, unknown>)[entry.type];
  return typeof nested === 'object' ? (nested as Sizes) : entry;
}

export function implicitOf(entry: ShapeEntry, isOmi: boolean): Implicit {
  const sizes = sizesOf(entry);
  const { radius = 0.5 } = sizes;
  switch (entry.type) {
    case 'box':
      return boxOf(sizes.size ?? [1, 1, 1]);
    case 'plane':
      return boxOf([sizes.sizeX ?? ENDLESS, 0, sizes.sizeZ ?? ENDLESS]);
    case 'sphere':
      return implicit(ballAt(0, radius), { even: sphere(radius), uneven: ellipsoid(radius, radius, radius) });
    case 'capsule':
      return capsuleOf(sizes, isOmi);
    case 'cylinder':
      return cylinderOf(sizes, isOmi);
    default:
      throw unsupported(`its collider is of the unknown type ${show(entry.type)}. Use a mesh.`);
  }
}

import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_COMPOUND_POINTS, MAX_NESTING, MAX_TRIANGLES } from '../../core/limits.js';
import { checkOptions } from '../../core/options.js';
import { Pose } from '../math/pose.js';
import { placing } from '../shapes/affine.js';
import { Shape } from '../shapes/shape.js';
import { type Point, readPoint, type Rotation } from '../math/vector.js';
import { Compound } from './compound-geometry.js';
import { compoundMass } from './mass-properties.js';
import { convexAt, countConvexes, meshesOf } from './composite.js';

export interface Part {
  shape: Shape;
  position?: Point;
  rotation?: Rotation;
}

/** A piece weighs at least this many corners against the limit, since each is an object of its own. */
const LEAST_CORNERS = 8;

function checkLimits(shapes: Shape[]): number {
  let [nesting, corners, triangles] = [0, 0, 0];
  for (const { geometry, nesting: depth } of shapes) {
    nesting = Math.max(nesting, depth + 1);
    for (let i = 0; i < countConvexes(geometry); i++) corners += Math.max(convexAt(geometry, i).count, LEAST_CORNERS);
    for (const { count } of meshesOf(geometry)) [corners, triangles] = [corners + LEAST_CORNERS, triangles + count];
    if (corners > MAX_COMPOUND_POINTS || triangles > MAX_TRIANGLES) {
      const limit = triangles > MAX_TRIANGLES ? `${MAX_TRIANGLES} triangles` : `${MAX_COMPOUND_POINTS} corners`;
      throw new OneshadowError(
        'limit-exceeded',
        `compound: the parts are past the limit of ${limit}. Use several colliders.`,
      );
    }
  }
  if (nesting <= MAX_NESTING) return nesting;
  throw new OneshadowError('limit-exceeded', `compound: parts nest more than ${MAX_NESTING} deep. Flatten them.`);
}

/** Several shapes, meshes too, as one rigid body. Parts may overlap; where they lie flush there is no seam. */
export function compound(parts: readonly Part[]): Shape {
  if (!Array.isArray(parts) || parts.length === 0) throw badArgument('compound', 'parts', parts, 'an array of parts');
  const poses: Pose[] = [];
  const copies = Array.from(parts, (part: Part, i) => {
    const shape = part?.shape;
    if (!(shape instanceof Shape)) throw badArgument('compound', `parts[${i}].shape`, shape, 'a 3D shape');
    if ('scale' in part)
      throw badArgument('compound', `parts[${i}].scale`, part.scale, 'a shape of the size that you want');
    if ('angle' in part && part.angle) {
      throw badArgument('compound', `parts[${i}].angle`, part.angle, 'rotation, a quaternion, to turn a 3D part');
    }
    checkOptions(`compound: parts[${i}]`, part, ['shape', 'position', 'rotation', 'angle']);
    const pose = new Pose().setRotation('compound', `parts[${i}].rotation`, part.rotation ?? [0, 0, 0, 1]);
    const { x, y, z } = readPoint('compound', `parts[${i}].position`, part.position ?? [0, 0, 0], pose);
    poses.push(pose);
    const rotation = Object.freeze([pose.qx, pose.qy, pose.qz, pose.qw] as const);
    return Object.freeze({ shape, position: Object.freeze([x, y, z] as const), rotation });
  });
  const shapes = copies.map(({ shape }) => shape);
  const nesting = checkLimits(shapes);
  const placed = shapes.map((shape, part) => ({ shape, map: placing(poses[part]) }));
  const geometry = new Compound(placed.map(({ shape, map }, part) => ({ geometry: shape.geometry, map, part })));
  const shape = new Shape({ type: 'compound', parts: Object.freeze(copies) }, geometry, () =>
    compoundMass(placed, geometry),
  );
  shape.parts = placed;
  shape.nesting = nesting;
  return shape;
}

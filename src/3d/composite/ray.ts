import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import { castRayConvex, type Ray } from '../cast/ray.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, negate, Scratch, store } from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { leafStart } from '../mesh/bvh.js';
import { MeshInstance } from '../mesh/mesh.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Composite } from './composite.js';
import type { CompositeContext } from './context.js';

class RayCaster {
  private readonly instance = new MeshInstance();
  private readonly walk = new AabbWalk();
  private readonly origin = new Float64Array(3);
  private readonly earlier = new Scratch();
  private readonly farthest = new Scratch();

  constructor(private readonly context: CompositeContext) {}

  castAtConvexes(composite: Composite, pose: Pose, ray: Ray): boolean {
    const { walk, instance, earlier } = this;
    const { bvh, error } = instance.place(composite.groups[0], pose);
    let hit: Convex | null = null;
    walk.limit = ray.distance;
    for (
      walk.aimPoint(instance, ray.origin).startCast(instance, ray.direction);
      walk.next();
      walk.limit = ray.distance + error
    ) {
      const index = bvh.itemAt(leafStart(walk.leaf));
      const convex = composite.convexes[index];
      const nearest = ray.distance;
      copy(earlier, ray.normal);
      if (hit !== null) ray.distance += error;
      let isBetter = castRayConvex(convex, pose, this.context.cast, ray);
      // At an internal edge two pieces are met together. The surface's normal is the one that the other stands out less beyond.
      if (isBetter && hit !== null && ray.distance > nearest - error) {
        isBetter = this.overhang(hit, pose, ray, ray.normal) < this.overhang(convex, pose, ray, earlier) - error;
      }
      if (isBetter) {
        hit = convex;
        ray.part = composite.partOf(index);
      } else copy(ray.normal, earlier);
      ray.distance = Math.min(ray.distance, nearest);
    }
    return hit !== null;
  }

  castAtMeshes(composite: Composite, pose: Pose, ray: Ray): boolean {
    const { instance, origin } = this;
    const { locator, rays } = this.context.mesh;
    const { convexes, meshes } = composite;
    let isHit = false;
    store(origin, 0, ray.origin);
    for (let i = 0, start = convexes.length; i < meshes.length; start += meshes[i++].count) {
      const place = instance.set(meshes[i], pose).mesh.isSolid ? locator.locate(instance, origin, 0) : SEPARATE;
      // From inside, the part is the triangle by which the ray would leave.
      if (place === OVERLAPPING) ray.distance = Infinity;
      const triangle = rays.cast(instance, ray);
      if (triangle < 0 && place === SEPARATE) continue;
      isHit = true;
      ray.part = composite.partOf(start + Math.max(triangle, 0));
      if (place !== SEPARATE) ray.distance = 0;
      if (ray.distance === 0) negate(ray.normal, ray.direction);
    }
    return isHit;
  }

  /** How far a piece reaches along a normal, beyond the point of the hit. */
  private overhang(convex: Convex, pose: Pose, ray: Ray, normal: Scratch): number {
    convex.farthest(pose.unrotate(copy(this.farthest, normal)));
    const height = dot(pose.toWorld(this.farthest), normal) + convex.radius;
    return height - dot(ray.origin, normal) - ray.distance * dot(ray.direction, normal);
  }
}

/** Whether a ray hits a composite within its `distance`. If so, sets its `distance`, `normal` and `part`. */
export function castRayComposite(geometry: Geometry, pose: Pose, context: CompositeContext, ray: Ray): boolean {
  const composite = geometry as Composite;
  const caster = context.get(RayCaster);
  const isHit = composite.convexes.length > 0 && caster.castAtConvexes(composite, pose, ray);
  return caster.castAtMeshes(composite, pose, ray) || isHit;
}

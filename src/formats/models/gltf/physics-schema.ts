// The fields of KHR_physics_rigid_bodies with KHR_implicit_shapes, and of OMI_physics_body with OMI_physics_shape.
// The two are much alike. OMI's earlier drafts, which Godot 4.0 to 4.2 write, keep a shape's sizes beside its type.
import * as v from 'valibot';

const index = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(-1)));
const length = v.pipe(v.number(), v.finite(), v.minValue(0));
const size = v.optional(length);
const flag = v.optional(v.boolean());
const names = v.optional(v.array(v.string()));

const sizes = v.object({
  size: v.optional(v.pipe(v.array(length), v.length(3))),
  ...v.entriesFromList(['radius', 'radiusTop', 'radiusBottom', 'height', 'sizeX', 'sizeZ'], size),
  mesh: index,
});

const shape = v.object({
  type: v.string(),
  isTrigger: flag,
  ...sizes.entries,
  ...v.entriesFromList(
    ['box', 'sphere', 'capsule', 'cylinder', 'plane', 'convex', 'hull', 'trimesh'],
    v.optional(sizes),
  ),
});

const collider = v.object({
  shape: index,
  geometry: v.optional(v.object({ shape: index, node: index, mesh: index, convexHull: flag })),
  physicsMaterial: index,
  collisionFilter: index,
});

const body = v.object({
  type: v.optional(v.string()),
  mass: size,
  motion: v.optional(v.object({ type: v.optional(v.string()), mass: size })),
  collider: v.optional(collider),
  trigger: v.optional(collider),
});

const tables = v.object({
  physicsMaterials: v.optional(v.array(v.object({ dynamicFriction: size, restitution: size })), []),
  collisionFilters: v.optional(
    v.array(v.object({ collisionSystems: names, collideWithSystems: names, notCollideWithSystems: names })),
    [],
  ),
});

const shapes = v.optional(v.object({ shapes: v.optional(v.array(shape), []) }));

export const NODE_PHYSICS = Object.freeze({
  KHR_physics_rigid_bodies: v.optional(body),
  OMI_physics_body: v.optional(body),
  OMI_physics_shape: v.optional(v.object({ shape: index })),
  OMI_collider: v.optional(v.object({ collider: index })),
});

export const FILE_PHYSICS = Object.freeze({
  KHR_physics_rigid_bodies: v.optional(tables),
  KHR_implicit_shapes: shapes,
  OMI_physics_body: v.optional(tables),
  OMI_physics_shape: shapes,
  OMI_collider: v.optional(v.object({ colliders: v.optional(v.array(shape), []) })),
});

export type ShapeEntry = v.InferOutput<typeof shape>;
export type Sizes = v.InferOutput<typeof sizes>;
export type Tables = v.InferOutput<typeof tables>;

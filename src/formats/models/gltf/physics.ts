// The colliders that a glTF file's author gave to its nodes.
import { getOrInsert } from '../../../core/maps.js';
import { checkLimit } from '../../limits.js';
import { malformed } from '../../refusals.js';
import type { Authored } from '../model.js';
import { type Implicit, implicitOf, sizesOf } from './implicit-shapes.js';
import type { PlacedNode } from './nodes.js';
import type { ShapeEntry, Tables } from './physics-schema.js';
import { type Gltf, itemOf } from './schema.js';

/** One collider or trigger. Its geometry is an implicit shape, a mesh, or the meshes at and below a node. */
export interface NodeCollider {
  authored: Authored;
  implicit?: Implicit;
  mesh?: number;
  node?: number;
  isConvex?: boolean;
}

/** OMI spells "none" as -1. */
const isGiven = (index: number | undefined): index is number => index !== undefined && index >= 0;

/** The motion of the nearest body at or above a node. Undefined if that is static, or there is none. */
function motionOf(placed: PlacedNode | undefined): Authored['motion'] {
  if (!placed) return undefined;
  const { KHR_physics_rigid_bodies: khr, OMI_physics_body: omi } = placed.node.extensions ?? {};
  const motion = khr?.motion ?? omi?.motion ?? (omi?.type ? omi : undefined);
  if (!motion) return motionOf(placed.parent);
  return motion.type === 'static' || motion.type === 'trigger' ? undefined : motion;
}

export class Physics {
  private readonly implicits = new Map<ShapeEntry, Implicit>();
  private readonly systems = new Map<string, number>();

  constructor(private readonly extensions: NonNullable<Gltf['extensions']>) {}

  collidersOf(placed: PlacedNode): NodeCollider[] {
    const { extensions } = this;
    const own = placed.node.extensions ?? {};
    const isOmi = !own.KHR_physics_rigid_bodies;
    const body = own.KHR_physics_rigid_bodies ?? own.OMI_physics_body;
    const tables = isOmi ? extensions.OMI_physics_body : extensions.KHR_physics_rigid_bodies;
    const shapes = (isOmi ? extensions.OMI_physics_shape : extensions.KHR_implicit_shapes)?.shapes;
    const found: NodeCollider[] = [];
    for (const [collider, sensor] of [
      [body?.collider, false],
      [body?.trigger, true],
    ] as const) {
      const { shape = collider?.shape, node, mesh, convexHull: isConvex } = collider?.geometry ?? {};
      // A compound trigger has no geometry: it only lists nodes that have triggers of their own.
      if (!collider || ![shape, node, mesh].some(isGiven)) continue;
      const { physicsMaterial, collisionFilter } = collider;
      const authored: Authored = { sensor, motion: motionOf(placed) };
      if (isGiven(physicsMaterial)) {
        // Both extensions have these defaults.
        const { dynamicFriction = 0.6, restitution = 0 } = itemOf(
          tables?.physicsMaterials,
          physicsMaterial,
          'materials',
        );
        authored.material = { friction: dynamicFriction, restitution };
      }
      if (isGiven(collisionFilter)) {
        Object.assign(authored, this.filterOf(itemOf(tables?.collisionFilters, collisionFilter, 'filters')));
      }
      const geometry = isGiven(shape)
        ? this.geometryOf(itemOf(shapes, shape, 'shapes'), isOmi)
        : { node, mesh, isConvex };
      found.push({ authored, ...geometry });
    }
    return found.length > 0 ? found : this.draftCollidersOf(placed);
  }

  /** In OMI's earlier drafts a node has only a shape, and it or its parent has the body. */
  private draftCollidersOf(placed: PlacedNode): NodeCollider[] {
    const { OMI_physics_shape: shapes, OMI_collider: colliders } = this.extensions;
    const own = placed.node.extensions ?? {};
    const index = own.OMI_physics_shape?.shape ?? own.OMI_collider?.collider;
    if (!isGiven(index)) return [];
    const entry = itemOf(own.OMI_physics_shape ? shapes?.shapes : colliders?.colliders, index, 'shapes');
    const body = own.OMI_physics_body ?? placed.parent?.node.extensions?.OMI_physics_body;
    const sensor = entry.isTrigger || body?.type === 'trigger';
    return [{ authored: { sensor, motion: motionOf(placed) }, ...this.geometryOf(entry, true) }];
  }

  private geometryOf(entry: ShapeEntry, isOmi: boolean): Omit<NodeCollider, 'authored'> {
    if (['convex', 'hull', 'trimesh'].includes(entry.type)) {
      const { mesh } = sizesOf(entry);
      if (isGiven(mesh)) return { mesh, isConvex: entry.type !== 'trimesh' };
      throw malformed(`its ${entry.type} collider names no mesh`);
    }
    return { implicit: getOrInsert(this.implicits, entry, () => implicitOf(entry, isOmi)), isConvex: true };
  }

  private filterOf(filter: Tables['collisionFilters'][number]): Pick<Authored, 'category' | 'mask'> {
    const { collisionSystems = [], collideWithSystems, notCollideWithSystems = [] } = filter;
    const mask = (collideWithSystems ? this.bitsOf(collideWithSystems) : -1) & ~this.bitsOf(notCollideWithSystems);
    return { category: this.bitsOf(collisionSystems) >>> 0 || 1, mask: mask >>> 0 };
  }

  private bitsOf(names: string[]): number {
    const { systems } = this;
    const bits = names.reduce((all, name) => all | getOrInsert(systems, name, () => 2 << systems.size), 0);
    checkLimit('collisionSystems', systems.size);
    return bits;
  }
}

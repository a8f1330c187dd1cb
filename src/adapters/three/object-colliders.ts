import { FrontSide, type LOD, Matrix4, type Mesh, type Object3D } from 'three';
import { Collider, World } from '../../3d/index.js';
import { badArgument, checkBits, checkFlag, badNumber, isCoordinate, show } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { checkOptions } from '../../core/options.js';
import { hasVanished } from '../matrix.js';
import type { Fit, SharedShape } from '../shared-shape.js';
import { forEachInstance } from './instances.js';
import { ShapeCache } from './shape-cache.js';

/** The `data` of a collider that follows an object. */
export interface ObjectData {
  object: Mesh;
  /** Its number in an `InstancedMesh` or a `BatchedMesh`. */
  instance?: number;
}

export interface ObjectCollidersOptions {
  /** A world that the colliders join and leave as their objects come and go. It may hold other kinds of data too. */
  world?: { add(collider: Collider<ObjectData>): unknown; remove(collider: Collider<ObjectData>): unknown };
  /** The triangles themselves (the default), their convex hull, or the box around them in the mesh's own frame. */
  shape?: Fit | ((mesh: Mesh) => Fit);
  /** Whether a mesh has an inside. By default it has if it is closed, wound outward, and drawn only from the front. */
  solid?: boolean | 'auto';
  /** Return false to leave out an object and all that is below it. Hidden objects are not left out by default. */
  filter?: (object: Object3D) => boolean;
  static?: boolean;
  sensor?: boolean;
  category?: number;
  mask?: number;
}

/** @internal One mesh or instance, with what its collider was last made from. */
export interface Link {
  collider: Collider<ObjectData>;
  shared: SharedShape;
  matrix: Float64Array;
}

/** For each mesh, by the numbers of its instances. */
type Links = Map<Mesh, (Link | undefined)[]>;

/** Turning changes a matrix's scale by this fraction, in doubles or in floats. That is no reason to scale a shape anew. */
const [OBJECT_ROUNDING, INSTANCE_ROUNDING] = [1e-14, 3e-7];

/** The fat lines of three's add-ons are meshes in name only. */
const isMesh = (object: Object3D): object is Mesh =>
  'isMesh' in object && !('isLineSegmentsGeometry' in (object as Mesh).geometry);

/** What is drawn from behind is seen from within, as a room or a sky dome is. */
const isSeenFromWithin = ({ material }: Mesh): boolean =>
  [material].flat().some((one) => one && one.side !== FrontSide);

/** @internal Puts a mesh's name into the refusals of some work on it. */
export function namingMesh<Result>(call: string, mesh: Mesh, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof OneshadowError)) throw error;
    const subject = mesh.name ? `the mesh ${show(mesh.name)}` : `the mesh with id ${mesh.id}`;
    throw new OneshadowError(error.code, `${call}: ${subject}: ${error.message}`);
  }
}

function checkFit(call: string, fit: Fit): Fit {
  if (fit === 'mesh' || fit === 'hull' || fit === 'box') return fit;
  throw badArgument(call, 'shape', fit, '"mesh", "hull" or "box"');
}

function checkSettings(call: string, options: ObjectCollidersOptions): ObjectCollidersOptions {
  checkOptions(call, options, ['world', 'shape', 'solid', 'filter', 'static', 'sensor', 'category', 'mask']);
  const { world, shape = 'mesh', solid = 'auto', filter } = options;
  if (world !== undefined && !(world instanceof World)) throw badArgument(call, 'world', world, 'a 3D World');
  if (filter !== undefined && typeof filter !== 'function') throw badArgument(call, 'filter', filter, 'a function');
  if (typeof shape !== 'function') checkFit(call, shape);
  if (solid !== 'auto') checkFlag(call, 'solid', solid);
  for (const name of ['static', 'sensor'] as const) checkFlag(call, name, options[name] ?? false);
  for (const name of ['category', 'mask'] as const) checkBits(call, name, options[name] ?? 0);
  return { ...options };
}

function* onlyIn(these: Links, those: Links): Generator<Collider<ObjectData>> {
  for (const [mesh, list] of these) {
    const others = those.get(mesh);
    for (const [i, link] of list.entries()) if (link && link.collider !== others?.[i]?.collider) yield link.collider;
  }
}

/** A collider for every mesh and every instance at or below a three.js object. */
export class ObjectColliders implements Iterable<Collider<ObjectData>> {
  readonly root: Object3D;
  private readonly options: ObjectCollidersOptions;
  private links: Links = new Map();
  private readonly shapes = new ShapeCache();
  private readonly instanceMatrix = new Matrix4();

  /** @param call The name that refusals start with, for a class that is built on this one. */
  constructor(
    root: Object3D,
    options: ObjectCollidersOptions = {},
    private readonly call = 'ObjectColliders',
  ) {
    if (!root?.isObject3D) throw badArgument(call, 'root', root, 'a three.js object, such as a Mesh or gltf.scene');
    this.root = root;
    this.options = checkSettings(call, options);
    this.sync();
  }

  /** The colliders as of the last `sync`, in the order of their objects. */
  get colliders(): Collider<ObjectData>[] {
    return this.allLinks().map(({ collider }) => collider);
  }

  /** @internal */
  allLinks(): Link[] {
    return [...this.links.values()].flat().filter((link) => link !== undefined);
  }

  [Symbol.iterator](): Iterator<Collider<ObjectData>> {
    return this.colliders.values();
  }

  /** The collider of a mesh, or of one of its instances. */
  get(object: Object3D, instance = 0): Collider<ObjectData> | undefined {
    return this.links.get(object as Mesh)?.[instance]?.collider;
  }

  /**
   * Takes up every change of transform, geometry and children. A skinned or morphed mesh keeps the pose in which it
   * was first read unless `deform` is set, which refits its shape. If this throws, no collider has changed.
   */
  sync(options: { deform?: boolean } = {}): this {
    checkOptions(`${this.call}.sync`, options, ['deform']);
    const { deform = false } = options;
    this.root.parent?.updateWorldMatrix(true, false);
    // Not updateWorldMatrix, which leaves a SkinnedMesh's bind matrix behind.
    this.root.updateMatrixWorld(true);
    const changes: (() => void)[] = [];
    const links: Links = new Map();
    this.visit(this.root, (mesh) => {
      const followed = namingMesh(this.call, mesh, () => this.follow(mesh, deform, changes));
      links.set(mesh, followed);
    });
    for (const change of changes) change();
    this.replace(links);
    return this;
  }

  /** Takes the colliders out of their world. A later `sync` makes new ones. */
  dispose(): void {
    this.replace(new Map());
  }

  private visit(object: Object3D, onMesh: (mesh: Mesh) => void): void {
    if (this.options.filter && !this.options.filter(object)) return;
    if (isMesh(object)) onMesh(object);
    const coarser = 'isLOD' in object ? (object as LOD).levels.slice(1) : [];
    for (const child of object.children) {
      if (!coarser.some((level) => level.object === child)) this.visit(child, onMesh);
    }
  }

  private follow(mesh: Mesh, deform: boolean, changes: (() => void)[]): (Link | undefined)[] {
    const { shape = 'mesh', solid: wanted = 'auto' } = this.options;
    const fit = typeof shape === 'function' ? checkFit(this.call, shape(mesh)) : shape;
    const solid = wanted === 'auto' && isSeenFromWithin(mesh) ? false : wanted;
    const [before, links] = [this.links.get(mesh), [] as (Link | undefined)[]];
    let last: { part: object; shared: SharedShape | null } | undefined;
    forEachInstance(mesh, this.instanceMatrix, (instance, matrix, part) => {
      if (last?.part !== part) last = { part, shared: this.shapes.get({ mesh, fit, solid, ...part }, deform) };
      if (!last.shared) return;
      const data = instance === undefined ? { object: mesh } : { object: mesh, instance };
      links[instance ?? 0] = this.update(before?.[instance ?? 0], data, last.shared, matrix, changes);
    });
    return links;
  }

  /** The link that stands for a matrix. What must be done to an existing collider is left in `changes`. */
  private update(
    link: Link | undefined,
    data: ObjectData,
    shared: SharedShape,
    { elements }: Matrix4,
    changes: (() => void)[],
  ): Link | undefined {
    if (link?.shared === shared && elements.every((value, i) => value === link.matrix[i])) return link;
    if (hasVanished(elements)) return undefined;
    const wrong = elements.findIndex((value) => !isCoordinate(value));
    if (wrong >= 0) {
      const owner = data.instance === undefined ? 'its world matrix' : `instance ${data.instance}`;
      throw badNumber(owner, `element ${wrong}`, elements[wrong]);
    }
    const { shape, position, rotation, scale } = shared.place(elements);
    const matrix = Float64Array.from(elements);
    if (!link) {
      const { static: isStatic, sensor, category, mask } = this.options;
      const settings = { position, rotation, scale, data, static: isStatic, sensor, category, mask };
      return { collider: new Collider(shape, settings), shared, matrix };
    }
    const { collider } = link;
    const rounding = data.instance === undefined ? OBJECT_ROUNDING : INSTANCE_ROUNDING;
    const keepsSize =
      collider.shape === shape &&
      Object.values(collider.scale).every((value, axis) => Math.abs(value - scale[axis]) <= rounding * Math.abs(value));
    // A trial, which throws now if the real one would later.
    if (!keepsSize) new Collider(shape, { scale });
    changes.push(() => {
      if (!keepsSize && collider.shape !== shape) collider.setScale(1).setShape(shape);
      if (!keepsSize) collider.setScale(...scale);
      collider.setPosition(...position).setRotation(rotation);
    });
    return { collider, shared, matrix };
  }

  private replace(links: Links): void {
    const [{ world }, before] = [this.options, this.links];
    this.links = links;
    if (!world) return;
    for (const collider of onlyIn(before, links)) world.remove(collider);
    for (const collider of onlyIn(links, before)) world.add(collider);
  }
}

import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import type { Collider } from '../../3d/index.js';
import { badArgument } from '../../core/checks.js';
import { checkOptions } from '../../core/options.js';
import { Body, type BodyOptions, Simulation } from '../../physics3d/index.js';
import { MATRIX_ROUNDING, poseOf } from '../matrix.js';
import {
  type Link,
  namingMesh,
  ObjectColliders,
  type ObjectCollidersOptions,
  type ObjectData,
} from './object-colliders.js';

export interface ObjectBodiesOptions extends Omit<ObjectCollidersOptions, 'world'> {
  /** The simulation that the bodies join and leave as their objects come and go. It may hold other kinds of data too. */
  simulation: { add(body: Body<ObjectData>): unknown; remove(body: Body<ObjectData>): unknown };
  /** The options of each new `Body`. By default it is dynamic, unless `static` is set. */
  body?: BodyOptions | ((mesh: Mesh, instance?: number) => BodyOptions | undefined);
}

interface Entry {
  body: Body<ObjectData>;
  link: Link;
  /** The object's matrix in the frame of its body: its scale, with any mirror or shear. */
  stretch: Matrix4;
}

const CALL = 'ObjectBodies';
const OPTIONS = ['simulation', 'body', 'shape', 'solid', 'filter', 'static', 'sensor', 'category', 'mask'];

function rigidMatrix({ position, rotation: { x, y, z, w } }: Body['interpolated']): Matrix4 {
  return new Matrix4()
    .makeRotationFromQuaternion(new Quaternion(x, y, z, w))
    .setPosition(position.x, position.y, position.z);
}

/** Keeps the object's own `scale`. Under a parent of uneven scale only a shear will do, and so only its `matrix`. */
function setLocalMatrix(object: Object3D, matrix: Matrix4): void {
  const pose = poseOf(matrix.clone().scale(new Vector3(1, 1, 1).divide(object.scale)).elements);
  object.matrix.copy(matrix);
  if (pose?.scale.every((size) => Math.abs(size - 1) <= MATRIX_ROUNDING)) object.quaternion.fromArray(pose.rotation);
  else object.matrixAutoUpdate = false;
  object.position.setFromMatrixPosition(matrix);
  object.updateMatrixWorld(true);
}

/** Moves an object or an instance. Returns its world matrix as it will be read back, with its rounding. */
function place({ object, instance }: ObjectData, world: Matrix4): Matrix4 {
  const frame = instance === undefined ? object.parent : object;
  if (frame) world.premultiply(frame.matrixWorld.clone().invert());
  if (instance === undefined) {
    setLocalMatrix(object, world);
    return object.matrixWorld;
  }
  const instances = object as InstancedMesh;
  instances.setMatrixAt(instance, world);
  if (instances.isInstancedMesh) instances.instanceMatrix.needsUpdate = true;
  // Three culls and picks by these, and makes them anew when they are null.
  instances.boundingBox = instances.boundingSphere = null;
  instances.getMatrixAt(instance, world);
  return world.premultiply(object.matrixWorld);
}

/** A rigid body for every mesh and every instance at or below a three.js object. */
export class ObjectBodies implements Iterable<Body<ObjectData>> {
  readonly root: Object3D;
  private readonly options: Pick<ObjectBodiesOptions, 'simulation' | 'body'>;
  private readonly colliders: ObjectColliders;
  private entries = new Map<Collider<ObjectData>, Entry>();

  constructor(root: Object3D, options: ObjectBodiesOptions) {
    checkOptions(CALL, options, OPTIONS);
    const { simulation, body = {}, ...forColliders } = options;
    if (!(simulation instanceof Simulation)) throw badArgument(CALL, 'simulation', simulation, 'a 3D Simulation');
    if (typeof body !== 'function' && typeof body !== 'object')
      throw badArgument(CALL, 'body', body, 'options, or a function');
    this.root = root;
    this.options = { simulation, body };
    this.colliders = new ObjectColliders(root, forColliders, CALL);
    this.followColliders();
  }

  /** The bodies as of the last `sync`, in the order of their objects. */
  get bodies(): Body<ObjectData>[] {
    return Array.from(this.entries.values(), ({ body }) => body);
  }

  [Symbol.iterator](): Iterator<Body<ObjectData>> {
    return this.bodies.values();
  }

  /** The body of a mesh, or of one of its instances. */
  get(object: Object3D, instance = 0): Body<ObjectData> | undefined {
    const collider = this.colliders.get(object, instance);
    return collider && this.entries.get(collider)?.body;
  }

  /** Takes up what you have changed in the objects, and moves the rest to their bodies' `interpolated` poses. */
  sync(options?: { deform?: boolean }): this {
    const before = this.entries;
    this.colliders.sync(options);
    this.followColliders();
    // Parents come before their children.
    for (const [collider, entry] of this.entries) {
      const { body, link, stretch } = entry;
      if (body.type === 'static') continue;
      const pose = entry === before.get(collider) ? body.interpolated : collider;
      link.matrix.set(place(collider.data, rigidMatrix(pose).multiply(stretch)).elements);
    }
    return this;
  }

  /** Takes the bodies out of their simulation. A later `sync` makes new ones. */
  dispose(): void {
    this.colliders.dispose();
    this.followColliders();
  }

  /** Makes every new body before it adds or removes any, since one may be refused. */
  private followColliders(): void {
    const { simulation } = this.options;
    const before = this.entries;
    const entries = new Map<Collider<ObjectData>, Entry>();
    for (const link of this.colliders.allLinks()) {
      const known = before.get(link.collider);
      entries.set(link.collider, known?.link === link ? known : this.entryOf(link, known?.body));
    }
    this.entries = entries;
    for (const [collider, { body }] of before) if (!entries.has(collider)) simulation.remove(body);
    for (const [collider, { body }] of entries) if (!before.has(collider)) simulation.add(body);
  }

  private entryOf(link: Link, known: Body<ObjectData> | undefined): Entry {
    const { collider, matrix } = link;
    const { object, instance } = collider.data;
    const { body: given } = this.options;
    const create = (): Body<ObjectData> =>
      new Body(collider, typeof given === 'function' ? given(object, instance) : given);
    const stretch = rigidMatrix(collider).invert().multiply(new Matrix4().fromArray(matrix)).setPosition(0, 0, 0);
    return { body: known ?? namingMesh(CALL, object, create), link, stretch };
  }
}

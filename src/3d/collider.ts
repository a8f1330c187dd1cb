import { BaseCollider, type BaseColliderOptions, type ColliderOwner } from '../core/collider.js';
import { badArgument, badNumber, checkNumber, isCoordinate } from '../core/checks.js';
import type { OneshadowError } from '../core/errors.js';
import { Pose, type PoseRows } from './math/pose.js';
import { Convex } from './shapes/convex.js';
import type { Geometry } from './shapes/geometry.js';
import { Shape } from './shapes/shape.js';
import type { Bounds, Point, Quaternion, Rotation, Vector } from './math/vector.js';
import { fill, load, readDirection, readPoint, Scratch } from './math/vector.js';

export interface ColliderOptions<Data = unknown> extends BaseColliderOptions<Data> {
  position?: Point;
  /** A quaternion. It is normalised, and refused if it is zero. */
  rotation?: Rotation;
  /** One factor, or one per local axis. A negative one mirrors. */
  scale?: number | Point;
  /** The local direction that a one-way platform faces. It blocks only what comes from that side. */
  oneWay?: Point | null;
}

/** The world of a collider that has no pose of its own. Such a collider has no observer. */
type Owner = ColliderOwner<PoseRows, Pose>;

const UNSCALED: Vector = { x: 1, y: 1, z: 1 };
const point = /* @__PURE__ */ new Scratch();
const spare = /* @__PURE__ */ new Pose();

/** A shape at a place. */
export class Collider<Data = unknown> extends BaseCollider<Data> {
  /** @internal Null while its world keeps the pose, in a third of the memory. */ ownPose: Pose | null = new Pose();
  /** @internal `geometry` again if it is one convex piece, which most queries take straight to a kernel. */
  convex: Convex | null = null;

  constructor(shape: Shape, options: ColliderOptions<Data> = {}) {
    super(options, 3);
    const { position, rotation, scale, oneWay } = options;
    this.reshape('Collider', shape, scale === undefined ? UNSCALED : readScale('Collider', scale));
    if (position !== undefined) this.position = position;
    if (rotation !== undefined) this.rotation = rotation;
    if (oneWay !== undefined) this.oneWay = oneWay;
  }

  setPosition(x: number, y: number, z: number): this {
    if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) throw badPosition([x, y, z]);
    const pose = this.ownPose;
    if (pose === null) (this.owner as Owner).poses.setPosition(this.slot, x, y, z);
    else {
      pose.x = x;
      pose.y = y;
      pose.z = z;
    }
    this.notifyMoved();
    return this;
  }

  /** Takes a quaternion of any length but zero. */
  setRotation(rotation: Rotation): this {
    this.turn('setRotation', rotation);
    return this;
  }

  /** Takes one factor for all axes, or three. */
  setScale(factor: number): this;
  setScale(x: number, y: number, z: number): this;
  setScale(x: number, y?: number, z?: number): this {
    const scale = y === undefined && z === undefined ? x : ([x, y, z] as number[]);
    return this.reshape('setScale', this.traits.shape as Shape, readScale('setScale', scale));
  }

  /** Changes the shape. The collider keeps its identity, its place and its open pairs. */
  setShape(shape: Shape): this {
    return this.reshape('setShape', shape, this.factors);
  }

  get position(): Readonly<Vector> {
    const { x, y, z } = this.ownPose ?? (this.owner as Owner).poses.readPosition(this.slot, spare);
    return { x, y, z };
  }

  set position(position: Point) {
    readPoint('Collider', 'position', position, point);
    this.setPosition(point.x, point.y, point.z);
  }

  get rotation(): Readonly<Quaternion> {
    const { qx, qy, qz, qw } = this.peekPose(spare);
    return { x: qx, y: qy, z: qz, w: qw };
  }

  set rotation(rotation: Rotation) {
    this.turn('Collider', rotation);
  }

  get scale(): Readonly<Vector> {
    return { ...this.factors };
  }

  set scale(scale: number | Point) {
    this.reshape('Collider', this.traits.shape as Shape, readScale('Collider', scale));
  }

  get shape(): Shape {
    return this.traits.shape as Shape;
  }

  set shape(shape: Shape) {
    this.setShape(shape);
  }

  get oneWay(): Readonly<Vector> | null {
    return this.facing && { ...this.facing };
  }

  set oneWay(direction: Point | null | undefined) {
    if (direction === null || direction === undefined) this.ownTraits().facing = null;
    else {
      readDirection('Collider', 'oneWay', direction, point);
      this.ownTraits().facing = readPoint('Collider', 'oneWay', direction, { x: 0, y: 0, z: 0 });
    }
    this.observer?.changed(this);
  }

  /** Its tight AABB, in world space. */
  get bounds(): Readonly<Record<keyof Bounds, Readonly<Vector>>> {
    const min = { x: Infinity, y: Infinity, z: Infinity };
    const max = { x: -Infinity, y: -Infinity, z: -Infinity };
    this.geometry.extend({ min, max }, this.peekPose(new Pose()));
    return { min, max };
  }

  /** How far a convex shape reaches beyond its vertices, in world units. */
  get radius(): number {
    return this.convex?.radius ?? 0;
  }

  /**
   * The corners in world space, in the order given: one for a sphere, and all of a mesh's.
   * A compound gives those of its pieces, and a support-function shape some hundreds of points on its surface.
   */
  vertices(): Vector[] {
    const local = this.geometry.vertices();
    const pose = this.peekPose(spare);
    const vertex = (_: unknown, i: number): Vector => fill(undefined, pose.toWorld(load(point, local, 3 * i)));
    return Array.from({ length: local.length / 3 }, vertex);
  }

  /** @internal Asking for it takes it back from the world for good, so that pair queries read it at full speed. */
  get pose(): Pose {
    return this.ownPose ?? (this.owner as Owner).unpack(this);
  }

  /** @internal The shape's geometry, with the scale baked in. */
  get geometry(): Geometry {
    return this.traits.geometry as Geometry;
  }

  /** @internal `oneWay`, as it was given. */
  get facing(): Vector | null {
    return this.traits.facing as Vector | null;
  }

  /** @internal */
  get factors(): Vector {
    return (this.traits.factors as Vector | null) ?? UNSCALED;
  }

  /** @internal Its pose, to be read only. If the world keeps that, it is copied to `out`. */
  peekPose(out: Pose): Pose {
    return this.ownPose ?? (this.owner as Owner).poses.read(this.slot, out);
  }

  private turn(call: string, rotation: Rotation): void {
    const pose = (this.ownPose ?? spare).setRotation(call, 'rotation', rotation);
    if (pose === spare) (this.owner as Owner).poses.setRotation(this.slot, pose);
    this.notifyMoved();
  }

  private reshape(call: string, shape: Shape, factors: Vector): this {
    if (!(shape instanceof Shape)) throw badArgument(call, 'shape', shape, 'a 3D shape, such as box(2, 1, 1)');
    const geometry = shape.scaled(call, factors);
    const traits = this.ownTraits();
    traits.shape = shape;
    traits.geometry = geometry;
    traits.factors = factors === UNSCALED ? null : factors;
    this.convex = geometry instanceof Convex ? geometry : null;
    this.owner?.reshaped(this);
    this.notifyMoved();
    return this;
  }
}

function readScale(call: string, scale: number | Point): Vector {
  const factors = typeof scale === 'number' ? [checkNumber(call, 'scale', scale), scale, scale] : scale;
  return readPoint(call, 'scale', factors, { x: 1, y: 1, z: 1 });
}

function badPosition(values: unknown[]): OneshadowError {
  const axis = values.findIndex((value) => !isCoordinate(value));
  return badNumber('setPosition', 'xyz'[axis], values[axis]);
}

/** @internal Refuses anything but a 3D collider, such as a bare shape. */
export function checkCollider(call: string, name: string, collider: Collider): void {
  // The first test is free once V8 knows the argument's class; the second walks a chain.
  if (collider?.constructor !== Collider && !(collider instanceof Collider)) {
    throw badArgument(call, name, collider, 'a 3D Collider, as made by new Collider(shape)');
  }
}

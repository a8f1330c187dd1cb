import { BaseCollider, type BaseColliderOptions, type ColliderOwner } from '../core/collider.js';
import { badArgument, badNumber, checkNumber } from '../core/checks.js';
import * as checks from '../core/checks.js';
import type { OneshadowError } from '../core/errors.js';
import { Pose, type PoseRows } from './math/pose.js';
import { mapPoints, scaling } from './shapes/affine.js';
import { boundsOf } from './shapes/aabb.js';
import { Convex } from './shapes/convex.js';
import type { Geometry } from './shapes/geometry.js';
import { pointsOf } from './shapes/pieces.js';
import { Shape } from './shapes/shape.js';
import { type Bounds, type Point, readDirection, readPoint, Scratch, type Vector } from './math/vector.js';

export interface ColliderOptions<Data = unknown> extends BaseColliderOptions<Data> {
  position?: Point;
  /** Radians, from x toward y. */
  angle?: number;
  /** One factor, or one per axis. A negative one mirrors. */
  scale?: number | Point;
  /** The local direction that a one-way platform faces. It blocks only what comes from that side. */
  oneWay?: Point | null;
}

// V8 checks an imported binding at every use. Local copies along the path of a polygon pair make it 5% faster.
const isCoordinate = checks.isCoordinate;

/** The world of a collider that has no pose of its own. Such a collider has no observer. */
type Owner = ColliderOwner<PoseRows, Pose>;

const UNSCALED: Vector = { x: 1, y: 1 };
const point = /* @__PURE__ */ new Scratch();
/** Carries a packed collider's numbers to and from its row. As arguments, they would be boxed wherever V8 does not inline. */
const spare = /* @__PURE__ */ new Pose();

/** A shape at a place. */
export class Collider<Data = unknown> extends BaseCollider<Data> {
  /** @internal Null while its world keeps the pose, in a third of the memory. */ ownPose: Pose | null = new Pose();
  /** @internal `geometry` again if it is one convex piece, which most queries take straight to a kernel. */
  convex: Convex | null = null;

  constructor(shape: Shape, options: ColliderOptions<Data> = {}) {
    super(options, 2);
    const { position, angle, scale, oneWay } = options;
    this.reshape('Collider', shape, scale === undefined ? UNSCALED : readScale('Collider', scale));
    if (position !== undefined) this.position = position;
    if (angle !== undefined) this.setAngle(checkNumber('Collider', 'angle', angle));
    this.oneWay = oneWay;
  }

  setPosition(x: number, y: number): this {
    if (!isCoordinate(x) || !isCoordinate(y)) throw badPosition(x, y);
    const pose = this.ownPose || spare;
    pose.x = x;
    pose.y = y;
    return pose === spare ? this.moveInTable() : this.notifyMoved();
  }

  setAngle(angle: number): this {
    if (!isCoordinate(angle)) throw badNumber('setAngle', 'angle', angle);
    const pose = this.ownPose;
    if (pose === null) {
      spare.angle = angle;
      return this.turnInTable();
    }
    // Games pose every sprite in every frame, and many of those never turn.
    if (pose.angle !== angle) {
      pose.angle = angle;
      pose.turn();
    }
    return this.notifyMoved();
  }

  setScale(x: number, y: number = x): this {
    return this.reshape('setScale', this.traits.shape as Shape, readScale('setScale', [x, y]));
  }

  /** Changes the shape. The collider keeps its identity, its place and its open pairs. */
  setShape(shape: Shape): this {
    return this.reshape('setShape', shape, this.factors);
  }

  get position(): Readonly<Vector> {
    const { x, y } = this.ownPose ?? (this.owner as Owner).poses.readPosition(this.slot, spare);
    return { x, y };
  }

  set position(position: Point) {
    readPoint('Collider', 'position', position, point);
    this.setPosition(point.x, point.y);
  }

  get angle(): number {
    return this.peekPose(spare).angle;
  }

  set angle(angle: number) {
    this.setAngle(angle);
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
      this.ownTraits().facing = readPoint('Collider', 'oneWay', direction, { x: 0, y: 0 });
    }
    this.observer?.changed(this);
  }

  /** Its tight AABB, in world space. */
  get bounds(): Readonly<Record<keyof Bounds, Readonly<Vector>>> {
    return boundsOf(this.geometry, this.peekPose(new Pose()));
  }

  /** How far a convex shape reaches beyond its vertices, in world units. */
  get radius(): number {
    return this.convex?.radius ?? 0;
  }

  /**
   * The corners in world space, in the order given: one for a circle, and a polygon's outline before its holes.
   * A compound gives those of its pieces, and a support-function shape a fine polygon on its boundary.
   */
  vertices(): Vector[] {
    const { convex, factors } = this;
    const { points } = this.traits.shape as Shape;
    const local = points ? mapPoints(points, scaling(factors)) : pointsOf(convex?.faceted() ?? this.geometry);
    const placed = new Float64Array(local.length);
    this.peekPose(spare).place(local, placed, 0);
    return Array.from({ length: local.length / 2 }, (_, i) => ({ x: placed[2 * i] + 0, y: placed[2 * i + 1] + 0 }));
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

  // These two are apart from their callers so that V8 can inline four of those into one loop: 20% for flush tiles.
  private moveInTable(): this {
    const owner = this.owner as Owner;
    owner.poses.setPosition(this.slot, spare);
    owner.moved(this.slot);
    return this;
  }

  private turnInTable(): this {
    const owner = this.owner as Owner;
    owner.poses.setAngle(this.slot, spare);
    owner.moved(this.slot);
    return this;
  }

  private reshape(call: string, shape: Shape, factors: Vector): this {
    if (!(shape instanceof Shape)) throw badArgument(call, 'shape', shape, 'a 2D shape, such as box(2, 1)');
    const geometry = shape.scaled(call, factors);
    const traits = this.ownTraits();
    traits.shape = shape;
    traits.geometry = geometry;
    traits.factors = factors === UNSCALED ? null : factors;
    this.convex = geometry instanceof Convex ? geometry : null;
    this.owner?.reshaped(this);
    return this.notifyMoved();
  }
}

function readScale(call: string, scale: number | Point): Vector {
  const factors = typeof scale === 'number' ? [checkNumber(call, 'scale', scale), scale] : scale;
  return readPoint(call, 'scale', factors, { x: 0, y: 0 });
}

function badPosition(x: unknown, y: unknown): OneshadowError {
  return isCoordinate(x) ? badNumber('setPosition', 'y', y) : badNumber('setPosition', 'x', x);
}

/** @internal Refuses anything but a 2D collider, such as a bare shape. */
export function checkCollider(call: string, name: string, collider: Collider): void {
  // The first test is free once V8 knows the argument's class; the second walks a chain.
  if (collider?.constructor !== Collider && !(collider instanceof Collider)) {
    throw badArgument(call, name, collider, 'a 2D Collider, as made by new Collider(shape)');
  }
}

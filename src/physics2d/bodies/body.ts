import { checkCollider, type Collider } from '../../2d/collider.js';
import { type Point, readPoint, Scratch, type Vector } from '../../2d/math/vector.js';
import { checkObject } from '../../core/options.js';
import { badArgument, checkFlag, checkNumber, checkSize } from '../../core/checks.js';
import { checkPositive, outOfRange } from '../checks.js';
import { wake } from './islands.js';
import { spreadOf } from './mass.js';
import { DYNAMIC, Rigid, STATIC } from './rigid.js';

/** A dynamic body is moved by forces and contacts, a kinematic one by its velocity alone, and a static one not at all. */
export type BodyType = 'static' | 'kinematic' | 'dynamic';
const TYPES: readonly BodyType[] = ['static', 'kinematic', 'dynamic'];

export interface BodyOptions {
  /** Default: static if the collider is, else dynamic. */
  type?: BodyType;
  /** Mass per unit of area. Default 1. */
  density?: number;
  /** The whole mass, instead of a density. */
  mass?: number;
  /** A pair has the geometric mean of its two. Default 0.6. */
  friction?: number;
  /** The share of its speed that a bounce returns, from 0 to 1. A pair has the greater of its two. Default 0. */
  restitution?: number;
  velocity?: Point;
  /** Radians per second. */
  angularVelocity?: number;
  /** The rate per second at which its velocity fades. Default 0. */
  linearDamping?: number;
  angularDamping?: number;
  /** Default 1. */
  gravityScale?: number;
  /** Nothing turns it. */
  fixedRotation?: boolean;
  /** It is kept from passing through moving bodies, as every body is from passing through static ones. */
  bullet?: boolean;
  /** One-way platforms let it fall. */
  dropThrough?: boolean;
}

const vector = /* @__PURE__ */ new Scratch();
const arm = /* @__PURE__ */ new Scratch();

/** A collider with mass and motion. Every option is also a property. To teleport it, move its collider. */
export class Body<Data = unknown> {
  readonly collider: Collider<Data>;
  /** @internal */ readonly rigid: Rigid;

  constructor(collider: Collider<Data>, options: BodyOptions = {}) {
    checkCollider('Body', 'collider', collider);
    checkObject('Body', 'options', options);
    this.collider = collider;
    const rigid = (this.rigid = new Rigid(this, collider));
    rigid.kind = readKind(options.type ?? (collider.static ? 'static' : 'dynamic'));
    this.density = options.density ?? 1;
    if (options.mass !== undefined) this.mass = options.mass;
    this.friction = options.friction ?? 0.6;
    this.restitution = options.restitution ?? 0;
    this.velocity = options.velocity ?? [0, 0];
    this.angularVelocity = options.angularVelocity ?? 0;
    this.linearDamping = options.linearDamping ?? 0;
    this.angularDamping = options.angularDamping ?? 0;
    this.gravityScale = options.gravityScale ?? 1;
    this.fixedRotation = options.fixedRotation ?? false;
    this.bullet = options.bullet ?? false;
    this.dropThrough = options.dropThrough ?? false;
    // Last, since it changes the collider.
    this.type = TYPES[rigid.kind];
  }

  get type(): BodyType {
    return TYPES[this.rigid.kind];
  }

  set type(type: BodyType) {
    const { rigid } = this;
    const kind = readKind(type);
    checkWeight(kind, rigid.isMassGiven ? 'mass' : 'density', rigid.weight);
    this.set('kind', kind);
    this.collider.static = kind === STATIC;
    if (kind !== STATIC) return;
    rigid.velocityX = rigid.velocityY = rigid.spin = rigid.forceX = rigid.forceY = rigid.torque = 0;
    rigid.isAwake = false;
  }

  get density(): number {
    const { weight, isMassGiven } = this.rigid;
    return isMassGiven ? weight / spreadOf(this.collider.geometry).amount : weight;
  }

  set density(density: number) {
    this.setWeight('density', density);
  }

  /** Infinite unless it is dynamic. Once set, it stays when the shape changes. */
  get mass(): number {
    return this.rigid.locate().mass;
  }

  set mass(mass: number) {
    this.setWeight('mass', mass);
  }

  /** The moment of inertia about `center`. Infinite if nothing can turn it. */
  get inertia(): number {
    return this.rigid.locate().inertia;
  }

  /** The centre of mass in world space. A body that is not dynamic turns about its collider's position instead. */
  get center(): Vector {
    const { x, y } = this.rigid.locate();
    return { x: x + 0, y: y + 0 };
  }

  /** That of `center`. A static body's is always zero. */
  get velocity(): Vector {
    return { x: this.rigid.velocityX + 0, y: this.rigid.velocityY + 0 };
  }

  set velocity(velocity: Point) {
    readPoint('Body', 'velocity', velocity, vector);
    this.setMotion('Body', vector.x, vector.y, this.rigid.spin);
  }

  setVelocity(x: number, y: number): this {
    return this.setMotion('setVelocity', x, y, this.rigid.spin);
  }

  get angularVelocity(): number {
    return this.rigid.spin + 0;
  }

  set angularVelocity(spin: number) {
    this.setMotion('Body', this.rigid.velocityX, this.rigid.velocityY, spin);
  }

  get friction(): number {
    return this.rigid.friction;
  }

  set friction(friction: number) {
    this.set('friction', checkSize('Body', 'friction', friction));
  }

  get restitution(): number {
    return this.rigid.restitution;
  }

  set restitution(share: number) {
    if (checkSize('Body', 'restitution', share) > 1) throw outOfRange('Body', 'restitution', share, '0 to 1');
    this.set('restitution', share);
  }

  get linearDamping(): number {
    return this.rigid.linearDamping;
  }

  set linearDamping(rate: number) {
    this.rigid.linearDamping = checkSize('Body', 'linearDamping', rate);
  }

  get angularDamping(): number {
    return this.rigid.angularDamping;
  }

  set angularDamping(rate: number) {
    this.rigid.angularDamping = checkSize('Body', 'angularDamping', rate);
  }

  get gravityScale(): number {
    return this.rigid.gravityScale;
  }

  set gravityScale(scale: number) {
    this.set('gravityScale', checkNumber('Body', 'gravityScale', scale));
  }

  get fixedRotation(): boolean {
    return this.rigid.isUpright;
  }

  set fixedRotation(isFixed: boolean) {
    this.set('isUpright', checkFlag('Body', 'fixedRotation', isFixed));
    if (isFixed) this.rigid.spin = 0;
  }

  get bullet(): boolean {
    return this.rigid.isBullet;
  }

  set bullet(isBullet: boolean) {
    this.rigid.isBullet = checkFlag('Body', 'bullet', isBullet);
  }

  get dropThrough(): boolean {
    return this.rigid.isDropping;
  }

  set dropThrough(isDropping: boolean) {
    this.set('isDropping', checkFlag('Body', 'dropThrough', isDropping));
  }

  /** False for a static body, for a kinematic one that stands still, and for a dynamic one that sleeps. */
  get awake(): boolean {
    return this.rigid.isAwake || (this.rigid.kind !== STATIC && this.rigid.hasChanged());
  }

  /** Wakes it, and all that it leans on or is joined to. */
  wake(): this {
    wake(this.rigid);
    return this;
  }

  /** The velocity of its material at a world point. */
  velocityAt(point: Point): Vector {
    const { velocityX, velocityY, spin } = this.readArm('velocityAt', point);
    return { x: velocityX - spin * arm.y + 0, y: velocityY + spin * arm.x + 0 };
  }

  /** Pushes throughout the next step, at a world point or else at `center`. */
  applyForce(force: Point, point?: Point): this {
    const { x, y } = readPoint('applyForce', 'force', force, vector);
    const rigid = this.readArm('applyForce', point);
    if (rigid.kind !== DYNAMIC || (x === 0 && y === 0)) return this;
    rigid.forceX += x;
    rigid.forceY += y;
    rigid.torque += arm.x * y - arm.y * x;
    return this.wake();
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: number): this {
    if (checkNumber('applyTorque', 'torque', torque) === 0 || this.rigid.kind !== DYNAMIC) return this;
    this.rigid.torque += torque;
    return this.wake();
  }

  /** Changes its momentum at once, at a world point or else at `center`. */
  applyImpulse(impulse: Point, point?: Point): this {
    const { x, y } = readPoint('applyImpulse', 'impulse', impulse, vector);
    const { velocityX, velocityY, spin, inverseMass, inverseInertia } = this.readArm('applyImpulse', point);
    const turned = spin + inverseInertia * (arm.x * y - arm.y * x);
    return this.setMotion('applyImpulse', velocityX + inverseMass * x, velocityY + inverseMass * y, turned);
  }

  applyAngularImpulse(impulse: number): this {
    const { velocityX, velocityY, spin, inverseInertia } = this.rigid.locate();
    const turned = spin + inverseInertia * checkNumber('applyAngularImpulse', 'impulse', impulse);
    return this.setMotion('applyAngularImpulse', velocityX, velocityY, turned);
  }

  /** Sets `arm` to lead from the centre of mass to a point. */
  private readArm(call: string, point: Point | undefined): Rigid {
    const rigid = this.rigid.locate();
    const { x, y } = point === undefined ? rigid : readPoint(call, 'point', point, arm);
    arm.x = x - rigid.x;
    arm.y = y - rigid.y;
    return rigid;
  }

  private setMotion(call: string, x: number, y: number, spin: number): this {
    const { rigid } = this;
    checkNumber(call, 'velocity.x', x);
    checkNumber(call, 'velocity.y', y);
    checkNumber(call, 'angularVelocity', spin);
    if (rigid.kind === STATIC || (x === rigid.velocityX && y === rigid.velocityY && spin === rigid.spin)) return this;
    rigid.velocityX = x;
    rigid.velocityY = y;
    rigid.spin = spin;
    return this.wake();
  }

  private setWeight(name: 'mass' | 'density', weight: number): void {
    this.set('weight', checkWeight(this.rigid.kind, name, weight));
    this.set('isMassGiven', name === 'mass');
  }

  /** Games set the same value in every frame, which must not keep a body awake. */
  private set<Key extends keyof Rigid>(key: Key, value: Rigid[Key]): void {
    if (this.rigid[key] === value) return;
    this.rigid[key] = value;
    this.rigid.edit();
  }
}

function readKind(type: BodyType): number {
  if (!TYPES.includes(type)) throw badArgument('Body', 'type', type, "'dynamic', 'kinematic' or 'static'");
  return TYPES.indexOf(type);
}

function checkWeight(kind: number, name: string, weight: number): number {
  if (kind !== DYNAMIC) return checkSize('Body', name, weight);
  if (weight === 0) throw outOfRange('Body', name, weight, "more than zero, or make the body 'static'");
  return checkPositive('Body', name, weight);
}

/** @internal */
export function checkBody(call: string, name: string, body: Body): void {
  if (!(body instanceof Body)) throw badArgument(call, name, body, 'a Body, as made by new Body(collider)');
}

import { badArgument, checkFlag, checkNumber, checkSize, isCoordinate } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { checkOptions } from '../core/options.js';
import { Vec } from '../world/vec.js';
import type { AnyCollider, Binding, Types } from './binding.js';
import { BodyState, Fixture } from './body-state.js';
import { checkPositive, checkShare, checkWhole, invalidState, outOfRange } from './checks.js';
import { DYNAMIC, STATIC } from './constants.js';
import { applyTensor, transformOf, vec } from './transforms.js';

/** A dynamic body is moved by forces and contacts, a kinematic one by its velocity alone, and a static one not at all. */
export type BodyType = 'static' | 'kinematic' | 'dynamic';
const TYPES: readonly BodyType[] = ['static', 'kinematic', 'dynamic'];

export interface Material {
  /** Mass per unit of area in 2D, and of volume in 3D. Default 1. */
  density?: number;
  /** A pair has the geometric mean of its two. Default 0.6. */
  friction?: number;
  /** The share of its speed that a bounce returns, from 0 to 1. A pair has the greater of its two. Default 0. */
  restitution?: number;
}

export interface BodyOptionsOf<Point, Spin> extends Material {
  /** Default: static if the collider is, else dynamic. */
  type?: BodyType;
  /** The whole mass, instead of a density. */
  mass?: number;
  velocity?: Point;
  /** Radians per second. */
  angularVelocity?: Spin;
  /** The rate per second at which its velocity fades. Default 0. */
  linearDamping?: number;
  angularDamping?: number;
  /** Default 1. */
  gravityScale?: number;
  /** The torque against rolling, as a share of the normal force times the radius. Default 0. */
  rollingResistance?: number;
  /** In its own axes. Friction acts as if its surface moved so, as a conveyor's does. */
  surfaceVelocity?: Point;
  /** Bodies with the same number, other than 0, never collide. */
  group?: number;
  /** Nothing turns it. */
  fixedRotation?: boolean;
  /** Even when it is deflected within a step, it passes through no moving body. */
  bullet?: boolean;
  /** One-way platforms let it fall. */
  dropThrough?: boolean;
}

const MATERIAL = ['density', 'friction', 'restitution'] as const;
/** In the order in which they are applied. */
const PROPERTIES = [
  ...MATERIAL,
  'mass',
  'velocity',
  'angularVelocity',
  'linearDamping',
  'angularDamping',
  'gravityScale',
  'rollingResistance',
  'surfaceVelocity',
  'group',
  'fixedRotation',
  'bullet',
  'dropThrough',
] as const;
const OPTIONS = ['type', ...PROPERTIES];

// Scratch, so that the calls which games make in every frame allocate nothing. None carries a value past its method.
const given = /* @__PURE__ */ new Vec();
const arm = /* @__PURE__ */ new Vec();
const linear = /* @__PURE__ */ new Vec();
const angular = /* @__PURE__ */ new Vec();

/** A collider with mass and motion. Every option is also a property. To teleport it, move its collider. */
export abstract class BaseBody<T extends Types> {
  readonly collider: T['collider'];
  /** @internal */ readonly state: BodyState;

  /** @internal */
  protected constructor(
    binding: Binding,
    collider: T['collider'],
    options: BodyOptionsOf<T['point'], T['spinInput']> = {},
  ) {
    binding.checkCollider('Body', 'collider', collider);
    checkOptions('Body', options, OPTIONS);
    this.collider = collider;
    const state = (this.state = new BodyState(binding, this, collider as AnyCollider));
    const type = options.type ?? (state.collider.static ? 'static' : 'dynamic');
    state.settings.kind = readKind(type);
    for (const name of PROPERTIES) if ((options[name] ?? null) !== null) Reflect.set(this, name, options[name]);
    // Last, since it changes the collider.
    this.type = type;
  }

  get type(): BodyType {
    return TYPES[this.state.settings.kind];
  }

  set type(type: BodyType) {
    const { state } = this;
    const kind = readKind(type);
    if (state.walker && kind !== DYNAMIC)
      throw invalidState("Body: a character's body is always dynamic. Use a Mover instead.");
    checkWeight(kind, state.settings.isMassGiven ? 'mass' : 'density', state.settings.weight);
    if (kind === DYNAMIC) for (const { collider } of state.fixtures) state.binding.massOf('Body', collider);
    if (kind !== state.settings.kind) state.host?.checkIdle('type');
    state.set('kind', kind);
    for (const { collider } of state.fixtures)
      if (collider.static !== (kind === STATIC)) collider.static = kind === STATIC;
    if (kind !== STATIC) return;
    for (const motion of [state.velocity, state.spin, state.force, state.torque]) motion.set(motion, 0);
    state.push();
  }

  get density(): number {
    const { binding, collider, settings } = this.state;
    return settings.isMassGiven ? settings.weight / binding.massOf('density', collider).measure : settings.weight;
  }

  set density(density: number) {
    this.setWeight('density', density);
  }

  /** Infinite unless it is dynamic. Once set, it stays when the shape changes. */
  get mass(): number {
    return this.state.weigh().mass;
  }

  set mass(mass: number) {
    this.setWeight('mass', mass);
  }

  /** About `center`. In 3D it is a tensor of nine numbers in the collider's own axes. Infinite if nothing can turn it. */
  get inertia(): T['inertia'] {
    return this.state.binding.inertia(this.state.weigh().inertia);
  }

  /** The centre of mass in world space. A body that is not dynamic turns about its collider's position instead. */
  get center(): Readonly<T['vector']> {
    return this.vector(this.state.center(linear));
  }

  /** That of `center`. A static body's is always zero. */
  get velocity(): Readonly<T['vector']> {
    return this.vector(this.state.pull().velocity);
  }

  set velocity(velocity: T['point']) {
    this.setLinear('Body', this.state.binding.readPoint('Body', 'velocity', velocity, given));
  }

  get angularVelocity(): Readonly<T['spin']> {
    return this.state.binding.spin(this.state.pull().spin) as Readonly<T['spin']>;
  }

  set angularVelocity(spin: T['spinInput']) {
    const { state } = this;
    this.setMotion('Body', state.pull().velocity, state.binding.readSpin('Body', 'angularVelocity', spin, given));
  }

  get friction(): number {
    return this.state.fixtures[0].friction;
  }

  set friction(friction: number) {
    this.setMaterial('friction', checkSize('Body', 'friction', friction));
  }

  get restitution(): number {
    return this.state.fixtures[0].restitution;
  }

  set restitution(share: number) {
    this.setMaterial('restitution', checkShare('Body', 'restitution', share));
  }

  get linearDamping(): number {
    return this.state.settings.linearDamping;
  }

  set linearDamping(rate: number) {
    this.state.set('linearDamping', checkSize('Body', 'linearDamping', rate));
  }

  get angularDamping(): number {
    return this.state.settings.angularDamping;
  }

  set angularDamping(rate: number) {
    this.state.set('angularDamping', checkSize('Body', 'angularDamping', rate));
  }

  get gravityScale(): number {
    return this.state.settings.gravityScale;
  }

  set gravityScale(scale: number) {
    this.state.set('gravityScale', checkNumber('Body', 'gravityScale', scale));
  }

  get rollingResistance(): number {
    return this.state.settings.rollingResistance;
  }

  set rollingResistance(share: number) {
    this.state.set('rollingResistance', checkSize('Body', 'rollingResistance', share));
  }

  get surfaceVelocity(): Readonly<T['vector']> {
    const { surfaceX, surfaceY, surfaceZ } = this.state.settings;
    return this.vector(vec(surfaceX, surfaceY, surfaceZ));
  }

  set surfaceVelocity(velocity: T['point']) {
    const { state } = this;
    const { x, y, z } = state.binding.readPoint('Body', 'surfaceVelocity', velocity, given);
    state.set('surfaceX', x);
    state.set('surfaceY', y);
    state.set('surfaceZ', z);
  }

  get group(): number {
    return this.state.settings.group;
  }

  set group(group: number) {
    this.state.set('group', checkWhole('Body', 'group', group, -1e15, 1e15));
  }

  get fixedRotation(): boolean {
    return this.state.settings.fixedRotation === 1;
  }

  set fixedRotation(isFixed: boolean) {
    const { state } = this;
    if (checkFlag('Body', 'fixedRotation', isFixed)) this.setMotion('Body', state.pull().velocity, new Vec());
    state.set('fixedRotation', +isFixed);
  }

  get bullet(): boolean {
    return this.state.settings.bullet === 1;
  }

  set bullet(isBullet: boolean) {
    this.state.set('bullet', +checkFlag('Body', 'bullet', isBullet));
  }

  get dropThrough(): boolean {
    return this.state.settings.dropThrough === 1;
  }

  set dropThrough(isDropping: boolean) {
    this.state.set('dropThrough', +checkFlag('Body', 'dropThrough', isDropping));
  }

  /** False for a static body, for a kinematic one that stands still, and for a dynamic one that sleeps. */
  get awake(): boolean {
    const { settings, record, hasNewSettings } = this.state;
    return settings.kind !== STATIC && (record === null || record.isAwake || hasNewSettings || this.isDisplaced());
  }

  /** Its collider's pose for drawing: between the last two steps, as far as the clock of `advance` has come. */
  get interpolated(): Readonly<T['pose']> {
    const { binding, collider, host, record, walker } = this.state;
    const pose = transformOf(binding, collider);
    if (host && host.blend < 1 && walker) walker.interpolate(pose.position, host.blend);
    else if (host && record && host.blend < 1 && !this.isDisplaced()) {
      const from = host.flat.readVector(record.previous, linear);
      pose.position.set(pose.position.add(from, -1), host.blend).add(from);
      pose.rotation = binding.blend(
        host.flat.readRotation(host.flat.rotationIn(record.previous)),
        pose.rotation,
        host.blend,
      );
    }
    return binding.pose(pose) as Readonly<T['pose']>;
  }

  /** Its own collider, and then those attached. */
  get colliders(): T['collider'][] {
    return this.state.fixtures.map(({ collider }) => collider);
  }

  /**
   * Makes a collider part of the body. Its pose at this call is taken as local to the body's own collider, and afterwards
   * reads in world space. It keeps its own filters, and has the body's material unless given one. A sensor adds no mass.
   */
  attach(collider: T['collider'], material: Material = {}): this {
    const { state } = this;
    const { binding, settings } = state;
    binding.checkCollider('attach', 'collider', collider);
    checkOptions('attach', material, MATERIAL);
    const fixture = new Fixture(state, collider as AnyCollider);
    fixture.friction = checkSize('attach', 'friction', material.friction ?? this.friction);
    fixture.restitution = checkShare('attach', 'restitution', material.restitution ?? this.restitution);
    fixture.density = checkSize('attach', 'density', material.density ?? (settings.isMassGiven ? 1 : settings.weight));
    fixture.local = transformOf(binding, fixture.collider);
    if (state.fixtureOf(collider) || fixture.collider.observer !== null) {
      throw invalidState('attach: the collider already belongs to a body. Give each body its own.');
    }
    if (settings.kind === DYNAMIC) binding.massOf('attach', fixture.collider);
    state.host?.addFixture('attach', fixture);
    state.fixtures.push(fixture);
    state.placeAttached();
    fixture.collider.observer = state;
    fixture.collider.static = settings.kind === STATIC;
    state.edit(true);
    return this;
  }

  /** Takes an attached collider off, and leaves it where it is. False if it was not attached. */
  detach(collider: T['collider']): boolean {
    const { state } = this;
    state.binding.checkCollider('detach', 'collider', collider);
    const fixture = state.fixtureOf(collider);
    if (!fixture?.local) return false;
    state.host?.removeFixture(fixture);
    state.fixtures.splice(state.fixtures.indexOf(fixture), 1);
    fixture.collider.observer = null;
    state.edit(true);
    return true;
  }

  /** Wakes it, and all that it leans on or is joined to. */
  wake(): this {
    this.state.host?.checkIdle('wake');
    this.state.wake();
    return this;
  }

  /** The velocity of its material at a world point. */
  velocityAt(point: T['point']): T['vector'] {
    const { velocity, spin } = this.state.pull();
    this.readArm('velocityAt', point, arm);
    return this.vector(linear.cross(spin, arm).add(velocity));
  }

  /** Pushes throughout the next step, at a world point or else at `center`. */
  applyForce(force: T['point'], point?: T['point']): this {
    this.state.binding.readPoint('applyForce', 'force', force, given);
    return this.addLoad('applyForce', given, angular.cross(this.readArm('applyForce', point, arm), given));
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: T['spinInput']): this {
    const { binding } = this.state;
    return this.addLoad('applyTorque', linear.set(linear, 0), binding.readSpin('applyTorque', 'torque', torque, given));
  }

  /** Changes its momentum at once, at a world point or else at `center`. */
  applyImpulse(impulse: T['point'], point?: T['point']): this {
    this.state.binding.readPoint('applyImpulse', 'impulse', impulse, given);
    angular.cross(this.readArm('applyImpulse', point, arm), given);
    linear.set(this.state.pull().velocity).add(given, 1 / this.mass);
    return this.setMotion('applyImpulse', linear, this.spinAfter(angular));
  }

  applyAngularImpulse(impulse: T['spinInput']): this {
    const { binding, velocity } = this.state.pull();
    const call = 'applyAngularImpulse';
    return this.setMotion(call, velocity, this.spinAfter(binding.readSpin(call, 'impulse', impulse, angular)));
  }

  /** @internal */
  protected setLinear(call: string, velocity: Vec): this {
    return this.setMotion(call, velocity, this.state.pull().spin);
  }

  private vector(from: Vec): Readonly<T['vector']> {
    return this.state.binding.vector(from) as Readonly<T['vector']>;
  }

  /** Whether the user has moved its collider since the kernel last had it. */
  private isDisplaced(): boolean {
    const { binding, collider, host, record, isEdited, walker } = this.state;
    if (!isEdited || !host || !record || walker !== null) return false;
    return !host.flat.readVector(record.origin, linear).equals(binding.toWorld(collider, new Vec()));
  }

  /** Replaces an angular impulse by the angular velocity that it leaves. */
  private spinAfter(impulse: Vec): Vec {
    const { binding, collider, spin } = this.state;
    const rotation = binding.rotationOf(collider);
    applyTensor(this.state.weigh().inverseInertia, binding.rotate(binding.invert(rotation), impulse));
    return binding.rotate(rotation, impulse).add(spin);
  }

  /** From the centre of mass to a point, if one is given. */
  private readArm(call: string, point: unknown, out: Vec): Vec {
    const { state } = this;
    if (point === undefined) return out.set(out, 0);
    return state.binding.readPoint(call, 'point', point, out).add(state.center(linear), -1);
  }

  private addLoad(call: string, force: Vec, torque: Vec): this {
    const { state } = this;
    if (state.settings.kind !== DYNAMIC || force.dot(force) + torque.dot(torque) === 0) return this;
    state.host?.checkIdle(call);
    state.pull().force.add(force);
    state.torque.add(torque);
    state.push();
    state.wake();
    return this;
  }

  private setMotion(call: string, velocity: Vec, spin: Vec): this {
    const { state } = this;
    checkMotion(call, 'velocity', velocity);
    checkMotion(call, 'angularVelocity', spin);
    if (state.settings.kind === STATIC || (velocity.equals(state.velocity) && spin.equals(state.spin))) return this;
    state.host?.checkIdle(call);
    state.velocity.set(velocity);
    state.spin.set(spin);
    state.push();
    state.wake();
    return this;
  }

  private setMaterial(name: 'friction' | 'restitution', value: number): void {
    const [own] = this.state.fixtures;
    if (own[name] === value) return;
    own[name] = value;
    this.state.edit(false);
  }

  private setWeight(name: 'mass' | 'density', weight: number): void {
    const { state } = this;
    state.set('weight', checkWeight(state.settings.kind, name, weight));
    state.set('isMassGiven', +(name === 'mass'));
  }
}

function checkMotion(call: string, name: string, { x, y, z }: Vec): void {
  if (isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) return;
  throw new OneshadowError('limit-exceeded', `${call}: ${name} would be past the limit of 1e15. Use a larger unit.`);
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

/** @internal The state of a body, which must be of this dimension. */
export function stateOf(binding: Binding, call: string, name: string, body: unknown): BodyState {
  if (body instanceof BaseBody && body.state.binding === binding) return body.state;
  throw badArgument(call, name, body, `a ${binding.dimension}D Body, as made by new Body(collider)`);
}

import type { Collider } from '../2d/collider.js';
import { type Point, readPoint, Scratch, type Vector } from '../2d/math/vector.js';
import { World } from '../2d/world/index.js';
import { checkObject } from '../core/options.js';
import { badArgument, checkFlag, checkNumber, checkSize } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { Body, checkBody } from './bodies/body.js';
import { wake, wakeAround } from './bodies/islands.js';
import { NO_SLOT } from './bodies/rigid.js';
import { checkPositive, outOfRange } from './checks.js';
import type { Contact, ContactEvent, ContactListener } from './contact/events.js';
import { Joint } from './joints/joint.js';
import { FRAME } from './settings.js';
import { type Cast, castOf, checkCast, transferState, writeCast } from './snapshot.js';
import { Stepper } from './stepper.js';
import { Tape } from './tape.js';

export interface SimulationOptions {
  /** In units per second squared. Default: none. */
  gravity?: Point;
  /** Whether bodies at rest stop being simulated until something disturbs them. Default true. */
  sleep?: boolean;
  /** How many of your units make a metre, such as 50 for pixels. It scales every tolerance. Default 1. */
  unitsPerMeter?: number;
  /** Substeps in a sixtieth of a second. Twice as many make contacts and joints four times as stiff. Default 8. */
  substeps?: number;
  /** Whether a step starts from the impulses of the last. Turn it off only to see why it matters. Default true. */
  warmStarting?: boolean;
}

const MOST_SUBSTEPS = 256;
/** In seconds. A longer step is more likely to be in milliseconds. */
const LONGEST_STEP = 1;
/** A shorter one moves nothing, and dividing by it could overflow. */
const SHORTEST_STEP = 1e-12;
/** About how many numbers a body in a stack takes, with its contacts. */
const SNAPSHOT_GUESS = 160;

const vector = /* @__PURE__ */ new Scratch();

/** Bodies and joints that move together. */
export class Simulation<Data = unknown> {
  private readonly stepper = new Stepper();
  private readonly owners = new Map<Collider, Body<Data>>();
  private queried: World<Data> | null = null;
  /** Who was here for each snapshot that is still held. */
  private readonly casts = new WeakMap<Uint8Array, Cast>();

  constructor(options: SimulationOptions = {}) {
    checkObject('Simulation', 'options', options);
    const { settings } = this.stepper;
    settings.unit = checkPositive('Simulation', 'unitsPerMeter', options.unitsPerMeter ?? 1);
    this.gravity = options.gravity ?? [0, 0];
    this.sleep = options.sleep ?? true;
    this.substeps = options.substeps ?? 8;
    this.warmStarting = options.warmStarting ?? true;
    settings.duration = FRAME;
    settings.derive();
  }

  get gravity(): Vector {
    return { x: this.stepper.settings.gravityX, y: this.stepper.settings.gravityY };
  }

  set gravity(gravity: Point) {
    const { settings } = this.stepper;
    const { x, y } = readPoint('Simulation', 'gravity', gravity, vector);
    if (x !== settings.gravityX || y !== settings.gravityY) this.wakeAll();
    settings.gravityX = x;
    settings.gravityY = y;
  }

  get sleep(): boolean {
    return this.stepper.settings.maySleep;
  }

  set sleep(maySleep: boolean) {
    if (checkFlag('Simulation', 'sleep', maySleep) !== this.sleep) this.wakeAll();
    this.stepper.settings.maySleep = maySleep;
  }

  get substeps(): number {
    return this.stepper.settings.substeps;
  }

  set substeps(count: number) {
    if (!Number.isInteger(checkNumber('Simulation', 'substeps', count)) || count < 1 || count > MOST_SUBSTEPS) {
      throw outOfRange('Simulation', 'substeps', count, `a whole number from 1 to ${MOST_SUBSTEPS}`);
    }
    this.stepper.settings.substeps = count;
  }

  get warmStarting(): boolean {
    return this.stepper.settings.isWarm;
  }

  set warmStarting(isWarm: boolean) {
    if (checkFlag('Simulation', 'warmStarting', isWarm) !== this.warmStarting) this.wakeAll();
    this.stepper.settings.isWarm = isWarm;
  }

  get unitsPerMeter(): number {
    return this.stepper.settings.unit;
  }

  /** In the order added. */
  get bodies(): Body<Data>[] {
    return [...this.owners.values()];
  }

  get joints(): Joint[] {
    return [...this.stepper.joints];
  }

  /**
   * A world of the bodies' colliders, for rays, queries and movers. It is made on first use; until then the colliders
   * are free to be in a world of your own.
   */
  get world(): World<Data> {
    if (this.queried) return this.queried;
    for (const collider of this.owners.keys()) checkFree('world', collider, null);
    const world = (this.queried = new World<Data>());
    for (const body of this.owners.values()) world.add(body.collider);
    return world;
  }

  /** The body that a collider, such as a ray's hit, belongs to here. */
  bodyOf(collider: Collider): Body<Data> | undefined {
    return this.owners.get(collider);
  }

  has(item: Body | Joint): boolean {
    return item instanceof Joint ? item.host === this : item instanceof Body && this.bodyOf(item.collider) === item;
  }

  /** Adds a body, or a joint between bodies that are here, and returns it. Adding it again does nothing. */
  add<Item extends Body<Data> | Joint>(item: Item): Item {
    checkItem('add', item);
    if (this.has(item)) return item;
    if (item instanceof Joint) this.addJoint(item);
    else this.addBody(item);
    return item;
  }

  /** Removes a joint, or a body with its joints, and wakes what it held. False if it was not here. */
  remove(item: Body | Joint): boolean {
    checkItem('remove', item);
    if (!this.has(item)) return false;
    if (item instanceof Joint) this.removeJoint(item);
    else this.removeBody(item);
    return true;
  }

  /** Advances by up to a second, and then delivers events. A step of 0 does nothing. */
  step(seconds: number): void {
    if (typeof seconds !== 'number' || !(seconds >= 0 && seconds <= LONGEST_STEP)) {
      checkSize('step', 'seconds', seconds);
      throw outOfRange('step', 'seconds', seconds, 'at most 1, in seconds and not milliseconds');
    }
    this.checkIdle('step');
    if (seconds < SHORTEST_STEP) return;
    this.stepper.settings.duration = seconds;
    this.stepper.step();
  }

  /** Listens for pairs that begin or cease to touch, or hit each other. Returns a function that unsubscribes. */
  on(type: ContactEvent, listener: ContactListener<Data>): () => void {
    return this.stepper.events.on(type, listener as ContactListener);
  }

  /** Where bodies touched in the last step: all of them, or just this one. */
  contacts(body?: Body): Contact<Data>[] {
    const { bodies, touch } = this.stepper;
    if (body !== undefined) checkBody('contacts', 'body', body);
    if (body && !this.has(body)) return [];
    const pairs = body?.rigid.pairs ?? bodies.flatMap((rigid) => rigid.pairs.filter((pair) => pair.b === rigid));
    return pairs.flatMap((pair) => touch.describe(pair)) as Contact<Data>[];
  }

  /** The state of everything here, as bytes that `restore` takes. */
  snapshot(): Uint8Array {
    const tape = Tape.blank(SNAPSHOT_GUESS * this.owners.size);
    const cast = castOf(this.stepper);
    writeCast(cast, this.unitsPerMeter, tape);
    transferState(this.stepper, tape);
    const bytes = tape.close();
    this.casts.set(bytes, cast);
    return bytes;
  }

  /**
   * Goes back to a snapshot, from which the same calls give the same bits. Given the very array that it returned, the
   * simulation also undoes what was added, removed or reshaped since. Other bytes need the same bodies and joints.
   */
  restore(snapshot: Uint8Array): void {
    this.checkIdle('restore');
    const tape = Tape.open(snapshot);
    const cast = this.casts.get(snapshot) ?? { ...castOf(this.stepper), ends: [] };
    checkCast(cast, this.unitsPerMeter, tape);
    this.recall(cast);
    transferState(this.stepper, tape);
    this.stepper.events.ends = [...cast.ends];
  }

  /** Makes the bodies, their shapes and the joints those of a cast. */
  private recall({ roles, joints }: Cast): void {
    const { stepper } = this;
    const bodies = roles.map(({ body }) => body as Body<Data>);
    for (const body of bodies) if (!this.has(body)) this.checkNew('restore', body);
    let same = 0;
    while (same < bodies.length && bodies[same].rigid === stepper.bodies[same]) same++;
    for (const joint of stepper.joints.toReversed()) this.removeJoint(joint);
    for (const rigid of stepper.bodies.slice(same).reverse()) this.removeBody(rigid.body);
    for (const body of bodies.slice(same)) this.addBody(body);
    for (const joint of joints) this.addJoint(joint);
    for (const { body, geometry, shape, scale } of roles) {
      if (body.collider.geometry !== geometry) body.collider.setScale(1).setShape(shape).setScale(scale.x, scale.y);
    }
  }

  private checkNew(call: string, body: Body): void {
    if (body.rigid.slot !== NO_SLOT) {
      throw new OneshadowError('invalid-state', `${call}: a body is in another simulation. Remove it there first.`);
    }
    if (this.queried) checkFree(call, body.collider, this.queried);
  }

  private addBody(body: Body<Data>): void {
    const { rigid, collider } = body;
    this.checkNew('add', body);
    if (this.owners.has(collider)) {
      throw new OneshadowError('invalid-state', 'add: another body has this collider. Give each body its own.');
    }
    this.queried?.add(collider);
    this.owners.set(collider, body);
    this.stepper.bodies.push(rigid);
    this.stepper.graph.neighbourhood.add(rigid);
    rigid.serial = this.stepper.added++;
    rigid.isEdited = true;
  }

  private removeBody({ rigid, collider }: Body): void {
    const { bodies, graph } = this.stepper;
    const { pairs, joints } = rigid;
    wakeAround(rigid);
    while (joints.length > 0) this.removeJoint(joints[joints.length - 1]);
    while (pairs.length > 0) graph.part(pairs[pairs.length - 1]);
    graph.neighbourhood.remove(rigid);
    bodies.splice(bodies.lastIndexOf(rigid), 1);
    this.owners.delete(collider);
    this.queried?.remove(collider as Collider<Data>);
  }

  private addJoint(joint: Joint): void {
    const bodies = joint.a ? [joint.a, joint.b] : [joint.b];
    if (!bodies.every((body) => this.has(body))) {
      throw new OneshadowError('invalid-state', 'add: a body of this joint is not in the simulation. Add it first.');
    }
    this.stepper.joints.push(joint);
    this.stepper.assemblies = null;
    joint.host = this;
    joint.scaleImpulses({ factor: 0 });
    for (const { rigid } of bodies) rigid.joints.push(joint);
    joint.b.rigid.isEdited = true;
  }

  private removeJoint(joint: Joint): void {
    joint.wake();
    for (const list of [this.stepper.joints, joint.a?.rigid.joints, joint.b.rigid.joints]) {
      list?.splice(list.lastIndexOf(joint), 1);
    }
    this.stepper.assemblies = null;
    joint.host = null;
    joint.b.rigid.isEdited = true;
  }

  private wakeAll(): void {
    for (const rigid of this.stepper.bodies) wake(rigid);
  }

  private checkIdle(call: string): void {
    if (!this.stepper.events.isDelivering) return;
    throw new OneshadowError('invalid-state', `${call}: called from a listener. Wait until the step has returned.`);
  }
}

function checkItem(call: string, item: unknown): void {
  if (item instanceof Body || item instanceof Joint) return;
  throw badArgument(call, 'the argument', item, 'a joint, or a Body as made by new Body(collider)');
}

function checkFree(call: string, collider: Collider, world: { has(collider: never): boolean } | null): void {
  if (collider.owner === null || world?.has(collider as never)) return;
  const problem = `${call}: a body's collider is in a world other than the simulation's`;
  throw new OneshadowError('invalid-state', `${problem}. Remove it from that world, or query that one instead.`);
}

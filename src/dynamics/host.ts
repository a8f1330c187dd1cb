// The kernel of one simulation, and the objects that its records stand for.
import type { CellEdit } from '../core/traits.js';
import { OneshadowError } from '../core/errors.js';
import type { ManifoldOf } from '../core/results.js';
import { Heap } from '../wide/heap.js';
import { Vec } from '../world/vec.js';
import type { AnyCollider, AnyWorld, Binding } from './binding.js';
import type { BodyHost, BodyState, Fixture } from './body-state.js';
import type { CharacterState } from './character/character-state.js';
import { Steering } from './character/steering.js';
import { invalidState } from './checks.js';
import { DYNAMIC, STATIC } from './constants.js';
import { Events } from './events.js';
import { Flat } from './flat.js';
import type { JointHost, JointState } from './joints/joint-state.js';
import type { BodySimView, Exports, Imports, JointView, ListView, ShapeSimView, SimView } from './kernel.generated.js';
import { Reporter } from './reports.js';
import { Slots } from './slots.js';
import { Uploader } from './upload.js';

export class Host implements BodyHost, JointHost {
  readonly heap: Heap<Exports>;
  readonly flat: Flat;
  readonly sim: SimView;
  readonly reporter: Reporter;
  readonly events: Events;
  /** In the order added. Each body has its joints. */
  readonly bodies = new Map<BodyState, Set<JointState> | null>();
  readonly joints = new Set<JointState>();
  readonly characters = new Set<CharacterState>();
  readonly fixtures = new Map<AnyCollider, Fixture>();
  /** For the user's queries. It is made on first use. */
  world: AnyWorld | null = null;
  filter: ((a: unknown, b: unknown, manifold: ManifoldOf<unknown>) => unknown) | null = null;
  /** The serial of the next body. */
  serial = 0;
  blend = 1;
  /** These rise when who is here changes, and when any setting of theirs does. */
  membersVersion = 0;
  settingsVersion = 0;
  /** What the user's code has thrown in this step. */
  readonly errors: unknown[] = [];

  private readonly uploader: Uploader;
  private readonly steering = new Steering(this);
  private readonly bodySlots = new Slots<BodyState>();
  /** The collider of the body in each slot, which saves a step from fetching the body. */
  private readonly colliders: (AnyCollider | null)[] = [];
  private readonly fixtureSlots = new Slots<Fixture>();
  private readonly jointSlots = new Slots<JointState>();
  private readonly edited: BodyState[] = [];
  private readonly cursor: BodySimView;
  private readonly awake: ListView;
  private readonly broken: ListView;
  private readonly shapeCursor: ShapeSimView;
  private readonly center = new Vec();
  private isRunning = false;

  constructor(readonly binding: Binding) {
    const { views } = binding.kernel;
    const heap = (this.heap = new Heap(binding.kernel, this.imports()));
    const flat = (this.flat = new Flat(heap, binding.dimension));
    const sim = (this.sim = new views.Sim(heap, heap.kernel.createSim()));
    this.cursor = new views.BodySim(heap, sim.ground);
    this.shapeCursor = new views.ShapeSim(heap, 0);
    flat.writeNumbers(flat.rotationIn(this.cursor.pose), binding.identity);
    heap.kernel.finishRotation(flat.rotationIn(this.cursor.pose));
    this.awake = new views.List(heap, sim.awake);
    this.broken = new views.List(heap, sim.brokenJoints);
    this.uploader = new Uploader(binding, heap, flat, sim.at);
    this.reporter = new Reporter(binding, heap, flat, sim.at, this.fixtureSlots);
    this.events = new Events(this.reporter);
  }

  private imports(): Imports {
    const { binding } = this;
    const narrow = binding.createNarrowPhase();
    const loader = binding.createPieceLoader();
    const fixtureOf = (shape: number): Fixture => {
      this.shapeCursor.at = shape;
      return this.fixtureSlots.get(this.shapeCursor.slot);
    };
    let found: Int32Array = new Int32Array(0);
    return {
      collideConvex: (slotA, slotB, query, out) => {
        const { pieces } = this.uploader;
        return narrow.collide(pieces.get(slotA), pieces.get(slotB), this.heap.f64, this.heap.i32, query >> 3, out >> 3);
      },
      searchShape: (shape, aabb) => {
        const list = loader.find(fixtureOf(shape).collider, this.heap.f64, aabb >> 3);
        found = list.items;
        return list.length;
      },
      foundIndex: (place) => found[place],
      loadPiece: (shape, index) => {
        const fixture = fixtureOf(shape);
        const source = loader.load(fixture.collider, index);
        return source ? this.uploader.piece(fixture, index, source, true) : 0;
      },
      forgetPiece: (slot) => this.uploader.pieces.remove(slot),
      noteTouch: (contact) => this.events.noteTouch(contact),
      noteImpact: (contact) => this.events.noteImpact(contact),
      allowContact: (contact, manifold) => +this.askFilter(contact, manifold),
    };
  }

  private askFilter(contact: number, manifold: number): boolean {
    const [a, b] = this.reporter.fixturesOf(contact);
    try {
      if (a.body.walker?.allows(b.collider as never) === false || b.body.walker?.allows(a.collider as never) === false)
        return false;
      return this.filter?.(a.body.handle, b.body.handle, this.reporter.manifold(contact, manifold)) !== false;
    } catch (error) {
      this.errors.push(error);
      return true;
    }
  }

  checkIdle(call: string): void {
    if (this.isRunning)
      throw invalidState(`${call}: called from a filter, in mid-step. Wait until the step has returned.`);
  }

  checkFree(call: string, collider: AnyCollider): void {
    if (collider.owner === null || this.world?.has(collider as never)) return;
    const problem = `${call}: a body's collider is in a world other than the simulation's`;
    throw invalidState(`${problem}. Remove it from that world, or query that one instead.`);
  }

  /** Makes `world`, if there is none yet. */
  ensureWorld(call: string): AnyWorld {
    if (this.world) return this.world;
    for (const collider of this.fixtures.keys()) this.checkFree(call, collider);
    const world = (this.world = this.binding.createWorld());
    for (const collider of this.fixtures.keys()) world.add(collider as never);
    return world;
  }

  checkNewBody(call: string, body: BodyState): void {
    if (body.host !== null) throw invalidState(`${call}: a body is in another simulation. Remove it there first.`);
    if (body.walker) this.ensureWorld(call);
    if (this.world) for (const { collider } of body.fixtures) this.checkFree(call, collider);
  }

  addBody(body: BodyState): void {
    this.checkNewBody('add', body);
    if (body.fixtures.some(({ collider }) => (collider.observer ?? body) !== body)) {
      throw invalidState('add: another body has this collider. Give each body its own.');
    }
    const record = new this.binding.kernel.views.BodySim(this.heap, this.heap.kernel.createBody(this.serial++));
    record.slot = this.bodySlots.add(body);
    this.colliders[record.slot] = body.collider;
    body.host = this;
    body.record = record;
    body.collider.observer = body;
    body.push();
    this.bodies.set(body, null);
    for (const fixture of body.fixtures) this.addFixture('add', fixture);
    body.hasNewShapes = body.hasNewSettings = true;
    try {
      this.uploader.body(body);
    } catch (error) {
      this.removeBody(body);
      throw error;
    }
    if (body.walker) this.addCharacter(body.walker as CharacterState);
  }

  private addCharacter(character: CharacterState): void {
    const { mover } = character;
    mover.enter(this.world as never);
    character.forget();
    if (this.characters.add(character).size > 1) return;
    // Snapshots without characters hold no history of motions, so the first one starts with none.
    mover.context.world.proxies.refresh();
    mover.context.history.read([...this.fixtures.keys()] as never[], new Float64Array(0), 0);
  }

  /** Puts the colliders in an order, which is that of `get` and of the world's answers. */
  reorder(colliders: readonly AnyCollider[]): void {
    const { fixtures, world } = this;
    const present = [...fixtures.keys()];
    const first = colliders.findIndex((collider, i) => collider !== present[i]);
    if (first < 0) return;
    for (const collider of colliders.slice(first)) {
      const fixture = fixtures.get(collider) as Fixture;
      fixtures.delete(collider);
      fixtures.set(collider, fixture);
      world?.remove(collider as never);
      world?.add(collider as never);
    }
    this.membersVersion++;
  }

  removeBody(body: BodyState): void {
    this.characters.delete(body.walker as CharacterState);
    const record = body.record as BodySimView;
    for (const joint of this.bodies.get(body) ?? []) this.removeJoint(joint);
    body.pull();
    const { slot } = record;
    this.heap.kernel.destroyBody(this.sim.at, record.at);
    this.bodySlots.remove(slot);
    this.colliders[slot] = null;
    for (const fixture of body.fixtures) this.forgetFixture(fixture);
    this.bodies.delete(body);
    body.host = body.record = null;
    body.isEdited = false;
    if (body.fixtures.length === 1) body.collider.observer = null;
  }

  addFixture(call: string, fixture: Fixture): void {
    this.checkIdle(call);
    if (this.world) this.checkFree(call, fixture.collider);
    this.world?.add(fixture.collider as never);
    this.fixtures.set(fixture.collider, fixture);
    fixture.slot = this.fixtureSlots.add(fixture);
    this.membersVersion++;
  }

  removeFixture(fixture: Fixture): void {
    this.checkIdle('detach');
    this.heap.kernel.clearBody(this.sim.at, (fixture.body.record as BodySimView).at);
    this.forgetFixture(fixture);
  }

  private forgetFixture(fixture: Fixture): void {
    this.world?.remove(fixture.collider as never);
    this.fixtures.delete(fixture.collider);
    this.uploader.terrains.delete(fixture);
    this.fixtureSlots.remove(fixture.slot);
    this.membersVersion++;
  }

  addJoint(joint: JointState): void {
    const { heap, sim, bodies } = this;
    const ends = joint.a ? [joint.a, joint.b] : [joint.b];
    if (!ends.every((body) => body.host === this))
      throw invalidState('add: a body of this joint is not in the simulation. Add it first.');
    const [a, b] = [joint.a?.record?.at ?? sim.ground, (joint.b.record as BodySimView).at];
    const address = heap.kernel.createJoint(sim.at, a, b, joint.describe(joint).rows.length, +joint.mayCollide);
    joint.record = new this.binding.kernel.views.Joint(heap, address);
    joint.record.slot = this.jointSlots.add(joint);
    joint.host = this;
    this.joints.add(joint);
    for (const body of ends) bodies.set(body, (bodies.get(body) ?? new Set<JointState>()).add(joint));
    this.uploader.joint(joint);
    this.membersVersion++;
  }

  removeJoint(joint: JointState): void {
    const record = joint.record as JointView;
    this.jointSlots.remove(record.slot);
    this.heap.kernel.destroyJoint(this.sim.at, record.at);
    for (const body of [joint.a, joint.b]) if (body) this.bodies.get(body)?.delete(joint);
    this.joints.delete(joint);
    joint.host = joint.record = null;
    this.membersVersion++;
  }

  updateJoint(joint: JointState): void {
    this.uploader.joint(joint);
    this.heap.kernel.wakeJoint(this.sim.at, (joint.record as JointView).at);
    this.settingsVersion++;
  }

  measureJoint(joint: JointState, force: Vec, torque: Vec): number {
    const record = joint.record as JointView;
    if (!this.isRunning) this.heap.kernel.inspectJoint(record.at);
    this.flat.readMotion(record.exerted, force, torque);
    return record.rowCount > 0 ? new this.binding.kernel.views.ConstraintRow(this.heap, record.rows).value : 0;
  }

  wake(body: BodyState): void {
    this.heap.kernel.wakeBody(this.sim.at, (body.record as BodySimView).at);
  }

  noteEdit(body: BodyState): void {
    if (body.isEdited) return;
    body.isEdited = true;
    this.edited.push(body);
  }

  noteCell(fixture: Fixture, { first, stride, aabb }: CellEdit): void {
    this.checkIdle('set');
    const { heap } = this;
    this.flush();
    const scratch = heap.kernel.scratchAabb();
    heap.f64.set(aabb, scratch >> 3);
    heap.kernel.refreshCell(this.sim.at, fixture.address, first, stride, scratch);
    this.membersVersion++;
  }

  /** Passes the user's changes on to the kernel. */
  flush(): void {
    const { edited } = this;
    // What a body that throws has left undone stays listed.
    for (let i = 0; i < edited.length; i++) {
      const body = edited[i];
      if (!body.isEdited || body.host !== this) continue;
      if (body.hasNewSettings) this.settingsVersion++;
      if (this.uploader.body(body)) {
        this.membersVersion++;
        for (const joint of this.bodies.get(body) ?? []) this.uploader.joint(joint);
      }
      body.isEdited = false;
    }
    edited.length = 0;
  }

  /** The addresses of all contacts that touch. */
  touching(): number[] {
    const { reporter } = this;
    const own = (body: BodyState): number[] =>
      reporter.touching(body).filter((contact) => reporter.fixturesOf(contact)[1].body === body);
    return [...this.bodies.keys()].filter(({ record }) => record?.kind !== STATIC).flatMap(own);
  }

  step(seconds: number): void {
    const { heap, sim, events, errors } = this;
    this.flush();
    heap.upgrade();
    if (this.characters.size > 0) this.steering.steer(this.characters, seconds);
    if (sim.wantsEvents && !events.wantsContacts) {
      sim.wantsEvents = false;
      events.reset([], []);
    }
    this.isRunning = true;
    try {
      heap.kernel.step(sim.at, seconds);
    } catch (error) {
      heap.kernel.abandonStep(sim.at);
      errors.length = 0;
      throw error;
    } finally {
      this.isRunning = false;
    }
    this.placeAll(heap.i32, this.awake.items >> 2, this.awake.length);
    if (this.uploader.terrains.size > 0) this.liftAwake();
    if (sim.failureCount > 0) errors.push(this.overflowError());
    if (events.hasNews || this.broken.length > 0) events.deliver(() => this.breakJoints(), errors);
    if (errors.length > 0) throw errors.splice(0)[0];
  }

  /** Moves the colliders of some bodies to where the kernel has them. A character's is left to its mover. */
  placeAll(addresses: Int32Array, first: number, count: number): void {
    const { binding, bodySlots, colliders, cursor, flat } = this;
    const { f64 } = this.heap;
    for (let i = first; i < first + count; i++) {
      cursor.at = addresses[i];
      if (cursor.isCharacter) continue;
      binding.place(colliders[cursor.slot] as AnyCollider, f64, cursor.origin >> 3, flat.rotationIn(cursor.pose) >> 3);
      if (!cursor.isPlain) bodySlots.get(cursor.slot).placeAttached();
    }
  }

  private liftAwake(): void {
    const { binding, bodySlots, center, cursor } = this;
    for (const { collider: terrain } of this.uploader.terrains) {
      for (let i = 0; i < this.awake.length && !terrain.sensor && terrain.facing === null; i++) {
        cursor.at = this.heap.i32[(this.awake.items >> 2) + i];
        if (cursor.kind !== DYNAMIC || cursor.isCharacter) continue;
        const { collider } = bodySlots.get(cursor.slot);
        if (
          collider.sensor ||
          !(collider.traits.category & terrain.traits.mask) ||
          !(terrain.traits.category & collider.traits.mask)
        )
          continue;
        binding.terrain?.lift(terrain, this.flat.readVector(cursor.pose, center), collider);
      }
    }
  }

  /** Gives a character's collider a position, and the rotation that the kernel has. */
  placeCharacter(body: BodyState, [x, y, z]: Float64Array): void {
    const rotation = this.flat.readRotation(this.flat.rotationIn((body.record as BodySimView).pose));
    this.binding.place(body.collider, [x, y, z, ...rotation], 0, 3);
    if (body.fixtures.length > 1) body.placeAttached();
  }

  private breakJoints(): unknown[] {
    const joints = this.flat
      .readList(this.broken)
      .map((at) => this.jointSlots.get(new this.binding.kernel.views.Joint(this.heap, at).slot));
    this.broken.length = 0;
    for (const joint of joints) this.removeJoint(joint);
    return joints.map(({ handle }) => handle);
  }

  private overflowError(): OneshadowError {
    this.cursor.at = this.sim.failed;
    const body = this.bodySlots.get(this.cursor.slot);
    const name =
      body.collider.id === undefined
        ? `body ${[...this.bodies.keys()].indexOf(body)}`
        : JSON.stringify(body.collider.id);
    const problem = `step: the motion of ${name} came out as NaN, so it was stopped where it was`;
    return new OneshadowError('not-finite', `${problem}. Bring its mass, forces and speeds nearer to those around it.`);
  }
}

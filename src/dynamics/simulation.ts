import { badArgument, checkFlag, checkSize } from '../core/checks.js';
import { checkObject, checkOptions } from '../core/options.js';
import type { ManifoldOf } from '../core/results.js';
import { checkFunction } from '../world/filter.js';
import { Vec } from '../world/vec.js';
import type { AnyCollider, Binding, Types } from './binding.js';
import { BaseBody, type Material, stateOf } from './body.js';
import { BaseCharacter } from './character/character.js';
import { checkPositive, checkWhole, invalidState, outOfRange } from './checks.js';
import { DYNAMIC, FRAME } from './constants.js';
import type { ContactEvent, ContactListenerOf } from './events.js';
import { Host } from './host.js';
import { BaseJoint } from './joints/joint.js';
import type { ContactOf } from './reports.js';
import type { Catalogue } from './save/contents.js';
import { distrust, readSave } from './save/read.js';
import { SNAPSHOT, splitSections } from './save/sections.js';
import { writeSave } from './save/write.js';
import { readCharacters, writeCharacters } from './snapshot/characters.js';
import { damaged, type Sections, unpack, wordsOf } from './snapshot/container.js';
import { checkCount } from './snapshot/definitions.js';
import type { Roster } from './snapshot/roster.js';
import { Snapshots } from './snapshot/snapshots.js';
import { numbersOf, vec } from './transforms.js';

export interface SimulationOptionsOf<Point> {
  /** In units per second squared. Default: none. */
  gravity?: Point;
  /** Whether bodies at rest stop being simulated until something disturbs them. Default true. */
  sleep?: boolean;
  /** One length that scales every tolerance. Default: each body's own size. */
  unitsPerMeter?: number;
  /** The least substeps in a sixtieth of a second. Twice as many make contacts and joints four times as stiff. Default 8. */
  substeps?: number;
  /** Whether a step starts from the impulses of the last. Turn it off only to see why it matters. Default true. */
  warmStarting?: boolean;
  /** The seconds in each step that `advance` takes. Default 1/60. */
  timeStep?: number;
  /** The most steps that one call of `advance` takes. Default 4. */
  maxSteps?: number;
}

export type FilterOf<T extends Types> = (a: T['body'], b: T['body'], manifold: ManifoldOf<T['vector']>) => boolean;

export interface SaveOptionsOf<T extends Types> {
  /** The JSON to keep as a collider's `data`. Default: its `data`. */
  data?: (collider: T['collider']) => unknown;
}

export interface LoadOptionsOf<T extends Types> {
  /** The filter that the simulation had. Setting it afterwards would wake every body. */
  filter?: FilterOf<T> | null;
}

const OPTIONS = ['gravity', 'sleep', 'unitsPerMeter', 'substeps', 'warmStarting', 'timeStep', 'maxSteps'];
const MOST_SUBSTEPS = 256;
/** How many numbers a snapshot has of the simulation itself. */
const HEAD_LENGTH = 12;
/** In seconds. A longer step is more likely to be in milliseconds. */
const LONGEST_STEP = 1;
/** A shorter one moves nothing, and dividing by it could overflow. */
const SHORTEST_STEP = 1e-12;
/** `advance` takes a step that is due within this share of one, so that rounding does not put it off by a frame. */
const DUE = 1e-9;

/** Bodies and joints that move together. */
export abstract class BaseSimulation<T extends Types> {
  /** @internal */ readonly host: Host;
  /** @internal */ protected readonly snapshots: Snapshots;
  private readonly clock = { timeStep: FRAME, maxSteps: 4, owed: 0 };

  /** @internal */
  protected constructor(binding: Binding, options: SimulationOptionsOf<T['point']> = {}) {
    checkOptions('Simulation', options, OPTIONS);
    const unit =
      options.unitsPerMeter === undefined ? 0 : checkPositive('Simulation', 'unitsPerMeter', options.unitsPerMeter);
    this.host = new Host(binding);
    this.host.sim.unitsPerMeter = unit;
    this.snapshots = new Snapshots(this.host, {
      write: (roster) => this.writeHead(roster),
      check: (call, head) => this.checkHead(call, head),
      read: (call, head, roster) => {
        const [before, after] = readCharacters(call, this.host, roster, head.subarray(HEAD_LENGTH));
        return { before: () => (this.readHead(head), before?.()), after };
      },
    });
    if (options.gravity !== undefined) this.gravity = options.gravity;
    this.sleep = options.sleep ?? true;
    this.substeps = options.substeps ?? 8;
    this.warmStarting = options.warmStarting ?? true;
    this.timeStep = options.timeStep ?? FRAME;
    this.maxSteps = options.maxSteps ?? 4;
  }

  get gravity(): Readonly<T['vector']> {
    const { binding, flat, sim } = this.host;
    return binding.vector(flat.readVector(sim.gravity, new Vec())) as Readonly<T['vector']>;
  }

  set gravity(gravity: T['point']) {
    const { binding, flat, sim } = this.host;
    const given = binding.readPoint('Simulation', 'gravity', gravity, new Vec());
    if (!given.equals(flat.readVector(sim.gravity, new Vec()))) this.wakeAll('gravity');
    flat.writeVector(sim.gravity, given);
  }

  get sleep(): boolean {
    return this.host.sim.maySleep;
  }

  set sleep(maySleep: boolean) {
    if (checkFlag('Simulation', 'sleep', maySleep) !== this.sleep) this.wakeAll('sleep');
    this.host.sim.maySleep = maySleep;
  }

  get substeps(): number {
    return this.host.sim.substeps;
  }

  set substeps(count: number) {
    this.host.checkIdle('substeps');
    this.host.sim.substeps = checkWhole('Simulation', 'substeps', count, 1, MOST_SUBSTEPS);
  }

  get warmStarting(): boolean {
    return this.host.sim.isWarm;
  }

  set warmStarting(isWarm: boolean) {
    if (checkFlag('Simulation', 'warmStarting', isWarm) !== this.warmStarting) this.wakeAll('warmStarting');
    this.host.sim.isWarm = isWarm;
  }

  /** 1 if it was not given. */
  get unitsPerMeter(): number {
    return this.host.sim.unitsPerMeter || 1;
  }

  get timeStep(): number {
    return this.clock.timeStep;
  }

  set timeStep(seconds: number) {
    checkStep('Simulation', 'timeStep', checkPositive('Simulation', 'timeStep', seconds));
    this.clock.timeStep = seconds;
  }

  get maxSteps(): number {
    return this.clock.maxSteps;
  }

  set maxSteps(count: number) {
    this.clock.maxSteps = checkWhole('Simulation', 'maxSteps', count, 1, 1e6);
  }

  /** Is asked about two bodies in each step in which they would be solved. False lets them pass. It must change nothing. */
  get filter(): FilterOf<T> | null {
    return this.host.filter as FilterOf<T> | null;
  }

  set filter(filter: FilterOf<T> | null | undefined) {
    if (filter !== null && filter !== undefined) checkFunction('Simulation', 'filter', filter);
    if ((filter ?? null) !== this.filter) this.wakeAll('filter');
    this.host.filter = (filter ?? null) as Host['filter'];
    this.host.sim.hasFilter = this.host.filter !== null;
  }

  /** In the order added. */
  get bodies(): T['body'][] {
    return Array.from(this.host.bodies.keys(), ({ handle }) => handle);
  }

  get characters(): BaseCharacter<T>[] {
    return Array.from(this.host.characters, ({ mover }) => mover as unknown as BaseCharacter<T>);
  }

  get joints(): BaseJoint<T>[] {
    return Array.from(this.host.joints, ({ handle }) => handle as BaseJoint<T>);
  }

  /**
   * A world of the bodies' colliders, for rays, queries and movers. It is made on first use; until then the colliders
   * are free to be in a world of your own.
   */
  get world(): T['world'] {
    return this.host.ensureWorld('world');
  }

  /** The body that a collider, such as a ray's hit, belongs to here. */
  bodyOf(collider: object): T['body'] | undefined {
    return this.host.fixtures.get(collider as AnyCollider)?.body.handle;
  }

  /** The body of the first collider with this id. */
  get(id: string | number): T['body'] | undefined {
    for (const { collider, body } of this.host.fixtures.values()) if (collider.id === id) return body.handle;
    return undefined;
  }

  has(item: object): boolean {
    if (item instanceof BaseCharacter) return this.has(item.body as object);
    if (item instanceof BaseBody || item instanceof BaseJoint) return item.state.host === this.host;
    return this.host.fixtures.has(item as AnyCollider);
  }

  /** @internal */
  protected abstract get catalogue(): Catalogue;

  /** @internal What `add` does in either dimension. */
  protected addItem(given: object): unknown {
    const { host } = this;
    host.checkIdle('add');
    if (given instanceof BaseCharacter) return (this.addItem(given.body as object), given);
    const item = host.binding.isCollider(given) ? (this.bodyOf(given) ?? this.sceneryOf(given as AnyCollider)) : given;
    this.checkItem('add', item);
    if (item.state.host === host) return item;
    if (item instanceof BaseJoint) host.addJoint(item.state);
    else host.addBody(item.state);
    return item;
  }

  /** The level readers leave a file's friction and restitution in `data.material`. */
  private sceneryOf(collider: AnyCollider): T['body'] {
    const { friction, restitution } = (collider.data as { material?: Material } | null)?.material ?? {};
    return this.catalogue.createBody(collider as never, { type: 'static', friction, restitution });
  }

  /** Removes a joint, or a body or a character with its joints, and wakes what it held. A collider stands for its body. False if it was not here. */
  remove(item: object): boolean {
    const { host } = this;
    const found = item instanceof BaseCharacter ? item.body : (this.bodyOf(item) ?? item);
    if (host.binding.isCollider(found)) return false;
    this.checkItem('remove', found);
    if (found.state.host !== host) return false;
    if (found instanceof BaseJoint) host.removeJoint(found.state);
    else host.removeBody(found.state);
    return true;
  }

  /** Advances by up to a second, and then delivers events. A step of 0 does nothing. */
  step(seconds: number): void {
    checkStep('step', 'seconds', seconds);
    this.checkBetweenSteps('step');
    if (seconds < SHORTEST_STEP) return;
    this.host.blend = 1;
    this.host.step(seconds);
  }

  /**
   * Takes as many steps of `timeStep` as have fallen due, at most `maxSteps`, and returns their number. Time beyond that
   * is dropped. `before` is called ahead of each step, to apply forces and move characters.
   */
  advance(elapsed: number, options?: { before?: (timeStep: number) => void }): number {
    const { clock, host } = this;
    checkSize('advance', 'elapsed', elapsed);
    if (options !== undefined) checkObject('advance', 'options', options);
    if (options?.before !== undefined) checkFunction('advance', 'before', options.before);
    this.checkBetweenSteps('advance');
    const due = clock.owed + elapsed / clock.timeStep;
    const whole = Math.floor(due + DUE);
    const count = Math.min(whole, clock.maxSteps);
    clock.owed = Math.max(due - whole, 0);
    for (let i = 0; i < count; i++) {
      options?.before?.(clock.timeStep);
      this.step(clock.timeStep);
    }
    host.blend = clock.owed;
    return count;
  }

  /** Listens for colliders that begin or cease to touch or hit each other, or for joints that break. Returns an unsubscriber. */
  on(type: ContactEvent, listener: ContactListenerOf<T>): () => void;
  on(type: 'break', listener: (joint: BaseJoint<T>) => void): () => void;
  on(type: string, listener: unknown): () => void {
    const { host } = this;
    const { events, sim } = host;
    host.checkIdle('on');
    const unsubscribe = events.on(type, listener);
    if (events.wantsContacts && !sim.wantsEvents) {
      events.reset(host.touching(), []);
      sim.wantsEvents = true;
    }
    return unsubscribe;
  }

  /** Where bodies touched in the last step: all of them, or just this one. */
  contacts(body?: T['body']): ContactOf<T>[] {
    const { host } = this;
    const state = body === undefined ? null : stateOf(host.binding, 'contacts', 'body', body);
    host.checkIdle('contacts');
    if (state && state.host !== host) return [];
    const touching = state ? host.reporter.touching(state) : host.touching();
    return touching.flatMap((contact) => host.reporter.describe(contact) ?? []) as ContactOf<T>[];
  }

  /** The state of everything here, as bytes that `restore` takes. */
  snapshot(): Uint8Array {
    this.host.checkIdle('snapshot');
    return this.snapshots.take();
  }

  /**
   * Goes back to a snapshot, from which the same calls give the same bits. Given the very array that it returned, the
   * simulation also undoes what was added, removed or reshaped since. Other bytes need the same bodies and joints.
   */
  restore(snapshot: Uint8Array): void {
    this.checkBetweenSteps('restore');
    this.snapshots.restore('restore', snapshot, this.readSections(wordsOf('restore', snapshot)));
  }

  /** A snapshot together with the shapes, ids and JSON `data`, as bytes that `Simulation.load` needs nothing else for. */
  save(options: SaveOptionsOf<T> = {}): Uint8Array {
    checkOptions('save', options, ['data']);
    if (options.data !== undefined) checkFunction('save', 'data', options.data);
    this.host.checkIdle('save');
    return writeSave(this.host, this.catalogue, this.snapshots.take(), options.data ?? (({ data }) => data));
  }

  /** @internal Fills a new simulation from a save. */
  protected fill(bytes: Uint8Array | ArrayBuffer, options: LoadOptionsOf<T> = {}): this {
    const { host } = this;
    checkOptions('load', options, ['filter']);
    this.filter = options.filter;
    const sections = splitSections(bytes);
    const snapshot = unpack('load', host.binding.dimension, wordsOf('load', sections[SNAPSHOT]));
    distrust(() => {
      const { items, colliders } = readSave(this.catalogue, sections, snapshot.definitions);
      if (snapshot.head[0] !== 0)
        host.sim.unitsPerMeter = checkPositive('Simulation', 'unitsPerMeter', snapshot.head[0]);
      for (const item of items) this.addItem(item);
      host.reorder(colliders);
      this.snapshots.restore('load', sections[SNAPSHOT], snapshot);
    });
    return this;
  }

  /** @internal */
  protected readSections(words: Int32Array): Sections {
    return unpack('restore', this.host.binding.dimension, words);
  }

  private writeHead(roster: Roster): number[] {
    const { flat, sim, serial, blend } = this.host;
    const { timeStep, maxSteps, owed } = this.clock;
    const gravity = numbersOf(flat.readVector(sim.gravity, new Vec()));
    const head = [
      sim.unitsPerMeter,
      ...gravity,
      sim.substeps,
      +sim.maySleep,
      +sim.isWarm,
      serial,
      timeStep,
      maxSteps,
      owed,
      blend,
    ];
    writeCharacters(this.host, roster, head);
    return head;
  }

  private checkHead(call: string, head: Float64Array): void {
    const [unit, , , , substeps, , , , timeStep] = head;
    const isSound = substeps >= 1 && substeps <= MOST_SUBSTEPS && timeStep > 0 && timeStep <= LONGEST_STEP;
    if (head.length < HEAD_LENGTH || !isSound || !head.subarray(0, HEAD_LENGTH).every(Number.isFinite))
      throw damaged(call);
    checkCount(call, 'unitsPerMeter', this.unitsPerMeter, unit || 1);
  }

  private readHead(head: Float64Array): void {
    const { host, clock } = this;
    const { flat, sim } = host;
    const [unit, x, y, z, substeps, maySleep, isWarm, ...clocks] = head.subarray(0, HEAD_LENGTH);
    flat.writeVector(sim.gravity, vec(x, y, z));
    sim.unitsPerMeter = unit;
    sim.substeps = substeps;
    sim.maySleep = maySleep === 1;
    sim.isWarm = isWarm === 1;
    [host.serial, clock.timeStep, clock.maxSteps, clock.owed, host.blend] = clocks;
  }

  private wakeAll(call: string): void {
    const { host } = this;
    host.checkIdle(call);
    for (const body of host.bodies.keys()) if (body.settings.kind === DYNAMIC) host.wake(body);
  }

  private checkBetweenSteps(call: string): void {
    this.host.checkIdle(call);
    if (this.host.events.isDelivering)
      throw invalidState(`${call}: called from a listener. Wait until the step has returned.`);
  }

  private checkItem(call: string, item: unknown): asserts item is BaseBody<T> | BaseJoint<T> {
    const { binding } = this.host;
    this.host.checkIdle(call);
    if ((item instanceof BaseBody || item instanceof BaseJoint) && item.state.binding === binding) return;
    throw badArgument(
      call,
      'the argument',
      item,
      `a ${binding.dimension}D joint, character or collider, or a Body as made by new Body(collider)`,
    );
  }
}

function checkStep(call: string, name: string, seconds: number): void {
  if (typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_STEP) return;
  checkSize(call, name, seconds);
  throw outOfRange(call, name, seconds, 'at most 1, in seconds and not milliseconds');
}

import { badArgument, checkSize } from '../core/checks.js';
import { checkObject, checkOptions } from '../core/options.js';
import { checkFunction } from '../world/filter.js';
import type { AnyCollider, Binding, Types } from './binding.js';
import { BaseBody, type Material, stateOf } from './body.js';
import { BaseCharacter } from './character/character.js';
import { checkPositive, invalidState } from './checks.js';
import type { ContactEvent, ContactListenerOf } from './events.js';
import { BaseJoint } from './joints/joint.js';
import type { ContactOf } from './reports.js';
import type { Catalogue } from './save/contents.js';
import { distrust, readSave } from './save/read.js';
import { SNAPSHOT, splitSections } from './save/sections.js';
import { writeSave } from './save/write.js';
import { checkStep, type FilterOf, HEAD_LENGTH, type SimulationOptionsOf, SimulationSettings } from './settings.js';
import { readCharacters, writeCharacters } from './snapshot/characters.js';
import { type Sections, unpack, wordsOf } from './snapshot/container.js';
import { Snapshots } from './snapshot/snapshots.js';

export interface SaveOptionsOf<T extends Types> {
  /** The JSON to keep as a collider's `data`. Default: its `data`. */
  data?: (collider: T['collider']) => unknown;
}

export interface LoadOptionsOf<T extends Types> {
  /** The filter that the simulation had. Setting it afterwards would wake every body. */
  filter?: FilterOf<T> | null;
}

/** A shorter one moves nothing, and dividing by it could overflow. */
const SHORTEST_STEP = 1e-12;
/** `advance` takes a step that is due within this share of one, so that rounding does not put it off by a frame. */
const DUE = 1e-9;

/** Bodies and joints that move together. */
export abstract class BaseSimulation<T extends Types> extends SimulationSettings<T> {
  /** @internal */ protected readonly snapshots: Snapshots;

  /** @internal */
  protected constructor(binding: Binding, options?: SimulationOptionsOf<T['point']>) {
    super(binding, options);
    this.snapshots = new Snapshots(this.host, {
      write: (members) => {
        const head = this.writeHead();
        writeCharacters(this.host, members, head);
        return head;
      },
      check: (call, head) => this.checkHead(call, head),
      read: (call, head, members) => {
        const [before, after] = readCharacters(call, this.host, members, head.subarray(HEAD_LENGTH));
        return { before: () => (this.readHead(head), before?.()), after };
      },
    });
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

import { checkFlag, checkSize } from '../core/checks.js';
import { checkOptions } from '../core/options.js';
import type { ManifoldOf } from '../core/results.js';
import { checkFunction } from '../world/filter.js';
import { Vec } from '../world/vec.js';
import type { Binding, Types } from './binding.js';
import { checkPositive, checkWhole, outOfRange } from './checks.js';
import { DYNAMIC, FRAME } from './constants.js';
import { Host } from './host.js';
import { damaged } from './snapshot/container.js';
import { checkCount } from './snapshot/definitions.js';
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

const OPTIONS = ['gravity', 'sleep', 'unitsPerMeter', 'substeps', 'warmStarting', 'timeStep', 'maxSteps'];
const MOST_SUBSTEPS = 256;
/** How many numbers a snapshot has of the simulation itself. */
export const HEAD_LENGTH = 12;
/** In seconds. A longer step is more likely to be in milliseconds. */
const LONGEST_STEP = 1;

/** The part of a simulation that is its options, each of which is also a property. */
export abstract class SimulationSettings<T extends Types> {
  /** @internal */ readonly host: Host;
  /** @internal */ protected readonly clock = { timeStep: FRAME, maxSteps: 4, owed: 0 };

  /** @internal */
  protected constructor(binding: Binding, options: SimulationOptionsOf<T['point']> = {}) {
    checkOptions('Simulation', options, OPTIONS);
    const unit =
      options.unitsPerMeter === undefined ? 0 : checkPositive('Simulation', 'unitsPerMeter', options.unitsPerMeter);
    this.host = new Host(binding);
    this.host.sim.unitsPerMeter = unit;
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

  /** @internal The settings as a snapshot has them. */
  protected writeHead(): number[] {
    const { flat, sim, serial, blend } = this.host;
    const { timeStep, maxSteps, owed } = this.clock;
    const gravity = numbersOf(flat.readVector(sim.gravity, new Vec()));
    return [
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
  }

  /** @internal */
  protected checkHead(call: string, head: Float64Array): void {
    const [unit, , , , substeps, , , , timeStep] = head;
    const isSound = substeps >= 1 && substeps <= MOST_SUBSTEPS && timeStep > 0 && timeStep <= LONGEST_STEP;
    if (head.length < HEAD_LENGTH || !isSound || !head.subarray(0, HEAD_LENGTH).every(Number.isFinite))
      throw damaged(call);
    checkCount(call, 'unitsPerMeter', this.unitsPerMeter, unit || 1);
  }

  /** @internal */
  protected readHead(head: Float64Array): void {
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
}

export function checkStep(call: string, name: string, seconds: number): void {
  if (typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_STEP) return;
  checkSize(call, name, seconds);
  throw outOfRange(call, name, seconds, 'at most 1, in seconds and not milliseconds');
}

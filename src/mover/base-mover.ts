import { badArgument, checkFlag, checkSize } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { checkOptions } from '../core/options.js';
import { cos } from '../core/trig.js';
import { Filter, type FilterOptions } from '../world/filter.js';
import { recover } from './escape.js';
import type { MoveOptionsOf, MoveResultOf, MoverOptionsOf } from './results.js';
import { Ride } from './ride.js';
import type { Solid, Space } from './space.js';
import { Stride } from './stride.js';
import { Vec } from './vec.js';

const OPTIONS = ['up', 'skin', 'maxSlope', 'stepHeight', 'snapDistance', 'mask', 'ignore', 'filter'];

/** Fifty degrees, so that ramps drawn by eye at forty-five are all walked. */
const DEFAULT_SLOPE = 0.8726646259971648;
/** A slope at the limit stays ground though its corners were rounded to single precision. */
const COSINE_TOLERANCE = 1e-5;
/** The share of the skin that a path may graze. */
const SLACK = 1 / 64;
/** Gaps are trusted to these fractions of the body's size and of its distance from the origin... */
const SIZE_NOISE = 1e-10;
const DISTANCE_NOISE = 1e-15;
/** ...and the skin is never thinner than this many times that. */
const LEAST_SKIN = 1024;

/** Where a mover's `settings` has each. */
const SKIN = 0;
const MAX_SLOPE = 1;
const GROUND_COSINE = 2;
const STEP_HEIGHT = 3;
const SNAP_DISTANCE = 4;
const UP = 5;

/** @internal */
export interface MoverWorld<C> {
  readonly dimension: number;
  gather(box: Float64Array, into: C[]): number;
  has(collider: C): boolean;
}

const strides = /* @__PURE__ */ new WeakMap<object, unknown>();

/** Moves a convex collider through a world, sliding along what it meets. */
export abstract class BaseMover<W, Own, C, V, P> {
  readonly world: W;
  readonly collider: Own;
  private readonly stride: Stride<C & Solid>;
  private readonly filter: Filter<C & Solid> | null;
  private readonly ride = new Ride<C & Solid>();
  /** An array, which V8 keeps in one place as it does not an object's numbers. */
  private readonly settings = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];
  private hasUp = false;

  /** @internal */
  protected constructor(space: Space<C & Solid, V>, world: W, collider: Own, options: MoverOptionsOf<C, P> = {}) {
    const home = world as MoverWorld<C & Solid>;
    const body = collider as unknown as C & Solid;
    if (home?.dimension !== space.dimension || !home.gather) {
      throw badArgument('Mover', 'world', world, `a ${space.dimension}D World`);
    }
    space.checkCollider('Mover', 'collider', body);
    const size = sizeOf('Mover', body);
    checkOptions('Mover', options, OPTIONS);
    const filter = new Filter<C & Solid>();
    filter.read('Mover', null, true, options as FilterOptions<C & Solid>);
    this.filter = options.mask !== undefined || options.ignore || options.filter ? filter : null;
    this.world = world;
    this.collider = collider;
    if (!strides.has(home)) strides.set(home, new Stride(space, home));
    this.stride = strides.get(home) as Stride<C & Solid>;
    this.up = options.up;
    this.skin = options.skin ?? size / 2000;
    this.maxSlope = options.maxSlope ?? DEFAULT_SLOPE;
    this.stepHeight = options.stepHeight ?? 0;
    this.snapDistance = options.snapDistance ?? Math.max(size / 5, this.stepHeight);
  }

  /** A unit vector, or null in a top-down game. */
  get up(): V | null {
    return this.hasUp ? (this.stride.space.vector(new Vec().load(this.settings, UP)) as V) : null;
  }

  set up(direction: P | V | null | undefined) {
    const up = direction === undefined || direction === null ? null : new Vec();
    if (up !== null) this.stride.space.readDirection('Mover', 'up', direction as never, up);
    up?.store(this.settings, UP);
    this.hasUp = up !== null;
  }

  get skin(): number {
    return this.settings[SKIN];
  }

  set skin(value: number) {
    this.settings[SKIN] = checkSize('Mover', 'skin', value);
  }

  get maxSlope(): number {
    return this.settings[MAX_SLOPE];
  }

  set maxSlope(value: number) {
    if (checkSize('Mover', 'maxSlope', value) > Math.PI / 2) {
      throw new OneshadowError('out-of-range', `Mover: maxSlope is ${value}. Pass radians, from 0 to Math.PI / 2.`);
    }
    this.settings[MAX_SLOPE] = value;
    // A wall is never ground: climbing it would take no time.
    this.settings[GROUND_COSINE] = Math.max(cos(value) - COSINE_TOLERANCE, 100 * COSINE_TOLERANCE);
  }

  get stepHeight(): number {
    return this.settings[STEP_HEIGHT];
  }

  set stepHeight(value: number) {
    this.settings[STEP_HEIGHT] = checkSize('Mover', 'stepHeight', value);
  }

  get snapDistance(): number {
    return this.settings[SNAP_DISTANCE];
  }

  set snapDistance(value: number) {
    this.settings[SNAP_DISTANCE] = checkSize('Mover', 'snapDistance', value);
  }

  /** Moves the collider by a displacement, or as much of it as solids allow. If it throws, nothing has moved. */
  move(motion: P, options?: MoveOptionsOf<C>): MoveResultOf<C, V> {
    const shared = this.stride;
    // A filter may itself move a mover.
    const stride = shared.isBusy ? new Stride(shared.space, shared.world) : shared;
    stride.isBusy = true;
    try {
      this.prepare(stride, motion, options);
      this.travel(stride);
      stride.space.setPosition(stride.body, stride.probe.position);
      this.ride.remember(stride);
      return stride.result as MoveResultOf<C, V>;
    } finally {
      stride.isBusy = false;
    }
  }

  private prepare(stride: Stride<C & Solid>, motion: P, options?: MoveOptionsOf<C>): void {
    const { space, probe } = stride;
    const { settings } = this;
    const body = (stride.body = this.collider as unknown as C & Solid);
    space.readPoint('move', 'motion', motion as never, stride.wish);
    stride.filter.read('move', body, true, options as FilterOptions<C & Solid>);
    stride.isDropping = checkFlag('move', 'dropThrough', options?.dropThrough ?? false);
    stride.standing = this.filter;
    stride.size = sizeOf('move', body);
    space.readPosition(body, probe.position);
    stride.noise = SIZE_NOISE * stride.size + DISTANCE_NOISE * probe.position.length();
    stride.skin = Math.max(settings[SKIN], LEAST_SKIN * stride.noise);
    stride.slack = SLACK * stride.skin;
    stride.up = this.hasUp ? stride.upward.load(settings, UP) : null;
    stride.groundCosine = settings[GROUND_COSINE];
    stride.stepHeight = settings[STEP_HEIGHT];
    stride.result = {
      grounded: false,
      ground: null,
      groundNormal: null,
      onWall: false,
      onCeiling: false,
      hits: [],
      sensors: [],
    };
    probe.start(body);
    stride.feeler.start(null);
  }

  private travel(stride: Stride<C & Solid>): void {
    const { probe, footing, wish, up, result } = stride;
    const { ride } = this;
    const wasPlaced = !ride.isAt(probe.position);
    const isAttached = !wasPlaced && (ride.ground === null || (this.world as MoverWorld<C>).has(ride.ground));
    footing.wasGrounded = footing.hasTouched = false;
    probe.coverStretch(wish, 0);
    if (isAttached && up !== null) ride.carry(stride, up);
    recover(stride, wasPlaced);
    if (up === null) stride.glide(wish, true);
    else {
      const isRising = stride.isRising(up);
      if (!isAttached && !isRising) footing.settle(up, 0);
      if (stride.isDropping && !isRising && isAttached && ride.ground?.facing) stride.sink(up);
      stride.walk(up);
      const snap = footing.wasGrounded && !isRising ? this.settings[SNAP_DISTANCE] : 0;
      if ((!isRising || stride.climbed > 0 || result.onCeiling) && footing.settle(up, snap + stride.climbed)) {
        result.grounded = true;
        result.ground = footing.ground.collider;
        result.groundNormal = stride.space.vector(footing.ground.normal);
      }
    }
    if (!probe.hasSeenSensor) return;
    stride.retrace(probe.position);
    for (const collider of probe.buriers()) {
      if (collider.isSensor && !result.sensors.includes(collider)) result.sensors.push(collider);
    }
  }
}

/** A body's diameter, which sets the scale of the defaults and tolerances. A bare point has none, and takes 1. */
function sizeOf(call: string, body: Solid): number {
  if (body.convex !== null) return 2 * body.geometry.outerRadius || 1;
  throw new OneshadowError('unsupported', `${call}: the collider is not convex. Use a box, a capsule or a hull().`);
}

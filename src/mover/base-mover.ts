import { SearchCache } from '../broad/search-cache.js';
import { badArgument, checkFlag, checkSize } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { getOrInsert } from '../core/maps.js';
import { checkOptions } from '../core/options.js';
import { cos } from '../core/trig.js';
import { Filter, type FilterOptions } from '../world/filter.js';
import { depenetrate, liftOntoTerrain, regainSkin } from './depenetration.js';
import type { MoveOptionsOf, MoveResultOf, MoverOptionsOf, MoverSnapshot } from './results.js';
import { Rider } from './rider.js';
import type { MoverBindingClass, MoverWorld } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';
import { MoveContext } from './move-context.js';
import { snapToRoundNumbers } from './narrow-gap.js';
import { keepFooting, snapToGround } from './grounding.js';
import { senseFrom, slide } from './slide.js';
import { isRising, walk } from './walk.js';
import { Vec } from '../world/vec.js';

/** @internal */
export const MOVER_OPTIONS: readonly string[] = [
  'up',
  'skin',
  'maxSlope',
  'stepHeight',
  'snapDistance',
  'mask',
  'ignore',
  'filter',
];

/** Fifty degrees, so that ramps drawn by eye at forty-five are all walked. */
const DEFAULT_SLOPE = 0.8726646259971648;
/** A slope at the limit stays ground though its corners were rounded to single precision. */
const COSINE_TOLERANCE = 1e-5;
/** The share of the skin that a path may graze. */
const SLACK = 1 / 64;
/** Gaps are trusted to these fractions of the character's size and of its distance from the origin... */
const SIZE_NOISE = 1e-10;
const DISTANCE_NOISE = 1e-15;
/** ...and the skin is never thinner than this many times that. */
const LEAST_SKIN = 1024;

/** The places in a mover's `settings`. */
const SKIN = 0;
const MAX_SLOPE = 1;
const GROUND_COSINE = 2;
const STEP_HEIGHT = 3;
const SNAP_DISTANCE = 4;
const UP = 5;

const contexts = /* @__PURE__ */ new WeakMap<object, unknown>();

/** @internal What follows a mover's moves, as a simulation's character does. It takes the place of the mover's filter. */
export interface MoverDriver<C extends AnyCollider> {
  allows(collider: C): boolean;
  beforeMove(context: MoveContext<C>): void;
  afterMove(context: MoveContext<C>, wasPlaced: boolean): void;
}

/** Moves a convex collider through a world, sliding along what it meets. */
export abstract class BaseMover<W, Own, C, V, P> {
  readonly collider: Own;
  /** @internal */ context!: MoveContext<C & AnyCollider>;
  /** @internal */ driver: MoverDriver<C & AnyCollider> | null = null;
  /** @internal */ readonly filter: Filter<C & AnyCollider> | null;
  /** @internal */ readonly rider = new Rider<C & AnyCollider>();
  /** @internal An array, since V8 boxes each number field of an object. Without an up, that vector is zero. */
  readonly settings = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];
  private readonly nearStatics = new SearchCache();

  /** @internal */
  protected constructor(
    Binding: MoverBindingClass<C & AnyCollider, V>,
    world: W,
    collider: Own,
    options: MoverOptionsOf<C, P> = {},
  ) {
    const home = world as MoverWorld<C & AnyCollider>;
    const character = collider as unknown as C & AnyCollider;
    if (home?.dimension !== Binding.dimension || !home.proxies) {
      throw badArgument('Mover', 'world', world, `a ${Binding.dimension}D World`);
    }
    Binding.checkCollider('Mover', 'collider', character);
    const size = sizeOf('Mover', character);
    checkOptions('Mover', options, MOVER_OPTIONS);
    const filter = new Filter<C & AnyCollider>();
    filter.read('Mover', null, true, options as FilterOptions<C & AnyCollider>);
    this.filter = options.mask !== undefined || options.ignore || options.filter ? filter : null;
    this.collider = collider;
    this.enter(home, Binding);
    this.up = options.up;
    this.skin = options.skin ?? size / 2000;
    this.maxSlope = options.maxSlope ?? DEFAULT_SLOPE;
    this.stepHeight = options.stepHeight ?? 0;
    this.snapDistance = options.snapDistance ?? Math.max(size / 5, this.stepHeight);
  }

  get world(): W {
    return this.context.world as W;
  }

  /** A unit vector, or null in a top-down game. */
  get up(): Readonly<V> | null {
    const up = this.readUp(new Vec());
    return up && (this.context.binding.vector(up) as V);
  }

  set up(direction: P | V | null | undefined) {
    const up = new Vec();
    if (direction !== undefined && direction !== null)
      this.context.binding.readDirection('Mover', 'up', direction as never, up);
    up.store(this.settings, UP);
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
    const context = this.freeContext();
    context.isBusy = true;
    try {
      this.prepare(context, motion, options);
      this.driver?.beforeMove(context);
      const wasPlaced = !this.rider.isAt(context.caster.position);
      this.travel(context, wasPlaced);
      this.driver?.afterMove(context, wasPlaced);
      context.binding.setPosition(context.character, context.caster.position);
      this.rider.remember(context);
      return context.result as MoveResultOf<C, V>;
    } finally {
      context.isBusy = false;
    }
  }

  /** The collider's position and all that the mover remembers, such as its ground. Options are not included. */
  snapshot(): MoverSnapshot {
    return this.rider.snapshot(this.load('snapshot', this.freeContext()));
  }

  /** Goes back to a snapshot. Given the same solids and motions, the moves that follow give the same bits again. */
  restore(snapshot: MoverSnapshot): void {
    const { dimension } = this.context.binding;
    if (snapshot?.dimension !== dimension || !(snapshot.numbers instanceof Float64Array)) {
      throw badArgument('restore', 'snapshot', snapshot, `what a ${dimension}D mover's snapshot() returned`);
    }
    this.rider.restore(this.load('restore', this.freeContext()), snapshot);
  }

  /** @internal Goes into a world, with no memory of any other. */
  enter(world: MoverWorld<C & AnyCollider>, Binding = this.context.Binding): void {
    this.context = getOrInsert(contexts, world, () => new MoveContext(Binding, world)) as MoveContext<C & AnyCollider>;
    this.rider.reset();
  }

  /** @internal */
  readUp(out: Vec): Vec | null {
    return out.load(this.settings, UP).dot(out) > 0 ? out : null;
  }

  /** A filter may itself move a mover, and then the world's context is in use. */
  private freeContext(): MoveContext<C & AnyCollider> {
    const shared = this.context;
    return shared.isBusy ? new MoveContext(shared.Binding, shared.world, shared.history) : shared;
  }

  /** Gives a context the character, its position, and the tolerances that follow from them. */
  private load(call: string, context: MoveContext<C & AnyCollider>): MoveContext<C & AnyCollider> {
    const { position } = context.caster;
    context.character = this.collider as unknown as C & AnyCollider;
    context.size = sizeOf(call, context.character);
    context.nearStatics = this.nearStatics;
    context.binding.start(context.character);
    context.binding.readPosition(context.character, position);
    context.noise = SIZE_NOISE * context.size + DISTANCE_NOISE * position.length();
    context.skin = Math.max(this.settings[SKIN], LEAST_SKIN * context.noise);
    context.slack = SLACK * context.skin;
    context.world.proxies.refresh();
    return context;
  }

  private prepare(context: MoveContext<C & AnyCollider>, motion: P, options?: MoveOptionsOf<C>): void {
    const { binding, caster, character } = this.load('move', context);
    const { settings } = this;
    binding.readPoint('move', 'motion', motion as never, context.requested);
    context.filter.read('move', character, true, options as FilterOptions<C & AnyCollider>);
    context.isDropping = checkFlag('move', 'dropThrough', options?.dropThrough ?? false);
    context.moverFilter = this.driver ?? this.filter;
    context.up = this.readUp(context.upward);
    context.groundCosine = settings[GROUND_COSINE];
    context.stepHeight = settings[STEP_HEIGHT];
    context.result = {
      grounded: false,
      ground: null,
      groundNormal: null,
      onWall: false,
      onCeiling: false,
      pushedOut: 0,
      hits: [],
      sensors: [],
    };
    caster.start(character);
    context.pointCaster.start(null);
  }

  private travel(context: MoveContext<C & AnyCollider>, wasPlaced: boolean): void {
    const { caster, ground, requested, up, result } = context;
    const { rider } = this;
    const isAttached = !wasPlaced && (rider.ground === null || context.world.has(rider.ground));
    ground.wasGrounded = ground.hasTouched = context.isTight = false;
    caster.cacheStretch(requested, 0);
    const carried = context.carried.set(caster.position);
    if (wasPlaced) context.passage.set(carried, 0);
    else rider.follow(context);
    liftOntoTerrain(context);
    const nearest = depenetrate(context, wasPlaced);
    result.pushedOut = context.point.set(caster.position).add(carried, -1).length();
    regainSkin(context, nearest);
    context.freed.set(caster.position);
    if (up === null) slide(context, requested, true);
    else {
      const isJumping = isRising(requested, up);
      if (!isAttached && !isJumping) snapToGround(context, up, 0);
      // Down past the skin, so that one request to drop is enough however slow the fall.
      if (context.isDropping && !isJumping && isAttached && rider.ground?.facing) {
        requested.add(up, Math.min(-2 * context.skin - requested.dot(up), 0));
      }
      const wasStanding = ground.wasGrounded && !isJumping;
      walk(context, up);
      const snap = ground.wasGrounded && !isJumping ? this.settings[SNAP_DISTANCE] : 0;
      const mayLand = !isJumping || context.climbed > 0 || result.onCeiling;
      let isGrounded = mayLand && snapToGround(context, up, snap + context.climbed);
      if (wasStanding && context.hasMetBank) isGrounded = keepFooting(context, up, isGrounded);
      if (isGrounded) {
        result.grounded = true;
        result.ground = ground.piece.collider;
        result.groundNormal = context.binding.vector(ground.piece.normal);
      }
    }
    if (context.isTight) snapToRoundNumbers(caster.position, context.noise);
    if (!caster.hasSeenSensor) return;
    senseFrom(context, caster.position);
    for (const collider of caster.enclosingColliders()) {
      if (collider.sensor && !result.sensors.includes(collider)) result.sensors.push(collider);
    }
  }
}

/** A character's diameter, which sets the scale of the defaults and tolerances. A bare point has none, and takes 1. */
function sizeOf(call: string, character: AnyCollider): number {
  if (character.convex !== null) return 2 * character.geometry.outerRadius || 1;
  throw new OneshadowError('unsupported', `${call}: the collider is not convex. Use a box, a capsule or a hull().`);
}

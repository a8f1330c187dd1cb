import { badArgument, checkBits, checkFlag } from './checks.js';
import { checkOptions } from './options.js';
import { type ColliderObserver, Traits } from './traits.js';

/** The options of a collider that have no dimension. */
export interface BaseColliderOptions<Data> {
  /** A name for messages and scene files. It cannot be changed later. */
  id?: string | number;
  /** Anything of the caller's, such as a sprite. */
  data?: Data;
  /** Two static colliders are never a pair in a world, and cost nothing per frame. */
  static?: boolean;
  /** A sensor reports overlaps but blocks nothing. */
  sensor?: boolean;
  /** The bits that this collider is. Default 1. */
  category?: number;
  /** The bits that it meets. Default all. */
  mask?: number;
}

/** @internal */
export const COLLIDER_OPTIONS: readonly string[] = [
  'id',
  'data',
  'static',
  'sensor',
  'category',
  'mask',
  'position',
  'scale',
  'oneWay',
];
const OPTIONS_2D = /* @__PURE__ */ COLLIDER_OPTIONS.concat('angle');
const OPTIONS_3D = /* @__PURE__ */ COLLIDER_OPTIONS.concat('rotation');

/** @internal The world that holds a collider, as the collider sees it. */
export interface ColliderOwner<Poses = unknown, Pose = unknown> {
  /** The table that holds the poses of those colliders that have none of their own. */
  readonly poses: Poses;
  /** Returns a collider's own pose, which it gives back if it has taken it. */
  unpack(collider: BaseCollider<unknown>): Pose;
  /** The collider in a slot has moved. */
  moved(slot: number): void;
  reshaped(collider: BaseCollider<unknown>): void;
  /** Its `static`, `sensor`, `category` or `mask` changed. */
  refiltered(collider: BaseCollider<unknown>): void;
  /** Its geometry is about to change in place, as in an edit of a tile grid. */
  willEdit(collider: BaseCollider<unknown>): void;
}

/** What colliders of both dimensions share: identity, filters, and the link to their world. */
export abstract class BaseCollider<Data> {
  data: Data;
  /** @internal */ traits = new Traits();
  /** @internal */ owner: ColliderOwner | null = null;
  /** @internal The owner's number for this collider. */ slot = -1;

  protected constructor(options: BaseColliderOptions<Data>, dimension: 2 | 3) {
    const foreign = dimension === 2 ? 'rotation' : 'angle';
    const turn = (options as Record<string, unknown> | null)?.[foreign];
    if (turn !== undefined) {
      const wanted = dimension === 2 ? 'angle, in radians' : 'rotation, a quaternion';
      throw badArgument('Collider', foreign, turn, `${wanted}, to turn a ${dimension}D collider`);
    }
    checkOptions('Collider', options, dimension === 2 ? OPTIONS_2D : OPTIONS_3D);
    this.data = options.data as Data;
    this.traits.id = options.id;
    this.static = options.static ?? false;
    this.sensor = options.sensor ?? false;
    this.category = options.category ?? 1;
    this.mask = options.mask ?? -1;
  }

  get id(): string | number | undefined {
    return this.traits.id;
  }

  get static(): boolean {
    return this.traits.isStatic;
  }

  set static(value: boolean) {
    this.ownTraits().isStatic = checkFlag('Collider', 'static', value);
    this.notifyRefiltered();
  }

  get sensor(): boolean {
    return this.traits.isSensor;
  }

  set sensor(value: boolean) {
    this.ownTraits().isSensor = checkFlag('Collider', 'sensor', value);
    this.notifyRefiltered();
  }

  get category(): number {
    return this.traits.category >>> 0;
  }

  set category(value: number) {
    this.ownTraits().category = checkBits('Collider', 'category', value);
    this.notifyRefiltered();
  }

  get mask(): number {
    return this.traits.mask >>> 0;
  }

  set mask(value: number) {
    this.ownTraits().mask = checkBits('Collider', 'mask', value);
    this.notifyRefiltered();
  }

  /** @internal */
  get observer(): ColliderObserver | null {
    return this.traits.observer;
  }

  /** @internal */
  set observer(observer: ColliderObserver | null) {
    this.owner?.unpack(this);
    this.ownTraits().observer = observer;
  }

  /** @internal Every change of pose or shape that the user makes ends here. */
  notifyMoved(): this {
    if (this.owner !== null || this.traits.observer !== null) this.notifyAll();
    return this;
  }

  private notifyAll(): void {
    this.owner?.moved(this.slot);
    this.traits.observer?.changed(this);
  }

  /** @internal Its traits, to be changed. */
  ownTraits(): Traits {
    if (this.traits.isShared) (this.traits = Object.assign(new Traits(), this.traits)).isShared = false;
    return this.traits;
  }

  private notifyRefiltered(): void {
    this.owner?.refiltered(this);
    this.observer?.changed(this);
  }
}

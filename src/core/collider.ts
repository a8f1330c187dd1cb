import { badArgument, checkBits, checkFlag } from './checks.js';
import { checkOptions } from './options.js';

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
export const COLLIDER_OPTIONS = ['id', 'data', 'static', 'sensor', 'category', 'mask', 'position', 'scale', 'oneWay'];
const OPTIONS_2D = /* @__PURE__ */ COLLIDER_OPTIONS.concat('angle');
const OPTIONS_3D = /* @__PURE__ */ COLLIDER_OPTIONS.concat('rotation');

/** The world that holds a collider, as the collider sees it. */
export interface ColliderOwner {
  /** Its place or shape changed, for the first time since the owner last set `watched`. */
  moved(collider: BaseCollider<unknown>): void;
  /** Its `static`, `sensor`, `category` or `mask` changed. */
  refiltered(collider: BaseCollider<unknown>): void;
  /** Its geometry is about to change in place, as in an edit of a tile grid. */
  willEdit(collider: BaseCollider<unknown>): void;
}

/** @internal A cell of a tile grid has changed. Its pieces are numbered from `first` in steps of `stride`. */
export interface CellEdit {
  first: number;
  stride: number;
  /** Around the cell and what it now holds, in the collider's own frame. */
  readonly aabb: Float64Array;
}

/** What colliders of both dimensions share: identity, filters, and the link to their world. */
export abstract class BaseCollider<Data> {
  data: Data;
  private readonly identity: string | number | undefined;
  /** @internal */ owner: ColliderOwner | null = null;
  /** @internal Told of every change that the user makes, whether or not there is an owner. A rigid body is one. */
  observer: {
    changed(collider: BaseCollider<unknown>): void;
    edited?(collider: BaseCollider<unknown>, edit: CellEdit): void;
  } | null = null;
  /** @internal The owner's number for this collider. */ slot = -1;
  /** @internal Whether the owner wants to hear of the next move. */ watched = false;
  /** @internal */ isStatic!: boolean;
  /** @internal */ isSensor!: boolean;
  /** @internal */ categoryBits!: number;
  /** @internal */ maskBits!: number;

  protected constructor(options: BaseColliderOptions<Data>, dimension: 2 | 3) {
    const foreign = dimension === 2 ? 'rotation' : 'angle';
    const turn = (options as Record<string, unknown> | null)?.[foreign];
    if (turn !== undefined) {
      const wanted = dimension === 2 ? 'angle, in radians' : 'rotation, a quaternion';
      throw badArgument('Collider', foreign, turn, `${wanted}, to turn a ${dimension}D collider`);
    }
    checkOptions('Collider', options, dimension === 2 ? OPTIONS_2D : OPTIONS_3D);
    this.identity = options.id;
    this.data = options.data as Data;
    this.static = options.static ?? false;
    this.sensor = options.sensor ?? false;
    this.category = options.category ?? 1;
    this.mask = options.mask ?? -1;
  }

  get id(): string | number | undefined {
    return this.identity;
  }

  get static(): boolean {
    return this.isStatic;
  }

  set static(value: boolean) {
    this.isStatic = checkFlag('Collider', 'static', value);
    this.notifyRefiltered();
  }

  get sensor(): boolean {
    return this.isSensor;
  }

  set sensor(value: boolean) {
    this.isSensor = checkFlag('Collider', 'sensor', value);
    this.notifyRefiltered();
  }

  get category(): number {
    return this.categoryBits >>> 0;
  }

  set category(value: number) {
    this.categoryBits = checkBits('Collider', 'category', value);
    this.notifyRefiltered();
  }

  get mask(): number {
    return this.maskBits >>> 0;
  }

  set mask(value: number) {
    this.maskBits = checkBits('Collider', 'mask', value);
    this.notifyRefiltered();
  }

  /** @internal Every change of pose or shape that the user makes ends here. */
  notifyMoved(): void {
    if (this.watched === true) this.notifyOwner();
    if (this.observer !== null) this.observer.changed(this);
  }

  /** @internal Tells only the world, as after writing straight to the pose. */
  notifyOwner(): void {
    if (this.watched === false) return;
    this.watched = false;
    this.owner?.moved(this);
  }

  private notifyRefiltered(): void {
    this.owner?.refiltered(this);
    this.observer?.changed(this);
  }
}

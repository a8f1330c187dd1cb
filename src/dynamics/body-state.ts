// What a body is, behind its public face: its settings and colliders, and its motion wherever that is kept.
import type { BaseCollider } from '../core/collider.js';
import type { CellEdit } from '../core/traits.js';
import { Vec } from '../world/vec.js';
import type { AnyCollider, Binding, Transform } from './binding.js';
import { DYNAMIC, STATIC } from './constants.js';
import type { Flat } from './flat.js';
import type { BodySimView } from './kernel.generated.js';
import { type BodyMass, combineMass, immovable } from './mass.js';
import { composeTransforms, invertTransform, isSameTransform, placeCollider, transformOf } from './transforms.js';

/** All are numbers, so that one list can save, compare and restore them. Their order is part of the snapshot format. */
export const DEFAULT_SETTINGS = /* @__PURE__ */ Object.freeze({
  kind: DYNAMIC,
  /** A density, or a mass if `isMassGiven`. */
  weight: 1,
  isMassGiven: 0,
  linearDamping: 0,
  angularDamping: 0,
  gravityScale: 1,
  fixedRotation: 0,
  bullet: 0,
  dropThrough: 0,
  rollingResistance: 0,
  group: 0,
  surfaceX: 0,
  surfaceY: 0,
  surfaceZ: 0,
});

export type Settings = Record<keyof typeof DEFAULT_SETTINGS, number>;

/** One collider of a body, with its material. */
export class Fixture {
  friction = 0.6;
  restitution = 0;
  /** Of an attached collider. The body's own has its density in the settings. */
  density = 1;
  /** Where an attached collider is in the frame of the body's own. */
  local: Transform | null = null;
  /** Its record in the kernel and the host's number for it, while it has them. */
  address = 0;
  slot = -1;
  // The collider as the kernel last had it.
  private seenGeometry: object | null = null;
  private seenFilter: unknown[] = [];

  constructor(
    readonly body: BodyState,
    readonly collider: AnyCollider,
  ) {}

  private filter(): unknown[] {
    const { sensor, category, mask, facing, geometry } = this.collider;
    // A tile grid keeps its geometry, which grows if a tile reaches out of its cell.
    return [sensor, category, mask, facing?.x, facing?.y, facing?.z, geometry.halfWidth];
  }

  /** Whether more than the collider's pose has changed since `accept`. */
  isOutdated(): boolean {
    return (
      this.collider.geometry !== this.seenGeometry || this.filter().some((value, i) => value !== this.seenFilter[i])
    );
  }

  accept(): void {
    this.seenGeometry = this.collider.geometry;
    this.seenFilter = this.filter();
  }
}

/** The simulation that a body is in, as the body sees it. */
export interface BodyHost {
  readonly flat: Flat;
  /** How far the clock of `advance` is from the last step toward the next, or 1. */
  readonly blend: number;
  /** Throws while the kernel is running. */
  checkIdle(call: string): void;
  wake(body: BodyState): void;
  /** Something about it has to be passed to the kernel before the next step. */
  noteEdit(body: BodyState): void;
  noteCell(fixture: Fixture, edit: CellEdit): void;
  addFixture(call: string, fixture: Fixture): void;
  removeFixture(fixture: Fixture): void;
}

/** The character that a body stands for, as the body sees it. */
export interface BodyWalker {
  /** The gap that the mover keeps, by which the solver grows the collider. */
  readonly skin: number;
  /** Whether it is the mover that is changing the collider, and not the user. */
  readonly isMoving: boolean;
  readonly isFiltered: boolean;
  allows(collider: never): boolean;
  /** Changes the collider's position into the one to draw. */
  interpolate(position: Vec, blend: number): void;
}

export class BodyState {
  readonly settings: Settings = { ...DEFAULT_SETTINGS };
  readonly fixtures: Fixture[];
  /** These four are current after `pull`, and take effect by `push`. */
  readonly velocity = new Vec();
  readonly spin = new Vec();
  readonly force = new Vec();
  readonly torque = new Vec();
  walker: BodyWalker | null = null;

  host: BodyHost | null = null;
  record: BodySimView | null = null;
  /** What has to be passed to the kernel: anything at all, its settings, and its shapes with their mass. */
  isEdited = false;
  hasNewSettings = true;
  hasNewShapes = true;
  private weighed: { mass: BodyMass; geometries: object[] } | null = null;

  constructor(
    readonly binding: Binding,
    readonly handle: unknown,
    readonly collider: AnyCollider,
  ) {
    this.fixtures = [new Fixture(this, collider)];
  }

  /** Changes a setting. Games set the same value in every frame, which must not keep a body awake. */
  set(name: keyof Settings, value: number): void {
    if (this.settings[name] === value) return;
    this.settings[name] = value;
    this.edit(['kind', 'weight', 'isMassGiven', 'fixedRotation', 'group'].includes(name));
  }

  edit(hasNewShapes: boolean): void {
    this.hasNewSettings = true;
    if (hasNewShapes) {
      this.hasNewShapes = true;
      this.weighed = null;
    }
    this.host?.noteEdit(this);
  }

  /** The user has changed one of its colliders. */
  changed(collider: BaseCollider<unknown>): void {
    if (collider !== this.collider) this.followAttached(collider as AnyCollider);
    else if (this.fixtures.length > 1) this.placeAttached();
    if (!this.walker?.isMoving) this.host?.noteEdit(this);
  }

  /** The user has changed a cell of a tile grid. */
  edited(collider: BaseCollider<unknown>, edit: CellEdit): void {
    this.host?.noteCell(this.fixtureOf(collider) as Fixture, edit);
  }

  fixtureOf(collider: unknown): Fixture | undefined {
    return this.fixtures.find((fixture) => fixture.collider === collider);
  }

  /** Puts its attached colliders where its own has them. */
  placeAttached(): void {
    const { binding, fixtures } = this;
    const own = transformOf(binding, this.collider);
    for (const { collider, local } of fixtures)
      if (local) placeCollider(binding, collider, composeTransforms(binding, own, local));
  }

  private followAttached(collider: AnyCollider): void {
    const { binding } = this;
    const fixture = this.fixtureOf(collider) as Fixture;
    const [own, placed] = [transformOf(binding, this.collider), transformOf(binding, collider)];
    // A sensor has no mass.
    this.weighed = null;
    if (isSameTransform(placed, composeTransforms(binding, own, fixture.local as Transform))) return;
    fixture.local = composeTransforms(binding, invertTransform(binding, own), placed);
    this.edit(true);
  }

  /** Its mass, for the colliders as they are now. */
  weigh(call = 'Body'): BodyMass {
    const { binding, fixtures, settings, weighed } = this;
    let isCurrent = weighed !== null;
    for (let i = 0; isCurrent && i < fixtures.length; i++)
      isCurrent = fixtures[i].collider.geometry === weighed?.geometries[i];
    if (weighed && isCurrent) return weighed.mass;
    let mass = immovable();
    if (settings.kind === DYNAMIC) {
      const parts = fixtures
        .filter(({ collider, local }) => !local || !collider.sensor)
        .map(({ collider, local, density }) => ({
          properties: binding.massOf(call, collider),
          density: local ? density : settings.isMassGiven ? 1 : settings.weight,
          local,
        }));
      mass = combineMass(binding, parts, settings.isMassGiven ? settings.weight : null, !settings.fixedRotation);
    }
    this.weighed = { mass, geometries: fixtures.map(({ collider }) => collider.geometry) };
    return mass;
  }

  /** The centre of mass in world space. */
  center(out: Vec): Vec {
    return this.binding.toWorld(this.collider, out.set(this.weigh().center));
  }

  pull(): this {
    const { host, record } = this;
    if (host === null || record === null) return this;
    host.flat.readMotion(record.velocity, this.velocity, this.spin);
    host.flat.readMotion(record.load, this.force, this.torque);
    return this;
  }

  push(): void {
    const { host, record } = this;
    if (host === null || record === null) return;
    host.flat.writeMotion(record.velocity, this.velocity, this.spin);
    host.flat.writeMotion(record.load, this.force, this.torque);
  }

  wake(): void {
    if (this.settings.kind !== STATIC) this.host?.wake(this);
  }
}

import { checkReach } from '../../core/checks.js';
import { getOrInsert } from '../../core/maps.js';
import { checkOptions } from '../../core/options.js';
import { BaseMover, MOVER_OPTIONS } from '../../mover/base-mover.js';
import type { MoverBindingClass } from '../../mover/binding.js';
import type { MoveOptionsOf, MoveResultOf, MoverOptionsOf } from '../../mover/results.js';
import type { Binding, Types } from '../binding.js';
import type { BaseBody } from '../body.js';
import { invalidState } from '../checks.js';
import { CharacterState, type Solid } from './character-state.js';

export interface CharacterOptionsOf<C, P> extends MoverOptionsOf<C, P> {
  /** Default: its area or volume, as for a body of density 1. */
  mass?: number;
  /** The greatest force with which it pushes, or resists a shove. Default: its weight. */
  strength?: number;
}

/** A mover always has a world. Until it is added, a character has this empty one. */
const emptyWorlds = /* @__PURE__ */ new WeakMap<Binding, unknown>();

/** A mover inside a simulation: it pushes bodies and weighs on them, and they carry and shove it. */
export abstract class BaseCharacter<T extends Types> extends BaseMover<
  T['world'],
  T['collider'],
  T['collider'],
  T['vector'],
  T['point']
> {
  /** What the solver sees of it, and what events name. Only `move` moves it. */
  readonly body: T['body'];
  /** @internal */ readonly state: CharacterState;

  /** @internal */
  protected constructor(
    binding: Binding,
    moverBinding: unknown,
    createBody: (options: object) => T['body'],
    collider: T['collider'],
    options: CharacterOptionsOf<T['collider'], T['point']> = {},
  ) {
    binding.checkCollider('Character', 'collider', collider);
    checkOptions('Character', options, [...MOVER_OPTIONS, 'mass', 'strength']);
    const { mass, strength, ...moverOptions } = options;
    if (strength !== undefined) checkReach('Character', 'strength', strength);
    const world = getOrInsert(emptyWorlds, binding, () => binding.createWorld());
    super(moverBinding as MoverBindingClass<never, T['vector']>, world, collider, moverOptions);
    this.body = createBody({ type: 'dynamic', mass, fixedRotation: true });
    const mover = this as unknown as BaseMover<unknown, unknown, Solid, unknown, unknown>;
    this.state = new CharacterState(mover, (this.body as BaseBody<T>).state);
    this.strength = strength;
  }

  /** Undefined for the default, which follows its mass and gravity. */
  get strength(): number | undefined {
    return this.state.strength < 0 ? undefined : this.state.strength;
  }

  set strength(force: number | undefined) {
    this.state.strength = force === undefined ? -1 : checkReach('Character', 'strength', force);
  }

  /** As on a mover. Call it once before each step, with gravity in the motion. */
  override move(motion: T['point'], options?: MoveOptionsOf<T['collider']>): MoveResultOf<T['collider'], T['vector']> {
    const { state } = this;
    const { host } = state.body;
    if (host === null) throw invalidState('move: the character is in no simulation. Add it first.');
    host.checkIdle('move');
    state.isMoving = true;
    try {
      return super.move(motion, options);
    } finally {
      state.isMoving = false;
    }
  }
}

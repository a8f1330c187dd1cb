// What a character's moves leave for the next step to act on.
import type { BaseMover, MoverDriver } from '../../mover/base-mover.js';
import type { MoveContext } from '../../mover/move-context.js';
import type { AnyCollider } from '../../world/any-collider.js';
import { Vec } from '../../world/vec.js';
import { BodyState, type BodyWalker } from '../body-state.js';
import { DYNAMIC, FRAME } from '../constants.js';

/** A collider as the mover sees it. */
export type Solid = AnyCollider;

/** Where a move ran into a dynamic body. */
export interface Push {
  collider: Solid;
  point: Vec;
  /** Out of that body. */
  normal: Vec;
  /** How far into it the move was meant to go. */
  depth: number;
}

export class CharacterState implements MoverDriver<Solid>, BodyWalker {
  /** Negative for the default. */
  strength = -1;
  /** The gap that the mover keeps, by which the solver grows the collider. */
  skin: number;
  isMoving = false;

  // Since the last step: how far it has walked, and how far solids have shoved it.
  readonly walked = new Vec();
  readonly shoved = new Vec();
  pushes: Push[] = [];
  /** If it has landed, how far the move was meant to go along the ground's normal. Else null. */
  landing: number | null = null;
  isDropping = false;

  /** Zero in the air. */
  readonly groundNormal = new Vec();
  /** Where it touches ground that is not static. */
  readonly foot = new Vec();
  /** How far it was walked and shoved before the last step, and how long that step was. */
  readonly stride = new Vec();
  seconds = FRAME;

  constructor(
    readonly mover: BaseMover<unknown, unknown, Solid, unknown, unknown>,
    readonly body: BodyState,
  ) {
    this.skin = mover.skin;
    mover.driver = this;
    body.walker = this;
  }

  get isFiltered(): boolean {
    return this.mover.filter !== null;
  }

  /** The body that a collider is part of, if that is in the same simulation. */
  bodyOf(collider: Solid | null): BodyState | null {
    const observer = collider?.observer;
    return observer instanceof BodyState && observer.host === this.body.host ? observer : null;
  }

  allows(collider: Solid): boolean {
    const { body, mover } = this;
    const { group } = body.settings;
    if (collider.observer === body || (group !== 0 && this.bodyOf(collider)?.settings.group === group)) return false;
    return mover.filter === null || mover.filter.allows(collider);
  }

  setSkin(skin: number): void {
    if (skin === this.skin) return;
    this.skin = skin;
    this.body.edit(true);
  }

  /** A conveyor adds its own motion. */
  beforeMove({ requested, up, point }: MoveContext<Solid>): void {
    this.setSkin(this.mover.skin);
    const ground = this.bodyOf(this.mover.rider.ground);
    if (ground === null || up === null) return;
    const { binding, collider, settings } = ground;
    if (settings.surfaceX === 0 && settings.surfaceY === 0 && settings.surfaceZ === 0) return;
    binding.rotate(binding.rotationOf(collider), point.assign(settings.surfaceX, settings.surfaceY, settings.surfaceZ));
    requested.add(point.flatten(this.groundNormal).flatten(up), this.seconds);
  }

  afterMove(context: MoveContext<Solid>, wasPlaced: boolean): void {
    const { caster, carried, freed, result, point } = context;
    this.walked.add(point.set(caster.position).add(freed, -1));
    if (!wasPlaced) this.shoved.add(point.set(freed).add(carried, -1));
    this.isDropping = context.isDropping;
    if (result.grounded) this.groundNormal.set(context.ground.piece.normal);
    else this.groundNormal.assign(0, 0, 0);
    if (result.ground?.static === false) context.binding.locate(context.character, context.ground.piece, this.foot);
    else this.foot.assign(0, 0, 0);
    if (result.grounded && !wasPlaced && this.mover.rider.ground === null)
      this.landing = context.requested.dot(this.groundNormal);
    if (result.onWall || result.onCeiling) this.notePushes(context);
  }

  private notePushes({ result, hitNormals, up, groundCosine, requested }: MoveContext<Solid>): void {
    const isGround = (normal: Vec): boolean => up !== null && normal.dot(up) >= groundCosine;
    // A fall pushes nothing. A slope turns a walk upward, which lifts what is on its head.
    const intended = new Vec().set(requested);
    if (up !== null && intended.dot(up) <= 0) {
      intended.flatten(up);
      for (const normal of [this.groundNormal, ...hitNormals.slice(0, result.hits.length)].filter(isGround))
        intended.add(up, Math.max(-intended.dot(normal), 0) / normal.dot(up));
    }
    result.hits.forEach(({ collider, point }, i) => {
      const body = this.bodyOf(collider);
      const normal = hitNormals[i];
      if (body?.settings.kind !== DYNAMIC || body.walker !== null || isGround(normal)) return;
      this.pushes.push({
        collider,
        point: body.binding.readPoint('move', 'point', point, new Vec()),
        normal: new Vec().set(normal),
        depth: -intended.dot(normal),
      });
    });
  }

  forget(): void {
    this.clearMoves(FRAME);
    this.stride.assign(0, 0, 0);
    this.groundNormal.assign(0, 0, 0);
    this.foot.assign(0, 0, 0);
    this.isDropping = false;
  }

  /** Ends the moves that a step of this length acts on. */
  clearMoves(seconds: number): void {
    this.stride.set(this.walked).add(this.shoved);
    this.seconds = seconds;
    this.walked.assign(0, 0, 0);
    this.shoved.assign(0, 0, 0);
    this.landing = null;
    if (this.pushes.length > 0) this.pushes = [];
  }

  /** Its ground carries it only in the next move, so that is added here, or it would be drawn a step behind. */
  interpolate(position: Vec, blend: number): void {
    const { rider, context } = this.mover;
    if (!rider.isAt(position)) return;
    position
      .add(this.walked, -1)
      .add(this.shoved, -1)
      .add(this.stride, blend - 1);
    position.add(rider.pendingCarry(context, new Vec()), blend);
  }
}

import type { Collider } from '../../2d/collider.js';
import { writeBox } from '../../2d/placement.js';
import type { Geometry } from '../../2d/shapes/geometry.js';
import type { Vector } from '../../2d/math/vector.js';
import type { Pair } from '../contact/pair.js';
import type { Assembly } from '../joints/assembly.js';
import type { Joint } from '../joints/joint.js';
import { FRAME, type Settings } from '../settings.js';
import type { Tape } from '../tape.js';
import type { Body } from './body.js';
import { spreadOf } from './mass.js';

export const STATIC = 0;
export const KINEMATIC = 1;
export const DYNAMIC = 2;
export const NO_SLOT = -1;

/** A contact is a straight line, so it can follow a corner through no more of a turn than this, in radians. */
const MOST_SWING = 0.5;

const box = /* @__PURE__ */ new Float64Array(4);

/** What the solver knows of a body. */
export class Rigid {
  readonly body: Body;
  readonly collider: Collider;
  kind = STATIC;
  /** Rises in the order added. Everything is done in that order, so that no result depends on history. */
  serial = NaN;
  /** Its number in the broad phase, while it is in a simulation. */
  slot = NO_SLOT;
  /** By the serial of the other body. */
  readonly pairs: Pair[] = [];
  readonly joints: Joint[] = [];
  /** What solves its contacts with the ground along with its joints in this step, and its place in that. */
  assembly: Assembly | null = null;
  unknown = 0;

  velocityX = NaN;
  velocityY = NaN;
  spin = NaN;
  forceX = NaN;
  forceY = NaN;
  torque = NaN;

  /** A density, or a mass if `isMassGiven`. */
  weight = NaN;
  isMassGiven = false;
  friction = NaN;
  restitution = NaN;
  linearDamping = NaN;
  angularDamping = NaN;
  gravityScale = NaN;
  isUpright = false;
  isBullet = false;
  isDropping = false;

  // What `weigh` works out. The inverses are 0 for what cannot be pushed.
  mass = NaN;
  inertia = NaN;
  inverseMass = NaN;
  inverseInertia = NaN;
  /** The centre of mass in the collider's frame. A body that is not dynamic turns about its position. */
  localX = NaN;
  localY = NaN;
  /** A turn of one radian changes the outline by no more than this. */
  lever = NaN;
  /** How deep its thinnest piece is. */
  thickness = NaN;
  private weighed: Geometry | null = null;

  /** The centre of mass, as of `locate`. */
  x = NaN;
  y = NaN;
  /** Where it was when its contacts were last found. They are measured from there. */
  baseX = NaN;
  baseY = NaN;
  baseAngle = NaN;
  /** What the coming step would do to it if it met nothing. */
  accelerationX = NaN;
  accelerationY = NaN;
  travelX = NaN;
  travelY = NaN;
  swing = NaN;
  /** A box with room for several steps. */
  minX = NaN;
  minY = NaN;
  maxX = NaN;
  maxY = NaN;

  isAwake = false;
  restTime = NaN;
  /** Whether the user has changed something that its contacts depend on. */
  isEdited = true;
  /** Whether this step finds its contacts anew: all of them, or those with bodies that are not dynamic. */
  isFresh = false;
  needsGround = false;
  /** Whether its contacts were made for a body in motion. They will not do for one that a blow has stopped dead. */
  wasFast = false;
  /** Whether it is about to bounce, slowly enough that it cannot get far into a neighbour within the step. */
  isStruck = false;
  /** How deep this step found it in what is not dynamic. */
  sunk = NaN;
  /** Where its motion starts in the solver's arrays. 0 is shared by all that stands still. */
  at = 0;
  /** The last walk over the islands that reached it. */
  visit = NaN;

  // The collider as the last step left it. A difference is the user's doing.
  private seenX = NaN;
  private seenY = NaN;
  private seenAngle = NaN;
  private seenGeometry: Geometry | null = null;
  private seenFacing: Vector | null = null;
  isSensor = false;
  categoryBits = 0;
  maskBits = 0;

  constructor(body: Body, collider: Collider) {
    this.body = body;
    this.collider = collider;
    this.velocityX = this.velocityY = this.spin = this.forceX = this.forceY = this.torque = 0;
    this.baseX = this.baseY = this.baseAngle = this.minX = this.minY = this.maxX = this.maxY = 0;
    this.accelerationX = this.accelerationY = this.travelX = this.travelY = this.swing = this.restTime = 0;
  }

  writeBox(boxes: Float64Array, at: number): void {
    boxes[at] = this.minX;
    boxes[at + 1] = this.minY;
    boxes[at + 2] = this.maxX;
    boxes[at + 3] = this.maxY;
  }

  /** Call after changing a setting. */
  edit(): void {
    this.isEdited = true;
    this.weighed = null;
  }

  hasChanged(): boolean {
    const { collider } = this;
    const { pose } = collider;
    return (
      this.isEdited ||
      pose.x !== this.seenX ||
      pose.y !== this.seenY ||
      pose.angle !== this.seenAngle ||
      collider.geometry !== this.seenGeometry ||
      collider.facing !== this.seenFacing ||
      collider.isSensor !== this.isSensor ||
      collider.categoryBits !== this.categoryBits ||
      collider.maskBits !== this.maskBits
    );
  }

  /** Takes the collider as it is now to be the simulation's own work. */
  accept(): void {
    const { collider } = this;
    this.seenGeometry = collider.geometry;
    this.seenFacing = collider.facing;
    this.isSensor = collider.isSensor;
    this.categoryBits = collider.categoryBits;
    this.maskBits = collider.maskBits;
    this.acceptPose();
  }

  acceptPose(): void {
    const { pose } = this.collider;
    this.seenX = pose.x;
    this.seenY = pose.y;
    this.seenAngle = pose.angle;
    this.locate();
  }

  /** Brings the mass and its centre up to date with the collider. */
  locate(): this {
    const { pose, geometry } = this.collider;
    if (geometry !== this.weighed) this.weigh(geometry);
    this.x = pose.x + (pose.cos * this.localX - pose.sin * this.localY);
    this.y = pose.y + (pose.sin * this.localX + pose.cos * this.localY);
    return this;
  }

  accelerate({ gravityX, gravityY }: Settings): void {
    const gravityScale = this.kind === DYNAMIC ? this.gravityScale : 0;
    this.accelerationX = gravityScale * gravityX + this.inverseMass * this.forceX;
    this.accelerationY = gravityScale * gravityY + this.inverseMass * this.forceY;
  }

  /** Estimates the coming step, and decides whether the contacts that it has will do for it. */
  predict(settings: Settings): void {
    const { duration, margin } = settings;
    const { angle } = this.collider.pose;
    this.accelerate(settings);
    const half = 0.5 * (duration + settings.substep);
    // A fall that the margin covers is left out. Most bodies are held up, and their paths would dip into the floor.
    const fall = duration * half * (Math.abs(this.accelerationX) + Math.abs(this.accelerationY));
    const lead = fall > 0.25 * margin ? half : 0;
    this.travelX = duration * (this.velocityX + lead * this.accelerationX);
    this.travelY = duration * (this.velocityY + lead * this.accelerationY);
    const turn = duration * Math.abs(this.spin + half * this.inverseInertia * this.torque);
    this.swing = this.lever * (turn < MOST_SWING ? turn : MOST_SWING);

    const drift = Math.abs(this.x - this.baseX) + Math.abs(this.y - this.baseY);
    const speed = Math.abs(this.velocityX) + Math.abs(this.velocityY) + this.lever * Math.abs(this.spin);
    this.isFresh =
      this.isEdited ||
      this.wasFast ||
      this.kind !== DYNAMIC ||
      drift + this.lever * Math.abs(angle - this.baseAngle) + FRAME * speed > settings.drift ||
      Math.abs(this.travelX) + Math.abs(this.travelY) + this.swing > 0.5 * margin;
    this.wasFast = FRAME * speed > settings.drift;
    if (!this.isFresh) return;
    this.baseX = this.x;
    this.baseY = this.y;
    this.baseAngle = angle;
  }

  /** Makes its box hold the coming step. False if it already did. */
  refit({ margin, room }: Settings): boolean {
    const { travelX, travelY } = this;
    const reach = margin + this.swing;
    writeBox(this.collider, box, 0);
    const minX = box[0] + 0.5 * (travelX - Math.abs(travelX)) - reach;
    const minY = box[1] + 0.5 * (travelY - Math.abs(travelY)) - reach;
    const maxX = box[2] + 0.5 * (travelX + Math.abs(travelX)) + reach;
    const maxY = box[3] + 0.5 * (travelY + Math.abs(travelY)) + reach;
    const fits = minX >= this.minX && minY >= this.minY && maxX <= this.maxX && maxY <= this.maxY;
    // A bullet that has stopped gives up the box of its flight.
    const spare = minX - this.minX + (minY - this.minY) + (this.maxX - maxX) + (this.maxY - maxY);
    if (fits && spare < 16 * room && !this.isEdited) return false;
    const extra = this.kind === STATIC ? 0 : room;
    const aheadX = Math.max(-2 * extra, Math.min(2 * travelX, 2 * extra));
    const aheadY = Math.max(-2 * extra, Math.min(2 * travelY, 2 * extra));
    this.minX = minX - extra + Math.min(aheadX, 0);
    this.minY = minY - extra + Math.min(aheadY, 0);
    this.maxX = maxX + extra + Math.max(aheadX, 0);
    this.maxY = maxY + extra + Math.max(aheadY, 0);
    return true;
  }

  private weigh(geometry: Geometry): void {
    const spread = this.kind === DYNAMIC ? spreadOf(geometry) : null;
    this.weighed = geometry;
    this.localX = spread?.x ?? 0;
    this.localY = spread?.y ?? 0;
    this.mass = spread === null ? Infinity : this.isMassGiven ? this.weight : this.weight * spread.amount;
    // A point has no inertia, and nothing to turn.
    this.inertia = spread && spread.inertia > 0 && !this.isUpright ? this.mass * spread.inertia : Infinity;
    this.inverseMass = 1 / this.mass;
    this.inverseInertia = 1 / this.inertia;
    this.lever = 0;
    this.thickness = Infinity;
    for (let i = 0; this.kind !== STATIC && i < geometry.pieceCount; i++) {
      const { points, innerRadius, radius } = geometry.piece(i).faceted();
      this.thickness = Math.min(this.thickness, innerRadius + radius);
      for (let j = 0; j < points.length; j += 2) {
        const [x, y] = [points[j] - this.localX, points[j + 1] - this.localY];
        this.lever = Math.max(this.lever, Math.sqrt(x * x + y * y));
      }
    }
  }
}

/** Records or restores all that a body's future depends on, but for its shape and its pairs. */
export function transferBody(rigid: Rigid, tape: Tape): void {
  const { collider } = rigid;
  const { pose } = collider;
  const isEdited = tape.flag(rigid.hasChanged());
  pose.x = tape.number(pose.x);
  pose.y = tape.number(pose.y);
  pose.angle = tape.number(pose.angle);
  rigid.serial = tape.number(rigid.serial);
  rigid.kind = tape.integer(rigid.kind);
  rigid.velocityX = tape.number(rigid.velocityX);
  rigid.velocityY = tape.number(rigid.velocityY);
  rigid.spin = tape.number(rigid.spin);
  rigid.forceX = tape.number(rigid.forceX);
  rigid.forceY = tape.number(rigid.forceY);
  rigid.torque = tape.number(rigid.torque);
  rigid.weight = tape.number(rigid.weight);
  rigid.isMassGiven = tape.flag(rigid.isMassGiven);
  rigid.friction = tape.number(rigid.friction);
  rigid.restitution = tape.number(rigid.restitution);
  rigid.linearDamping = tape.number(rigid.linearDamping);
  rigid.angularDamping = tape.number(rigid.angularDamping);
  rigid.gravityScale = tape.number(rigid.gravityScale);
  rigid.isUpright = tape.flag(rigid.isUpright);
  rigid.isBullet = tape.flag(rigid.isBullet);
  rigid.isDropping = tape.flag(rigid.isDropping);
  rigid.baseX = tape.number(rigid.baseX);
  rigid.baseY = tape.number(rigid.baseY);
  rigid.baseAngle = tape.number(rigid.baseAngle);
  rigid.minX = tape.number(rigid.minX);
  rigid.minY = tape.number(rigid.minY);
  rigid.maxX = tape.number(rigid.maxX);
  rigid.maxY = tape.number(rigid.maxY);
  rigid.isAwake = tape.flag(rigid.isAwake);
  rigid.restTime = tape.number(rigid.restTime);
  rigid.wasFast = tape.flag(rigid.wasFast);
  rigid.needsGround = tape.flag(rigid.needsGround);
  const isSensor = tape.flag(collider.isSensor);
  const category = tape.integer(collider.categoryBits);
  const mask = tape.integer(collider.maskBits);
  const facingX = tape.number(collider.facing?.x ?? 0);
  const facingY = tape.number(collider.facing?.y ?? 0);
  if (!tape.isReading) return;

  pose.turn();
  collider.notifyMoved();
  collider.sensor = isSensor;
  collider.category = category;
  collider.mask = mask;
  collider.static = rigid.kind === STATIC;
  collider.oneWay = facingX === 0 && facingY === 0 ? null : [facingX, facingY];
  rigid.edit();
  rigid.accept();
  rigid.isEdited = isEdited;
  rigid.at = 0;
  rigid.accelerationX = rigid.accelerationY = rigid.travelX = rigid.travelY = rigid.swing = 0;
}

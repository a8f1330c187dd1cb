import type { Tape } from './tape.js';

// Lengths are in metres and times in seconds. `Settings` holds them in the user's unit.
/** Bodies this near each other get a contact, which lets them close the gap and no more. */
const MARGIN = 0.02;
/** An overlap up to this deep is left to the contact's spring. More is removed without adding any speed. */
const SLOP = 0.002;
const PUSH_OUT_SPEED = 3;
/** A body keeps its contacts as they are until it has moved this far. */
const DRIFT = 0.0002;
/** How far a body can move before its neighbours are looked up again. */
const ROOM = 0.08;
const REST_SPEED = 0.02;
/** A slower approach does not bounce; nor does one that gravity builds up in three steps. */
const LEAST_IMPACT = 0.1;
const IMPACT_STEPS = 3;

/** The step for which `substeps` is counted. */
export const FRAME = 1 / 60;

/**
 * A resting contact is a spring that forgets this share of its impulse in each substep. Forgetting is what damps the
 * slow sway of a tall stack, which one pass over the contacts cannot see.
 */
export const LEAK = 0.07;
/** The spring's stiffness, as a share of the most that one pass in each substep can hold. */
const STIFFNESS = 0.6;

/** What a simulation was told, and what follows from that for the step being taken. */
export class Settings {
  gravityX = NaN;
  gravityY = NaN;
  /** The user's units in a metre. */
  unit = NaN;
  substeps = 0;
  maySleep = true;
  isWarm = true;

  duration = NaN;
  substepCount = 0;
  substep = NaN;
  /** The share of an overlap that a contact's spring asks to have removed, per second. */
  springRate = NaN;
  margin = NaN;
  slop = NaN;
  /** The most overlap that one step removes. */
  pushOut = NaN;
  drift = NaN;
  room = NaN;
  restSpeed = NaN;
  impactSpeed = NaN;

  /** Works out the rest from `duration`. Substeps keep about the same length, so stiffness does not depend on it. */
  derive(): void {
    const { unit, duration, gravityX, gravityY } = this;
    const rate = this.substeps / FRAME;
    this.substepCount = Math.max(Math.ceil(duration * rate - 0.1), 1) | 0;
    this.substep = duration / this.substepCount;
    this.springRate = STIFFNESS * LEAK * this.substep * rate * rate;
    this.margin = MARGIN * unit;
    this.slop = SLOP * unit;
    this.pushOut = PUSH_OUT_SPEED * unit * duration;
    this.drift = DRIFT * unit;
    this.room = ROOM * unit;
    this.restSpeed = REST_SPEED * unit;
    const gravity = Math.sqrt(gravityX * gravityX + gravityY * gravityY);
    this.impactSpeed = Math.max(LEAST_IMPACT * unit, IMPACT_STEPS * gravity * FRAME);
  }

  transfer(tape: Tape): void {
    this.gravityX = tape.number(this.gravityX);
    this.gravityY = tape.number(this.gravityY);
    this.substep = tape.number(this.substep);
    this.substeps = tape.integer(this.substeps);
    this.maySleep = tape.flag(this.maySleep);
    this.isWarm = tape.flag(this.isWarm);
  }
}

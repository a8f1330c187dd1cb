import { cross, dot, Scratch, copy, type Vector } from '../math/vector.js';

export const MOST_PLANES = 12;
/** Normals that are nearer than this to lying in one plane, or one line, do not make a corner. */
const FLAT = 1e-9;

class HalfSpace {
  readonly normal = new Scratch();
  /** A move clears the plane if it goes at least this far along its normal. */
  offset = NaN;
}

/** The shortest move that lies in several half-spaces at once, as out of the corner of a room (after Seidel, 1991). */
export class HalfSpaces {
  readonly move = new Scratch();
  readonly planes = Array.from({ length: MOST_PLANES }, () => new HalfSpace());
  count = 0;
  private readonly trial = new Scratch();
  private readonly term = new Scratch();
  /** The plane through the origin that holds two normals, which stands in for a third plane. */
  private readonly level = new HalfSpace();
  private shortest = NaN;

  clear(): void {
    this.count = this.move.x = this.move.y = this.move.z = 0;
  }

  /** Takes in `planes[count]`, which `move` does not clear, and mends `move`. False if no move clears them all. */
  add(): boolean {
    const { planes, level, trial } = this;
    const last = this.count++;
    const plane = planes[last];
    this.shortest = Infinity;
    // The new plane is one that the answer rests on, with at most two of the others.
    trial.x = trial.y = trial.z = 0;
    this.advance(plane.normal, plane);
    this.consider();
    for (let i = 0; i < last; i++) {
      cross(level.normal, plane.normal, planes[i].normal);
      level.offset = 0;
      this.meet(plane, planes[i], level);
      for (let j = 0; j < i; j++) this.meet(plane, planes[i], planes[j]);
    }
    return this.shortest < Infinity;
  }

  private advance(along: Vector, { offset }: HalfSpace): void {
    this.trial.x += offset * along.x;
    this.trial.y += offset * along.y;
    this.trial.z += offset * along.z;
  }

  private meet(first: HalfSpace, second: HalfSpace, third: HalfSpace): void {
    const { trial, term } = this;
    const volume = dot(cross(term, first.normal, second.normal), third.normal);
    if (!(Math.abs(volume) > FLAT)) return;
    trial.x = trial.y = trial.z = 0;
    this.advance(term, third);
    this.advance(cross(term, second.normal, third.normal), first);
    this.advance(cross(term, third.normal, first.normal), second);
    trial.x /= volume;
    trial.y /= volume;
    trial.z /= volume;
    this.consider();
  }

  private consider(): void {
    const { trial, planes } = this;
    const length = Math.sqrt(dot(trial, trial));
    if (!(length < this.shortest)) return;
    for (let i = 0; i < this.count; i++) if (dot(trial, planes[i].normal) < planes[i].offset - 1e-12 * length) return;
    this.shortest = length;
    copy(this.move, trial);
  }
}

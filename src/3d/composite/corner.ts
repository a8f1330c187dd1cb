import { cross, dot, Scratch, copy, type Vector } from '../math/vector.js';

export const MOST_WALLS = 12;
/** Normals that are nearer than this to lying in one plane, or one line, do not make a corner. */
const FLAT = 1e-9;

class Wall {
  readonly normal = new Scratch();
  /** A move clears the wall if it goes at least this far along its normal. */
  offset = NaN;
}

/** The shortest move that clears several planes at once, as out of the corner of a room. */
export class Corner {
  readonly move = new Scratch();
  readonly walls = Array.from({ length: MOST_WALLS }, () => new Wall());
  count = 0;
  private readonly trial = new Scratch();
  private readonly term = new Scratch();
  /** The plane through the origin that holds two normals, which stands in for a third wall. */
  private readonly level = new Wall();
  private shortest = NaN;

  clear(): void {
    this.count = this.move.x = this.move.y = this.move.z = 0;
  }

  /** Takes in `walls[count]`, which `move` does not clear, and mends `move`. False if no move clears them all. */
  add(): boolean {
    const { walls, level, trial } = this;
    const last = this.count++;
    const wall = walls[last];
    this.shortest = Infinity;
    // The new wall is one that the answer rests on, with at most two of the others.
    trial.x = trial.y = trial.z = 0;
    this.advance(wall.normal, wall);
    this.consider();
    for (let i = 0; i < last; i++) {
      cross(level.normal, wall.normal, walls[i].normal);
      level.offset = 0;
      this.meet(wall, walls[i], level);
      for (let j = 0; j < i; j++) this.meet(wall, walls[i], walls[j]);
    }
    return this.shortest < Infinity;
  }

  private advance(along: Vector, { offset }: Wall): void {
    this.trial.x += offset * along.x;
    this.trial.y += offset * along.y;
    this.trial.z += offset * along.z;
  }

  private meet(first: Wall, second: Wall, third: Wall): void {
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
    const { trial, walls } = this;
    const length = Math.sqrt(dot(trial, trial));
    if (!(length < this.shortest)) return;
    for (let i = 0; i < this.count; i++) if (dot(trial, walls[i].normal) < walls[i].offset - 1e-12 * length) return;
    this.shortest = length;
    copy(this.move, trial);
  }
}

import { Vec } from '../world/vec.js';

/** Progress is checked after each run of this many legs. */
const LEGS_PER_CHECK = 64;

/**
 * @internal Tells a long way over many faces from one that goes nowhere. A move may take any number of legs, so long as
 * each run of them takes it a skin farther than it has been, either across `up` or along it. So it cannot go round for ever.
 */
export class Headway {
  private legs = 0;
  private readonly level = new Vec();
  private readonly vertical = new Vec();
  /** The farthest that it has been along each of those unit vectors. */
  private farthestLevel = NaN;
  private farthestVertical = NaN;

  start(): void {
    this.legs = 0;
  }

  /** Counts a leg of a motion that has come to a position. False if the move is to end there. */
  allowsLeg(position: Vec, motion: Vec, context: { up: Vec | null; skin: number }): boolean {
    return ++this.legs % LEGS_PER_CHECK !== 0 || this.check(position, motion, context);
  }

  private check(position: Vec, motion: Vec, { up, skin }: { up: Vec | null; skin: number }): boolean {
    const { level, vertical } = this;
    if (this.legs === LEGS_PER_CHECK) {
      vertical.set(up ?? motion, up === null ? 0 : Math.sign(motion.dot(up)));
      level.set(motion).flatten(vertical);
      level.set(level, 1 / (level.length() || 1));
      this.farthestLevel = this.farthestVertical = -Infinity;
    }
    const gain = Math.max(level.dot(position) - this.farthestLevel, vertical.dot(position) - this.farthestVertical);
    this.farthestLevel = Math.max(this.farthestLevel, level.dot(position));
    this.farthestVertical = Math.max(this.farthestVertical, vertical.dot(position));
    return gain > skin;
  }
}

import { copy, cross, normalize, perpendicular, Scratch, type Vector } from '../math/vector.js';

const FIRST_STEP = 0.25;
const LEAST_STEP = 1e-8;
const MOST_ROUNDS = 400;
/** A search whose steps are shrinking goes no farther than this many of them. */
const STEPS_LEFT = 16;
/** The compass turns by the golden angle each round, so that some probe soon lies along any crease. */
const TWIST_COS = -0.7373688780783197;
const TWIST_SIN = 0.6754902942615238;

/**
 * Compass search: moves a unit direction downhill on a function that need not be smooth. Returns the lowest value.
 * Given a bound on the function's slope, it gives up once its steps are too short to bring the value down to 0.
 * It also stops where all four probes are within `flat` of the value.
 */
export function descend(direction: Vector, valueAt: (direction: Vector) => number, slope = Infinity, flat = 0): number {
  const [trial, east, north] = [new Scratch(), new Scratch(), new Scratch()];
  let lowest = valueAt(direction);
  let cos = 1;
  let sin = 0;
  for (
    let step = FIRST_STEP, round = 0;
    step > LEAST_STEP && round < MOST_ROUNDS && lowest < STEPS_LEFT * slope * step;
    round++
  ) {
    cross(north, direction, perpendicular(east, direction));
    const before = lowest;
    let highest = lowest;
    for (let way = 0; way < 4 && lowest === before; way++) {
      trial.x = direction.x + step * (cos * east.x + sin * north.x);
      trial.y = direction.y + step * (cos * east.y + sin * north.y);
      trial.z = direction.z + step * (cos * east.z + sin * north.z);
      normalize(trial);
      const value = valueAt(trial);
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
      if (lowest < before) copy(direction, trial);
      else {
        const turned = -sin;
        sin = cos;
        cos = turned;
      }
    }
    if (highest - lowest < flat && lowest === before) break;
    if (lowest < before) step = Math.min(1.5 * step, FIRST_STEP);
    else {
      step *= 0.75;
      const turned = TWIST_COS * cos - TWIST_SIN * sin;
      sin = TWIST_SIN * cos + TWIST_COS * sin;
      cos = turned;
    }
  }
  return lowest;
}

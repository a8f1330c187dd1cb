// Math.sin and its kin differ between engines in their last bits. These use arithmetic and square roots alone.

export const TAU = 2 * Math.PI;
const STEPS = 256;
const STEP = TAU / STEPS;
const STEPS_PER_RADIAN = STEPS / TAU;
/** Adding and subtracting 1.5 * 2^52 rounds to a whole number without a branch. */
const ROUNDER = 6755399441055744;
/** Beyond this many radians a multiple of STEP is too coarse to leave a small remainder. */
const DIRECT_RANGE = 1e9;

/** The sine (first = 1) or cosine (first = 0) of up to an eighth of a turn, by its power series. */
function series(angle: number, first: number): number {
  let sum = 1;
  for (let power = 20 + first; power > 1; power -= 2) sum = 1 - (sum * angle * angle) / (power * (power - 1));
  return first ? sum * angle : sum;
}

/** Sines for a turn and a quarter, so that a cosine is the entry a quarter further on. */
function sineTable(): Float64Array {
  return Float64Array.from({ length: STEPS + STEPS / 4 }, (_, step) => {
    const inHalf = step % (STEPS / 2);
    const fromZero = Math.min(inHalf, STEPS / 2 - inHalf);
    const sine = fromZero < STEPS / 8 ? series(fromZero * STEP, 1) : series((STEPS / 4 - fromZero) * STEP, 0);
    return step % STEPS > STEPS / 2 ? -sine : sine;
  });
}

const sines = /* @__PURE__ */ sineTable();

/** The cosine and sine of an angle. */
export interface SinCos {
  cos: number;
  sin: number;
}

/** An angle less enough whole turns to be within `DIRECT_RANGE`. */
export function reduceAngle(angle: number): number {
  return Math.abs(angle) < DIRECT_RANGE ? angle : angle % TAU;
}

/** A table entry, corrected by a short series. Multiples of `Math.PI / 2` leave no remainder, and so turn exactly. */
export function sinCos(angle: number, out: SinCos = { cos: NaN, sin: NaN }): SinCos {
  const reduced = reduceAngle(angle);
  const steps = reduced * STEPS_PER_RADIAN + ROUNDER - ROUNDER;
  const rest = reduced - steps * STEP;
  const square = rest * rest;
  const restSine = rest + rest * square * (square * (1 / 120) - 1 / 6);
  const restVersine = square * (0.5 - square * (1 / 24 - square * (1 / 720)));
  const index = steps & (STEPS - 1);
  const sine = sines[index];
  const cosine = sines[index + STEPS / 4];
  out.cos = cosine - (cosine * restVersine + sine * restSine);
  out.sin = sine + (cosine * restSine - sine * restVersine);
  return out;
}

const scratch: SinCos = { cos: NaN, sin: NaN };

export function sin(angle: number): number {
  return sinCos(angle, scratch).sin;
}

export function cos(angle: number): number {
  return sinCos(angle, scratch).cos;
}

/** The arc tangent of a slope between 0 and 1. */
function atan(slope: number): number {
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let power = 23; power > 0; power -= 2) sum = 1 / power - sum * quarter * quarter;
  return 4 * quarter * sum;
}

/** The angle of (x, y), between -π and π. It is 0 for the zero vector. */
export function atan2(y: number, x: number): number {
  const run = Math.abs(x);
  const rise = Math.abs(y);
  const acute = rise > run ? Math.PI / 2 - atan(run / rise) : run > 0 ? atan(rise / run) : 0;
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** Degrees as radians, so that multiples of 90 turn exactly. */
export function radians(degrees: number): number {
  return (degrees / 90) * (Math.PI / 2);
}

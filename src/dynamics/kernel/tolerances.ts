// Every tolerance of the solver. Lengths are in a body's `unit`, which is about its size, and times in seconds.

/** Pieces whose paths come this near get a speculative contact, which lets them close the gap and no more. */
export const MARGIN = 0.02;
/** An overlap up to this deep is left to the contact's spring. More is removed without adding any speed. */
export const SLOP = 0.002;
/** A look ahead has found the time of impact once the gap is below this. */
export const HIT_GAP = 0.25 * SLOP;
/** A moving piece with no thickness is kept this far from others, so that it always has a side. */
export const SKIN = 0.5 * SLOP;
/** So are two concave bodies. One that just fits the other would be pressed in, where no small push could part them. */
export const CONCAVE_SKIN = 4 * SLOP;
/** Pieces of a level whose faces are this nearly level have an internal edge between them. */
export const FLUSH = 2 * SLOP;
/** A fat AABB has this much room on each side. */
export const AABB_ROOM = 0.08;

/** A manifold is reused until its pieces have moved this far against each other, or turned by this angle. */
export const RECYCLE_DISTANCE = 0.25 * MARGIN;
export const RECYCLE_ANGLE = 0.01;

/** A body's contacts are found again once it is off its predicted path by this, plus a share of its thickness. */
export const STRAY = 0.5 * MARGIN;
export const STRAY_SHARE = 0.25;
/** A contact is linear, so it follows a turning piece for at most this many radians. */
export const MOST_TURN = 0.25;
export const MOST_SUBSTEP_TURN = 0.4;

/** The most that a contact's spring adds to a speed, and the speed at which deeper overlaps are pushed out. */
export const SPRING_SPEED = 0.02;
export const PUSH_OUT_SPEED = 3;

export const REST_SPEED = 0.02;
export const SLEEP_TIME = 0.5;
/** A slower approach is no impact. Nor is one that gravity builds up in `IMPACT_TIME`. */
export const IMPACT_SPEED = 0.1;
export const IMPACT_TIME = 0.05;

/**
 * A contact or a joint is a soft constraint (Catto, "Solver2D") that forgets this share of its impulse in each substep.
 * That damps the slow sway of a tall stack, which one pass over the contacts cannot see.
 */
export const LEAK = 0.07;
/** Against what cannot move, a contact is rigid. This trace of softness keeps two like points solvable. */
export const RIGID_LEAK = 1e-6;
/** The stiffness of that spring, as a share of the most that one pass in each substep can hold. */
export const STIFFNESS = 0.6;
/** The same in an island that takes more substeps. The rest of what the pass can hold then damps a heavy load. */
export const LOADED_STIFFNESS = 0.25;

export const HUGE = 1e300;

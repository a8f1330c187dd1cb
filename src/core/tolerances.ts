/** The largest relative error of one rounded operation: 2 to the power -53. */
export const ROUNDOFF = 1.1102230246251565e-16;

/** A length whose square is about to underflow. Error bounds include it, so that the exact stage decides below it. */
export const TINY_LENGTH = 1e-140;

/** Lengths are right to this fraction of the shapes' size... */
export const SIZE_TOLERANCE = 1e-9;

/** ...plus this fraction of their distance from the origin. */
export const DISTANCE_TOLERANCE = 2e-14;

/** Verdicts and lengths of support-function shapes are right to this fraction of their size. */
export const SUPPORT_TOLERANCE = 1e-6;

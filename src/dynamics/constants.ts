// Numbers that the kernels and their host share.

export const STATIC = 0;
export const KINEMATIC = 1;
export const DYNAMIC = 2;

// What a joint's row measures.
/** The distance between the anchors. */
export const DISTANCE = 0;
/** How far the anchor of `b` is from that of `a` along an axis of `a`. */
export const SLIDE = 1;
/** The angle by which `b` has turned about an axis of `a`. */
export const TWIST = 2;
/** In 3D, the cosine between an axis of `a` and one of `b`. */
export const TILT = 3;
/** In 3D, the angle between an axis of `a` and one of `b`. */
export const SWING = 4;

/** The step for which `substeps` is counted, in seconds. */
export const FRAME = 1 / 60;

/** The piece that stands for all of a large composite, whose own pieces are loaded as bodies come near them. */
export const WHOLE_SHAPE = -1;

/** The slot of a piece that is no more than its vertices, such as a mesh's triangle. */
export const NO_GEOMETRY = 0;

// What a pass over a snapshot does.
export const WRITING = 0;
export const VERIFYING = 1;
export const READING = 2;

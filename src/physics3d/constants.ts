// What the host and the kernel agree on about faces. A piece with more corners, or a face with more, is left to the host.

export const CORNER_BITS = 5;
export const CORNER_MASK = (1 << CORNER_BITS) - 1;
export const MOST_FACED_CORNERS = 31;
export const MOST_FACE_CORNERS = 6;

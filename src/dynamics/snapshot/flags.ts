// The bits of the words in a snapshot's state. They are part of the stored format.

// The flags of a body.
export const IS_AWAKE = 1;
export const IS_PLACED = 2;
export const HAS_LOAD = 4;
export const HAS_PREVIOUS = 8;
export const HAS_HISTORY = 16;
export const IS_SUPPORTED = 32;
export const LEVEL_SHIFT = 8;
// The flags of a contact. None at all end a body's list.
export const IS_CONTACT = 1;
export const IS_TOUCHING = 2;
export const IS_PASSING = 4;
export const IS_ACTIVE = 8;
export const HAS_CONSTRAINT = 16;
export const HAS_PARTED = 32;
export const HAS_PIECES = 64;
export const HAS_EXTRAS = 128;
export const IS_KEPT = 256;
export const HAS_SIMPLEX = 512;
export const COUNT_SHIFT = 12;

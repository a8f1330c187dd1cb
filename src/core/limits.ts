/** The largest magnitude of a coordinate or a size. Beyond it, doubles no longer tell whole units apart reliably. */
export const MAX_COORDINATE = 1e15;
export const MAX_OUTLINE_POINTS = 100_000;
export const MAX_COMPOUND_POINTS = 8_000_000;
export const MAX_TRIANGLES = 20_000_000;
export const MAX_LEVEL_CELLS = 64_000_000;
export const MAX_FILE_BYTES = 256 * 1024 * 1024;
export const MAX_NESTING = 64;
/** The most steps that a turning sweep takes for one pair of convex pieces. */
export const MAX_SWEEP_STEPS = 100_000;

import type { Composite } from './composite.js';
import type { Convex } from './convex.js';

/** What the kernels know of a shape, with any scale baked in. A convex one answers as a composite of one piece does. */
export type Geometry = Convex | Composite;

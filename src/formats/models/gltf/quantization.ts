// How much compression rounded a primitive's points. Decoders do not tell, so the grid is found from the points.
import { limitsOf } from '../../../3d/mesh/stored-bvh.js';
import { float32, magnitudesOf, type Rounding } from '../../precision.js';

/** Integers that span fewer steps than this are voxels or the like, and exact. */
const LEAST_STEPS = 127;
/** Draco's encoders default to 11 or 14 bits. */
const [LEAST_BITS, MOST_BITS] = [8, 22];

/** For KHR_mesh_quantization. `step` is 1, or less if the accessor is normalised. */
export function integerRounding(points: ArrayLike<number>, step: number): Rounding {
  const isQuantized = Math.max(...magnitudesOf(points)) >= LEAST_STEPS * step;
  return () => (isQuantized ? step / 2 : 0);
}

/** Draco cuts the longest side of the AABB into 2^bits - 1 steps, from its least corner. */
export function dracoRounding(points: ArrayLike<number>): Rounding {
  const offsets = Float64Array.from(points);
  const least = limitsOf(offsets);
  for (let i = 0; i < offsets.length; i++) offsets[i] -= least[i % 3];
  const side = Math.max(...magnitudesOf(offsets));
  const slack = 2 * float32(Math.max(side, ...magnitudesOf(points)));
  const fits = (step: number): boolean =>
    offsets.every((offset) => Math.abs(offset - step * Math.round(offset / step)) <= slack);
  // The corners of a cube lie on every such grid, and were not moved.
  if (fits(side)) return float32;
  for (let bits = LEAST_BITS; bits <= MOST_BITS; bits++) {
    const step = side / ((1 << bits) - 1);
    if (fits(step)) return (magnitude) => step / 2 + float32(magnitude);
  }
  return float32;
}

/** Meshopt's exponential filter keeps the leading bits of each float. The longest mantissa shows how many. */
export function mantissaRounding(points: ArrayLike<number>): Rounding {
  const used = new Uint32Array(Float32Array.from(points).buffer).reduce((all, bits) => all | bits, 0x800000);
  const lowestBit = used & -used;
  return (magnitude) => float32(magnitude) * (lowestBit < 0x800000 / LEAST_STEPS ? lowestBit : 1);
}

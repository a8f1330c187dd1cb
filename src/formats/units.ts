import { badArgument } from '../core/checks.js';

const METRES_PER_UNIT = Object.freeze({ um: 1e-6, mm: 1e-3, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048 });

export type Unit = keyof typeof METRES_PER_UNIT;

export const UNITS = Object.freeze(Object.keys(METRES_PER_UNIT) as Unit[]);

/** How many of `to` make one `from`. Whole micrometres divide without the noise of 0.0254 / 0.001. */
export function unitFactor(from: Unit, to: Unit): number {
  return Math.round(1e6 * METRES_PER_UNIT[from]) / Math.round(1e6 * METRES_PER_UNIT[to]);
}

/** The unit that a file is read in, and the factor for its lengths. One that states no unit is left as it is. */
export function conversion(stated: Unit | undefined, wanted = stated): { unit: Unit | null; factor: number } {
  return stated && wanted ? { unit: wanted, factor: unitFactor(stated, wanted) } : { unit: null, factor: 1 };
}

export function checkUnit(call: string, unit: Unit | undefined): void {
  if (unit !== undefined && !UNITS.includes(unit)) throw badArgument(call, 'unit', unit, `one of ${UNITS.join(', ')}`);
}

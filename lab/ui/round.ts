/** The nearest multiple of a power of ten, as the short decimal that one would type. */
export const snap = (value: number, step: number): number => Number((Math.round(value / step) * step).toPrecision(15));
export const powerOfTenBelow = (length: number): number => Number(`1e${Math.floor(Math.log10(length || 1))}`);

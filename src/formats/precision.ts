// How much a file's numbers were rounded, judged from their digits. Numbers that look typed by hand count as exact,
// since too large an answer would hide a clash.

/** The most that a number of some magnitude was rounded by. */
export type Rounding = (magnitude: number) => number;

/** C's `%g`, and Tiled, keep six significant digits. No exporter keeps fewer. */
const LEAST_SIGNIFICANT = 6;

export const exact: Rounding = () => 0;

/** A whole unit in the last place: the exporter's own arithmetic was in float32 too. */
export const float32: Rounding = (magnitude) => {
  const bits = new Uint32Array(Float32Array.of(magnitude).buffer);
  bits[0] &= 0x7f800000;
  return new Float32Array(bits.buffer)[0] / 0x800000;
};

/** `**` may round differently between engines, and parsing does not. */
const powerOfTen = (exponent: number): number => Number(`1e${exponent}`);
/** Half of the last digit, and a little for ties. */
const HALF_STEPS = Array.from({ length: 24 }, (_, decimals) => 0.55 * powerOfTen(-decimals));

/** A tally of the digits of a text's numbers. Exporters write either so many decimals or so many significant digits. */
export class Digits {
  private mostSignificant = 0;
  /** The fewest decimals of a number that has the most significant digits. */
  private coarsest = 0;
  private mostDecimals = 0;
  private withMostDecimals = 0;
  private withDecimals = 0;
  private hasFractions = false;
  private fitsFloat32 = true;

  /** `decimals` allows for the exponent: 1.5e3 has two significant digits and -2 decimals. */
  add(value: number, significant: number, decimals: number): void {
    if (significant > this.mostSignificant) {
      this.mostSignificant = significant;
      this.coarsest = decimals;
    } else if (significant === this.mostSignificant && decimals < this.coarsest) this.coarsest = decimals;
    if (decimals > this.mostDecimals) {
      this.mostDecimals = decimals;
      this.withMostDecimals = 0;
    }
    if (decimals === this.mostDecimals) this.withMostDecimals++;
    if (decimals > 0) this.withDecimals++;
    this.hasFractions ||= !Number.isInteger(value) || decimals < 0;
    if (decimals >= 0) this.fitsFloat32 &&= Math.abs(Math.fround(value) - value) <= (HALF_STEPS[decimals] ?? 0);
  }

  addText(text: string): void {
    const [, whole, fraction = '', exponent = '0'] = /(\d*)(?:\.(\d*))?(?:e(.*))?$/i.exec(text) as string[];
    this.add(Number(text), (whole + fraction).replace(/^0+/, '').length, fraction.length - Number(exponent));
  }

  /** For numbers that were parsed already, and have lost their trailing zeros. */
  addNumbers(values: Iterable<number>): void {
    // Short whole numbers tell nothing, and are most of a level's.
    for (const value of values) if (!Number.isInteger(value) || Math.abs(value) >= 1e5) this.addText(String(value));
  }

  readonly rounding: Rounding = (magnitude) => {
    const { mostSignificant: significant, mostDecimals: decimals } = this;
    if (!this.hasFractions || magnitude === 0) return 0;
    const isFixed = 2 * this.withMostDecimals > this.withDecimals && decimals >= (significant >= 5 ? 2 : 3);
    let step = isFixed ? powerOfTen(-decimals) : 0;
    if (significant >= LEAST_SIGNIFICANT) {
      const exponent = Number(magnitude.toExponential().split('e')[1]);
      step = Math.max(step, powerOfTen(Math.min(-this.coarsest, exponent + 1 - significant)));
    }
    return step / 2 + (this.fitsFloat32 && significant > LEAST_SIGNIFICANT ? float32(magnitude) : 0);
  };
}

/** The largest magnitude on each axis, of points that are three numbers each. */
export function magnitudesOf(points: ArrayLike<number>): number[] {
  const most = [0, 0, 0];
  for (let i = 0; i < points.length; i++) most[i % 3] = Math.max(most[i % 3], Math.abs(points[i]));
  return most;
}

export function lengthOf(vector: readonly number[]): number {
  return Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
}

/** How far rounding may have moved any of some points. */
export function precisionOf(points: ArrayLike<number>, rounding: Rounding): number {
  return lengthOf(magnitudesOf(points).map(rounding));
}

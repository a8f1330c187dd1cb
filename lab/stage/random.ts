/** Numbers in a range, the same ones for the same seed, so that a link gives the same scene. Park and Miller's generator. */
export function seededRandom(seed: number): (low: number, high: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (low, high) => low + ((state = (state * 48271) % modulus) / modulus) * (high - low);
}

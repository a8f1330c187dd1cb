// Convex rings of x, y with positive orientation, and what is left of them when others are cut away. Rounding in a cut
// moves a sliver from one side to the other and no more, so flush and coincident edges need no special care.

export type Ring = readonly number[];

const NOTHING: Ring = [];

/** The part of a ring that lies on the side of a line through (x, y) to which a normal points. */
export function clip(ring: Ring, x: number, y: number, normalX: number, normalY: number): Ring {
  const heightAt = (at: number): number => (ring[at] - x) * normalX + (ring[at + 1] - y) * normalY;
  let [hasAbove, hasBelow] = [false, false];
  for (let at = 0; at < ring.length; at += 2) {
    const height = heightAt(at);
    hasAbove ||= height > 0;
    hasBelow ||= height < 0;
  }
  if (!hasAbove || !hasBelow) return hasAbove ? ring : NOTHING;
  const part: number[] = [];
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const [start, end] = [heightAt(from), heightAt(to)];
    if (start < 0 ? end > 0 : start > 0 && end < 0) {
      const share = start / (start - end);
      part.push(ring[from] + share * (ring[to] - ring[from]), ring[from + 1] + share * (ring[to + 1] - ring[from + 1]));
    }
    if (end >= 0) part.push(ring[to], ring[to + 1]);
  }
  return part;
}

/** The part of a ring to the right of the line from one corner of an obstacle to another. */
function beyond(ring: Ring, obstacle: Ring, from: number, to: number): Ring {
  const [p, q] = [2 * from, (2 * to) % obstacle.length];
  return clip(ring, obstacle[p], obstacle[p + 1], obstacle[q + 1] - obstacle[p + 1], obstacle[p] - obstacle[q]);
}

/**
 * Appends the parts of a ring that lie outside an obstacle, which has no repeated corner. The ring lies beyond the chord
 * between two of its corners. Halving that run of corners keeps the work near linear for curves of thousands.
 */
export function subtract(ring: Ring, obstacle: Ring, out: Ring[], from = 0, to = obstacle.length / 2): void {
  if (ring.length === 0) return;
  const middle = (from + to) >> 1;
  if (to - from === 1 || beyond(ring, obstacle, middle, middle + 1) === ring) out.push(ring);
  else {
    subtract(beyond(ring, obstacle, from, middle), obstacle, out, from, middle);
    subtract(beyond(beyond(ring, obstacle, middle, from), obstacle, middle, to), obstacle, out, middle, to);
  }
}

/** Whether a ring reaches into an AABB, given as minimum x and y, maximum x and y. */
export function reachesInto(ring: Ring, aabb: ArrayLike<number>): boolean {
  let sides = 0;
  for (let at = 0; at < ring.length; at += 2) {
    const [x, y] = [ring[at], ring[at + 1]];
    sides |= +(x > aabb[0]) | (+(y > aabb[1]) << 1) | (+(x < aabb[2]) << 2) | (+(y < aabb[3]) << 3);
  }
  return sides === 15;
}

// Whether a line goes through a Minkowski difference or only grazes it: EPA in the plane, on its outline along the
// line.
import type { MinkowskiDifference } from '../convex/minkowski.js';
import type { Penetration } from '../convex/penetration.js';
import { cross, dot, load, perpendicular, Scratch, type Vector } from '../math/vector.js';

const MOST_CORNERS = 64;

export class Silhouette {
  /** Points of the outline in order: each one's two coordinates, then those of the direction that found it. */
  private readonly ring = new Float64Array(4 * MOST_CORNERS);
  private readonly east = new Scratch();
  private readonly north = new Scratch();
  private readonly found = new Scratch();
  /** Where to look next, as x and y; and as z, how deep the origin lies in the ring. */
  private readonly aim = new Scratch();

  /** Finds the outline's farthest point along `aim`, and puts it into the ring at an index. */
  private insert(difference: MinkowskiDifference, at: number, end: number): void {
    const { ring, east, north, found, aim } = this;
    const { direction, vertices } = difference;
    direction.x = aim.x * east.x + aim.y * north.x;
    direction.y = aim.x * east.y + aim.y * north.y;
    direction.z = aim.x * east.z + aim.y * north.z;
    difference.support(0);
    load(found, vertices, 0);
    ring.copyWithin(at + 4, at, end);
    ring[at] = dot(found, east);
    ring[at + 1] = dot(found, north);
    ring[at + 2] = aim.x;
    ring[at + 3] = aim.y;
  }

  /** Aims out through the ring's nearest point. Crossings tell inside from outside, as tiny sides cannot upset them. */
  private aimAtNearest(end: number, { noise }: MinkowskiDifference): void {
    const { ring, aim } = this;
    let isInside = false;
    let least = Infinity;
    for (let at = 0; at < end; at += 4) {
      const next = (at + 4) % end;
      const x = ring[at];
      const y = ring[at + 1];
      const sideX = ring[next] - x;
      const sideY = ring[next + 1] - y;
      if (y > 0 !== ring[next + 1] > 0 && x - (y * sideX) / sideY > 0) isInside = !isInside;
      const length = Math.sqrt(sideX * sideX + sideY * sideY);
      const along = -(x * sideX + y * sideY) / length;
      const across = (x * sideY - y * sideX) / length;
      const isOnSide = along >= 0 && along <= length;
      const distance = isOnSide ? Math.abs(across) : Math.sqrt(x * x + y * y);
      if (distance >= least || (distance === 0 && !isOnSide)) continue;
      least = distance;
      // An origin that is on a side may count as inside or not. Either way, the aim must be outward.
      const sign = across > noise ? -1 : 1;
      aim.x = isOnSide ? (sign * sideY) / length : -x / distance;
      aim.y = isOnSide ? (-sign * sideX) / length : -y / distance;
    }
    aim.z = least === Infinity ? 0 : isInside ? least : -least;
    if (aim.z <= noise) return;
    aim.x = -aim.x;
    aim.y = -aim.y;
  }

  /** Where in the ring the direction of `aim` belongs. */
  private placeOfAim(end: number): number {
    const { ring, aim } = this;
    for (let at = 4; at < end; at += 4) {
      if (ring[at - 2] * aim.y >= ring[at - 1] * aim.x && ring[at + 2] * aim.y <= ring[at + 3] * aim.x) return at;
    }
    return end;
  }

  /**
   * Whether the line through the origin of a loaded difference goes deeper than the tolerance into it, radii
   * included. `heading` is a unit vector in the frame of `a`.
   */
  isPierced(difference: MinkowskiDifference, heading: Vector, { tolerance }: Penetration): boolean {
    const { ring, east, north, aim } = this;
    const needed = tolerance - difference.a.radius - difference.b.radius;
    cross(north, heading, perpendicular(east, heading));
    for (let end = 0; end < ring.length; end += 4) {
      if (end < 16) {
        aim.x = end === 0 ? 1 : end === 8 ? -1 : 0;
        aim.y = end === 4 ? 1 : end === 12 ? -1 : 0;
        aim.z = -Infinity;
      } else this.aimAtNearest(end, difference);
      if (aim.z > needed) return true;
      this.insert(difference, end < 16 ? end : this.placeOfAim(end), end);
      if (difference.height <= needed) return false;
      if (difference.height - aim.z <= difference.noise) break;
    }
    return true;
  }
}

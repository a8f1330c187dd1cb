// The contact points of a convex pair: the corners of the region that their facing features share, seen along the
// normal.
import { Pose } from '../math/pose.js';
import { BOX, type Convex } from '../shapes/convex.js';
import { Feature } from './feature.js';
import type { Manifold } from './manifold.js';
import type { Penetration } from './penetration.js';
import { Candidates } from './reduction.js';
import { CORNER_OF_A, CORNER_OF_B, cornerId, crossingId, edgeName, ID, isInside, NEXT, Ring } from './ring.js';

/** Round edges that lie side by side touch at both ends, even if they are askew by this much of their radii. */
const SKEW = 0.02;
/**
 * Edges and corners that are within this fraction of the smaller shape's radius of each other are taken to be flush.
 */
const FLUSH = 0.02;

export class Clipper {
  /** At the position of `a`, with its z axis along the normal. */
  readonly frame = new Pose();
  readonly candidates = new Candidates();
  /** The greatest depth among the candidates. */
  deepest = NaN;
  private readonly featureA = new Feature();
  private readonly featureB = new Feature();
  private readonly ring = new Ring();
  private areDistinct = false;
  /** Whether points may overhang the reference face by some of the slop. */
  private isLoose = false;
  private flush = NaN;
  private radiusA = NaN;
  private radiusB = NaN;
  /** The range of depths that are reported. */
  private least = NaN;
  private most = NaN;
  /**
   * The point for `add`: a place across the normal, both cores' heights there, and how far to the side of each other
   * they are.
   */
  private x = NaN;
  private y = NaN;
  private heightA = NaN;
  private heightB = NaN;
  private aside = NaN;

  /** Lists the candidates for the normal in `along`, given the `tolerance`, `margin` and `slop` in `manifold`. */
  run(a: Convex, poseA: Pose, b: Convex, poseB: Pose, along: Penetration, manifold: Manifold): void {
    const { frame, featureA, featureB } = this;
    frame.faceAlong(along);
    frame.x = poseA.x;
    frame.y = poseA.y;
    frame.z = poseA.z;
    featureA.take(a, poseA, frame, 1, manifold);
    featureB.take(b, poseB, frame, -1, manifold);
    this.flush = FLUSH * Math.min(a.outerRadius, b.outerRadius);
    // Past a sharp corner, a point that is just outside both sides may be far from the face.
    this.isLoose = manifold.slop > 0 && (featureA.count > 2 ? a : b).kind === BOX;
    this.ring.overhang = Math.max(manifold.tolerance, this.isLoose ? Math.min(manifold.slop / 2, this.flush) : 0);
    this.radiusA = a.radius;
    this.radiusB = b.radius;
    this.least = -manifold.margin;
    this.most = along.depth;
    this.deepest = -Infinity;
    this.candidates.end = this.aside = 0;
    this.areDistinct = featureA.count > 2 || featureB.count > 2;
    if (featureA.count > 2) this.clipToFace(featureB, CORNER_OF_B, featureA, manifold);
    else if (featureB.count > 2) this.clipToFace(featureA, CORNER_OF_A, featureB, manifold);
    else {
      this.addEnds(featureB, CORNER_OF_B, featureA, manifold);
      this.addEnds(featureA, CORNER_OF_A, featureB, manifold);
      if (featureA.count === 2 && featureB.count === 2) this.addCrossing(manifold);
    }
  }

  /** Adds a point that no pair of features makes. Write its place to the candidates, at the index returned. */
  addLone(id: number): number {
    const at = this.candidates.append();
    this.candidates.points[at + 3] = this.most;
    this.candidates.points[at + 4] = id;
    this.areDistinct = false;
    return at;
  }

  /** Writes the manifold's points. */
  finish(out: Manifold): void {
    this.candidates.choose(this.areDistinct, out);
    if (!this.isLoose) this.nameByCorners();
    this.candidates.write(this.frame, out);
  }

  /**
   * Where edges lie flush, as in a stack, each tremor changes which of them cross, unless the clip is loose.
   * So a point near a corner takes that corner's id, and keeps it through those changes.
   */
  private nameByCorners(): void {
    const { candidates, featureA, featureB, flush } = this;
    const { points, chosen, count } = candidates;
    for (let i = 0; i < count; i++) {
      const at = chosen[i];
      if ((points[at + 4] & 3) === CORNER_OF_B) continue;
      let id = -1;
      let least = flush * flush;
      for (let kind = CORNER_OF_B; kind >= CORNER_OF_A && id < 0; kind--) {
        const { points: corners, count: cornerCount } = kind === CORNER_OF_B ? featureB : featureA;
        for (let corner = 0; corner < 4 * cornerCount; corner += 4) {
          const x = corners[corner] - points[at];
          const y = corners[corner + 1] - points[at + 1];
          if (x * x + y * y >= least) continue;
          least = x * x + y * y;
          id = cornerId(kind, corners[corner + 3] | 0);
        }
      }
      for (let j = 0; j < count && id >= 0; j++) if (points[chosen[j] + 4] === id) id = -1;
      if (id >= 0) points[at + 4] = id;
    }
  }

  private clipToFace(incident: Feature, kind: number, reference: Feature, manifold: Manifold): void {
    const { tolerance } = manifold;
    const { candidates, least, most, ring } = this;
    const isWhole = isInside(incident, reference);
    const first = isWhole ? 0 : ring.clip(incident, kind, reference);
    if (first < 0) return;
    const { links } = ring;
    const { points } = incident;
    const { points: face, normal } = reference;
    const slopeX = normal.x / normal.z;
    const slopeY = normal.y / normal.z;
    const way = kind === CORNER_OF_B ? 1 : -1;
    const radii = this.radiusA + this.radiusB;
    const lift = this.radiusA - this.radiusB;
    let at = first;
    do {
      const x = points[at];
      const y = points[at + 1];
      const onFace = face[2] - slopeX * (x - face[0]) - slopeY * (y - face[1]);
      const depth = way * (onFace - points[at + 2]) + radii;
      if (depth >= least - tolerance) {
        const to = candidates.append();
        const kept = candidates.points;
        kept[to] = x;
        kept[to + 1] = y;
        kept[to + 2] = 0.5 * (onFace + points[at + 2] + lift);
        kept[to + 3] = depth < least ? least : depth > most ? most : depth;
        kept[to + 4] = isWhole ? cornerId(kind, points[at + 3]) : links[at + ID];
        if (depth > this.deepest) this.deepest = depth;
      }
      at = !isWhole ? links[at + NEXT] : at + 4 < 4 * incident.count ? at + 4 : 0;
    } while (at !== first);
  }

  /** Adds the ends of an edge, or a lone corner, that lie on the other edge or corner. */
  private addEnds({ points: ends, count }: Feature, kind: number, other: Feature, manifold: Manifold): void {
    const { points } = other;
    const last = 4 * (other.count - 1);
    const edgeX = points[last] - points[0];
    const edgeY = points[last + 1] - points[1];
    const radii = this.radiusA + this.radiusB;
    for (let at = 0; at < 4 * count; at += 4) {
      const along =
        ((ends[at] - points[0]) * edgeX + (ends[at + 1] - points[1]) * edgeY) / (edgeX * edgeX + edgeY * edgeY);
      const share = along > 0 ? Math.min(along, 1) : 0;
      const x = ends[at] - points[0] - share * edgeX;
      const y = ends[at + 1] - points[1] - share * edgeY;
      const aside = Math.sqrt(x * x + y * y);
      const isOn = aside <= Math.max(manifold.tolerance, manifold.slop);
      if (!isOn && !(count === 2 && share === along && aside <= SKEW * radii)) continue;
      // Two round surfaces face each other part of the way across, in the ratio of their radii.
      const across = isOn ? 0 : (kind === CORNER_OF_A ? this.radiusA : this.radiusB) / radii;
      const onOther = points[2] + share * (points[last + 2] - points[2]);
      this.x = ends[at] - across * x;
      this.y = ends[at + 1] - across * y;
      this.aside = isOn ? 0 : aside;
      this.heightA = kind === CORNER_OF_A ? ends[at + 2] : onOther;
      this.heightB = kind === CORNER_OF_A ? onOther : ends[at + 2];
      this.add(cornerId(kind, ends[at + 3] | 0), manifold);
    }
  }

  private addCrossing(manifold: Manifold): void {
    const a = this.featureA.points;
    const b = this.featureB.points;
    const ax = a[4] - a[0];
    const ay = a[5] - a[1];
    const bx = b[4] - b[0];
    const by = b[5] - b[1];
    // Each edge's ends by their sides of the other. An end that is on the other edge has been added already.
    const area = ax * by - ay * bx;
    const startA = (b[0] - a[0]) * by - (b[1] - a[1]) * bx;
    const startB = (b[0] - a[0]) * ay - (b[1] - a[1]) * ax;
    const clearA = manifold.tolerance * Math.sqrt(bx * bx + by * by);
    const clearB = manifold.tolerance * Math.sqrt(ax * ax + ay * ay);
    if (Math.min(startA, startA - area) >= -clearA || Math.max(startA, startA - area) <= clearA) return;
    if (Math.min(startB, startB - area) >= -clearB || Math.max(startB, startB - area) <= clearB) return;
    this.x = a[0] + (startA / area) * ax;
    this.y = a[1] + (startA / area) * ay;
    this.heightA = a[2] + (startA / area) * (a[6] - a[2]);
    this.heightB = b[2] + (startB / area) * (b[6] - b[2]);
    this.aside = 0;
    this.add(
      crossingId(edgeName(CORNER_OF_A, a[3] | 0, a[7] | 0), edgeName(CORNER_OF_B, b[3] | 0, b[7] | 0)),
      manifold,
    );
  }

  private add(id: number, { tolerance }: Manifold): void {
    const { heightA, heightB, aside, candidates } = this;
    const radii = this.radiusA + this.radiusB;
    const share = aside === 0 ? 1 : Math.sqrt(1 - (aside / radii) * (aside / radii));
    const depth = heightA - heightB + share * radii;
    if (!(depth >= this.least - tolerance)) return;
    if (depth > this.deepest) this.deepest = depth;
    const at = candidates.append();
    const { points } = candidates;
    points[at] = this.x;
    points[at + 1] = this.y;
    points[at + 2] = 0.5 * (heightA + heightB + share * (this.radiusA - this.radiusB));
    points[at + 3] = depth < this.least ? this.least : depth > this.most ? this.most : depth;
    points[at + 4] = id;
  }
}

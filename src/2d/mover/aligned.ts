// Tiles and characters mostly have axis-aligned rectangles for cores, and then each axis can be settled on its own.
import type { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import { BOX, type Convex, SEGMENT } from '../shapes/convex.js';

/** The core of a turned shape, if that is a rectangle, segment or point along the world's axes. */
export class AlignedCore {
  isAligned = false;
  /** From the shape's position to the middle of its core. */
  offsetX = NaN;
  offsetY = NaN;
  halfWidth = NaN;
  halfHeight = NaN;
  radius = NaN;

  load(convex: Convex, { cos, sin }: Pose): this {
    const { kind, points, radius } = convex;
    this.isAligned =
      cos * sin === 0 && (kind === BOX || (kind <= SEGMENT && (points[0] === points[2] || points[1] === points[3])));
    this.offsetX = cos * convex.centerX - sin * convex.centerY;
    this.offsetY = sin * convex.centerX + cos * convex.centerY;
    this.halfWidth = (sin === 0 ? convex.halfWidth : convex.halfHeight) - radius;
    this.halfHeight = (sin === 0 ? convex.halfHeight : convex.halfWidth) - radius;
    this.radius = radius;
    return this;
  }
}

/** Measures from one shape after another to an aligned core. */
export class AlignedGap {
  /** The distance between the shapes, and the unit vector from the first to the second. */
  gap = NaN;
  x = NaN;
  y = NaN;
  private readonly first = new AlignedCore();
  /** From the middle of the first to that of the second. */
  private betweenX = NaN;
  private betweenY = NaN;
  private convex: Convex | null = null;
  private cos = NaN;
  private sin = NaN;

  /** False unless both cores are aligned, and are apart. */
  measure(convex: Convex, pose: Pose, second: AlignedCore, position: Vector): boolean {
    const { first } = this;
    // Neighbouring tiles mostly have one shape, turned alike.
    if (convex !== this.convex || pose.cos !== this.cos || pose.sin !== this.sin) this.loadFirst(convex, pose);
    if (!first.isAligned || !second.isAligned) return false;
    const betweenX = (this.betweenX = position.x + second.offsetX - (pose.x + first.offsetX));
    const betweenY = (this.betweenY = position.y + second.offsetY - (pose.y + first.offsetY));
    const x = betweenX - clamp(betweenX, first.halfWidth + second.halfWidth);
    const y = betweenY - clamp(betweenY, first.halfHeight + second.halfHeight);
    const distance = Math.sqrt(x * x + y * y);
    this.gap = distance - first.radius - second.radius;
    this.x = x / distance;
    this.y = y / distance;
    return distance > 0;
  }

  /** Writes the point of the first shape, as last measured in this pose, that is nearest to the middle of the second. */
  locate(pose: Pose, to: Vector): void {
    const { first } = this;
    to.x = pose.x + first.offsetX + clamp(this.betweenX, first.halfWidth) + first.radius * this.x;
    to.y = pose.y + first.offsetY + clamp(this.betweenY, first.halfHeight) + first.radius * this.y;
  }

  private loadFirst(convex: Convex, pose: Pose): void {
    this.first.load(convex, pose);
    this.convex = convex;
    this.cos = pose.cos;
    this.sin = pose.sin;
  }
}

function clamp(value: number, limit: number): number {
  return value > limit ? limit : value < -limit ? -limit : value;
}

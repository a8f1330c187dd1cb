// The geometry that the HTML report needs in order to show each row.
import { deflateSync } from 'node:zlib';
import type { Collider as Collider2d } from '../../2d/index.js';
import { hullOutline } from '../../2d/shapes/primitives.js';
import { Collider, type Shape } from '../../3d/index.js';
import { type AnyCollider, type AnyVector, is3d } from '../../check/dimensions.js';
import { piecesNear } from '../../check/places.js';
import { isSurface, solidCollider } from '../../check/solids.js';
import { getOrInsert } from '../../core/maps.js';
import { pieceOf } from '../../inspect/pieces.js';
import { surfaceOf } from '../../inspect/surface.js';
import type { PagePart, PageView, Triple } from './data.js';

/** A report holds this many triangles, or corners in 2D, which makes a file of some tens of megabytes. */
const MOST_ELEMENTS = 3_000_000;
/** Rows that are no problem are shown only while the report is small enough to mail. */
const MOST_FOR_MATES = 300_000;
/** In 2D, a view holds the pieces that are within this many close-ups of its point, or this many of them. */
const [SURROUNDINGS, MOST_PIECES] = [4, 400];
const ARC_STEPS = 48;
/** A close-up is this many depths wide, but no more than the smaller part. */
const CLOSE_UP = 12;

const tripleOf = ({ x, y, z = 0 }: AnyVector): Triple => [x, y, z];

function sizeOf({ bounds: { min, max } }: AnyCollider): number {
  return Math.hypot(max.x - min.x, max.y - min.y, tripleOf(max)[2] - tripleOf(min)[2]);
}

function outlinesNear(collider: Collider2d, { x, y }: AnyVector, reach: number): number[][] {
  const within = (half: number): number[] => piecesNear(collider, [x - half, y - half, x + half, y + half]);
  let near = within(reach);
  for (let halvings = 0; near.length > MOST_PIECES && halvings < 20; halvings++) near = within((reach /= 2));
  return near.map((index) => {
    const { points, radius } = pieceOf(collider, index);
    const angles = Array.from({ length: radius > 0 ? ARC_STEPS : 1 }, (_, i) => (2 * Math.PI * i) / ARC_STEPS);
    const cloud = points.flatMap((p) =>
      angles.flatMap((angle) => [p.x - x + radius * Math.cos(angle), p.y - y + radius * Math.sin(angle)]),
    );
    return Array.from(hullOutline(Float64Array.from(cloud)), (value) => Number(value.toPrecision(7)));
  });
}

export class Views {
  readonly shapes: string[] = [];
  private readonly packed = new Map<Shape, { number: number; center: number[] }>();
  private elements = 0;

  /** Undefined once the report is full, so ask for the rows that matter first. `amount` is a depth or a gap. */
  of(
    colliders: AnyCollider[],
    point: AnyVector,
    normal: AnyVector,
    amount: number,
    isMate: boolean,
  ): PageView | undefined {
    const isPacked = colliders.every((collider) => is3d(collider) && this.packed.has(collider.shape));
    if (!isPacked && this.elements > (isMate ? MOST_FOR_MATES : MOST_ELEMENTS)) return undefined;
    const size = Math.min(...colliders.map(sizeOf).filter(Boolean), Infinity);
    const whole = size < Infinity ? size : 1;
    const closeUp = Math.min(CLOSE_UP * amount || whole / 4, 2 * whole);
    const view = { point: tripleOf(point), normal: tripleOf(normal), closeUp };
    if (colliders.every(is3d)) return { ...view, parts: colliders.map((collider) => this.place(collider)) };
    const outlines = colliders.map((collider) =>
      outlinesNear(collider as Collider2d, point, Math.max(SURROUNDINGS * closeUp, whole)),
    );
    this.elements += outlines.flat(2).length / 2;
    return { ...view, outlines };
  }

  private place(collider: Collider): PagePart {
    const { shape, scale, pose } = collider;
    const { number, center } = getOrInsert(this.packed, shape, () => this.pack(shape));
    const { x, y, z } = pose.toWorld({ x: center[0] * scale.x, y: center[1] * scale.y, z: center[2] * scale.z });
    const rows = [
      [pose.xx, pose.xy, pose.xz, x],
      [pose.yx, pose.yy, pose.yz, y],
      [pose.zx, pose.zy, pose.zz, z],
    ];
    return {
      shape: number,
      isSolid: !isSurface(solidCollider(collider)),
      matrix: rows.flatMap((row) => [row[0] * scale.x, row[1] * scale.y, row[2] * scale.z, row[3]]),
    };
  }

  /** Points are stored from the shape's middle, since float32 has too few digits for map coordinates. */
  private pack(shape: Shape): { number: number; center: number[] } {
    const { centerX, centerY, centerZ } = shape.geometry;
    const center = [centerX, centerY, centerZ];
    const points = Float32Array.from(surfaceOf(new Collider(shape)).map((value, i) => value - center[i % 3]));
    this.elements += points.length / 9;
    return { number: this.shapes.push(deflateSync(points).toString('base64')) - 1, center };
  }
}

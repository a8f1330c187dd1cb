import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from 'three';
import { checkCollider } from '../../3d/collider.js';
import type { Collider, Point, Vector } from '../../3d/index.js';
import { readPoint } from '../../3d/math/vector.js';
import { badArgument, checkSize } from '../../core/checks.js';
import { getOrInsert } from '../../core/maps.js';
import type { ManifoldOf } from '../../core/results.js';
import { wireframeOf } from '../../inspect/surface.js';

const [SOLID, STATIC, SENSOR, MARK] = [0x2ecc71, 0x8fa3b8, 0xf1c40f, 0xff3d7f];

const toVector = (call: string, name: string, point: Point): Vector3 =>
  new Vector3().copy(readPoint(call, name, point, new Vector3()));

/** Lines in world space, to add to a scene. Call `reset`, then draw, on each frame. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  private readonly pen = new Color();
  /** By the collider's scaled geometry, which is replaced whenever its shape or scale changes. */
  private readonly wireframes = new WeakMap<object, Float64Array>();

  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, toneMapped: false, fog: false }));
    // Its bounds change with every line, so culling would cost more than drawing.
    this.frustumCulled = false;
    this.reserve(2);
    this.reset();
  }

  /** Removes every line. */
  reset(): this {
    return this.setCount(0);
  }

  /** A collider's edges. The default colour tells moving, static and sensor colliders apart. */
  collider(collider: Collider, color?: ColorRepresentation): this {
    checkCollider('DebugLines.collider', 'collider', collider);
    const local = getOrInsert(this.wireframes, collider.geometry, () => wireframeOf(collider));
    const placed = new Float64Array(local.length);
    collider.pose.place(local, placed, 0);
    return this.append(placed, color ?? (collider.sensor ? SENSOR : collider.static ? STATIC : SOLID));
  }

  /** Every collider of a `World`, an `ObjectColliders` or an array. */
  colliders(colliders: Iterable<Collider>, color?: ColorRepresentation): this {
    checkIterable('DebugLines.colliders', 'colliders', colliders);
    for (const collider of colliders) this.collider(collider, color);
    return this;
  }

  line(from: Point, to: Point, color: ColorRepresentation = MARK): this {
    const call = 'DebugLines.line';
    return this.append([...toVector(call, 'from', from), ...toVector(call, 'to', to)], color);
  }

  arrow(from: Point, to: Point, color: ColorRepresentation = MARK): this {
    const [tail, tip] = [toVector('DebugLines.arrow', 'from', from), toVector('DebugLines.arrow', 'to', to)];
    const back = tail.clone().sub(tip).multiplyScalar(0.2);
    const side = (Math.abs(back.x) > Math.abs(back.y) ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0)).cross(back);
    const [base, width] = [tip.clone().add(back), 0.4 * back.length()];
    const barb = (across: Vector3, sign: number): Vector3 =>
      across
        .clone()
        .setLength(sign * width)
        .add(base);
    const barbs = [side, side.clone().cross(back)].flatMap((across) => [tip, barb(across, 1), tip, barb(across, -1)]);
    return this.append(
      [tail, tip, ...barbs].flatMap((end) => end.toArray()),
      color,
    );
  }

  /** A cross, `size` wide. */
  point(point: Point, size = 0.1, color: ColorRepresentation = MARK): this {
    const center = toVector('DebugLines.point', 'point', point).toArray();
    const half = checkSize('DebugLines.point', 'size', size) / 2;
    const end = (axis: number, shift: number): number[] => center.with(axis, center[axis] + shift);
    return this.append(
      [0, 1, 2].flatMap((axis) => [...end(axis, -half), ...end(axis, half)]),
      color,
    );
  }

  /** What `contacts` returned: a cross at each point, and its normal as an arrow `size` long. */
  contacts(manifolds: readonly ManifoldOf<Vector>[], size = 0.25, color: ColorRepresentation = MARK): this {
    checkIterable('DebugLines.contacts', 'manifolds', manifolds);
    for (const { normal, points } of manifolds) {
      for (const { point } of points) {
        const tip = new Vector3().copy(normal).multiplyScalar(size).add(point);
        this.point(point, size / 3, color).arrow(point, tip, color);
      }
    }
    return this;
  }

  /** Rays pass through, so that the lines do not get in the way of picking. */
  override raycast(): void {}

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private append(ends: ArrayLike<number>, color: ColorRepresentation): this {
    const start = this.geometry.drawRange.count;
    const end = start + ends.length / 3;
    const { position, color: colors } = this.reserve(end);
    const { r, g, b } = this.pen.set(color);
    position.array.set(ends, 3 * start);
    for (let i = start; i < end; i++) colors.setXYZ(i, r, g, b);
    position.needsUpdate = colors.needsUpdate = true;
    return this.setCount(end);
  }

  /** Three takes bounds from all of an attribute, so its count leaves out the spare room of the buffer. */
  private setCount(count: number): this {
    const { geometry } = this;
    for (const attribute of Object.values(geometry.attributes)) Object.assign(attribute, { count });
    geometry.setDrawRange(0, count);
    geometry.boundingBox = geometry.boundingSphere = null;
    return this;
  }

  private reserve(count: number): BufferGeometry['attributes'] {
    const { geometry } = this;
    const { attributes } = geometry;
    if (3 * count <= (attributes.position?.array.length ?? 0)) return attributes;
    // The renderer cannot grow a buffer, only drop it.
    geometry.dispose();
    for (const name of ['position', 'color']) {
      const larger = new Float32Array(6 * count);
      larger.set(attributes[name]?.array ?? []);
      geometry.setAttribute(name, new BufferAttribute(larger, 3).setUsage(DynamicDrawUsage));
    }
    return attributes;
  }
}

function checkIterable(call: string, name: string, list: Iterable<unknown>): void {
  if (typeof list?.[Symbol.iterator] !== 'function') throw badArgument(call, name, list, 'an array or other iterable');
}

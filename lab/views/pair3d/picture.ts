// Draws what the library answered about a pair.
import type { Collider, LedgerRow, Vector } from 'oneshadow/3d';
import {
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  GridHelper,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { surfaceOf, wireframeOf } from '../../../src/inspect/surface.js';
import type { Palette } from '../../shell/theme.js';
import { empty, geometryOf, ON_TOP, placeAt } from '../../three/drawing.js';
import type { Stage } from '../../three/stage.js';
import { formatLength } from '../../ui/format.js';
import { describeMargin } from '../../ui/ledger.js';
import type { Answers } from './state.js';

const CREASE_ANGLE = 0.5;
const FLOOR = -2;
/** How far from the shapes the axis is drawn, so that they do not hide their shadows. */
const AXIS_OFFSET = 1.9;
export const HOME = { min: { x: -2, y: -2, z: -1.5 }, max: { x: 2, y: 1.4, z: 1.5 } };
const UP = new Vector3(0, 1, 0);

const vector = (from: Vector): Vector3 => new Vector3().copy(from);

/** One collider, remade only when its shape or size changes. */
class Figure extends Group {
  readonly skin = new MeshLambertMaterial({ transparent: true, opacity: 0.55, depthWrite: false });
  readonly edges = new LineBasicMaterial({ transparent: true });
  private shown: Collider | null = null;

  show(collider: Collider, color: string): void {
    if (collider.shape !== this.shown?.shape || collider.scale.x !== this.shown.scale.x) {
      empty(this);
      const surface = toCreasedNormals(geometryOf(surfaceOf(collider)), CREASE_ANGLE);
      this.add(new Mesh(surface, this.skin), new LineSegments(geometryOf(wireframeOf(collider)), this.edges));
    }
    this.shown = collider;
    this.skin.color.set(color);
    this.edges.color.set(color);
    placeAt(this, collider);
  }
}

export class PairPicture {
  private readonly stage: Stage;
  private readonly figures = { a: new Figure(), b: new Figure(), pushed: new Figure() };
  private readonly marks = new Group();
  private readonly floor = new GridHelper(12, 12, 0xffffff, 0xffffff);
  private readonly paints = new Map<string, MeshBasicMaterial>();
  private readonly sheet = new MeshBasicMaterial({
    transparent: true,
    opacity: 0.16,
    side: DoubleSide,
    depthWrite: false,
  });
  private readonly rim = new LineBasicMaterial();

  constructor(stage: Stage) {
    this.stage = stage;
    this.floor.position.y = FLOOR;
    this.figures.pushed.skin.visible = false;
    this.figures.pushed.edges.opacity = 0.4;
    stage.scene.add(this.floor, this.marks, ...Object.values(this.figures));
    stage.setHome(HOME);
  }

  show({ a, b, push, nearest, manifolds, size }: Answers, row: LedgerRow, colors: Palette): void {
    const { stage, figures } = this;
    empty(this.marks);
    this.floor.material.color.set(colors.line);
    figures.a.show(a, colors.a);
    figures.b.show(b, colors.b);
    stage.label('name-a', 'A', a.position);
    stage.label('name-b', 'B', b.position);

    const points = manifolds.flatMap((manifold) => manifold.points.map(({ point }) => point));
    const middle = vector(nearest.pointA).lerp(nearest.pointB, 0.5);
    const depth = push?.depth ?? 0;
    figures.pushed.visible = depth > 0;
    if (push && depth > 0) {
      const [tail, shift] = [vector(points[0] ?? middle), vector(push.normal).multiplyScalar(depth)];
      figures.pushed.show(b, colors.b);
      figures.pushed.position.add(shift);
      this.arrow(tail, shift.add(tail), colors.overlap);
      stage.label('measure', `push ${formatLength(depth, size)}`, shift);
    } else {
      if (!push) this.rod(vector(nearest.pointA), vector(nearest.pointB), 0.012, colors.gap);
      if (!push) for (const point of [nearest.pointA, nearest.pointB]) this.dot(point, colors.gap);
      stage.label('measure', `distance ${formatLength(nearest.distance, size)}`, push ? null : middle);
    }
    for (const point of points) this.dot(point, colors.ink);
    this.showAxis(row, middle, colors);
  }

  /** The axis with both shadows on it and, where those do not overlap, the plane between the shapes. */
  private showAxis(row: LedgerRow, middle: Vector3, colors: Palette): void {
    const { label, axis: direction, a, b, margin } = row;
    const axis = vector(direction);
    const aside = (Math.abs(axis.y) < 0.8 ? new Vector3(0, -1, 0) : new Vector3(1, 0, -0.5))
      .projectOnPlane(axis)
      .normalize();
    const at = (along: number, offset: number): Vector3 =>
      middle.clone().projectOnPlane(axis).addScaledVector(aside, offset).addScaledVector(axis, along);
    const between = (a[1] + b[0]) / 2;
    this.arrow(
      at(Math.min(a[0], b[0]) - 0.3, AXIS_OFFSET),
      at(Math.max(a[1], b[1]) + 0.5, AXIS_OFFSET),
      colors.muted,
      0.008,
    );
    this.rod(at(a[0], AXIS_OFFSET - 0.05), at(a[1], AXIS_OFFSET - 0.05), 0.035, colors.a);
    this.rod(at(b[0], AXIS_OFFSET + 0.05), at(b[1], AXIS_OFFSET + 0.05), 0.035, colors.b);
    this.stage.label('axis', `${label}: ${describeMargin(row)}`, at(between, AXIS_OFFSET + 0.35));
    if (margin > 0) return;
    const plane = new Mesh(new PlaneGeometry(2 * AXIS_OFFSET, 2 * AXIS_OFFSET), this.sheet);
    plane.add(new LineSegments(new EdgesGeometry(plane.geometry), this.rim));
    plane.position.copy(at(between, 0));
    plane.up.copy(aside);
    plane.lookAt(at(between + 1, 0));
    for (const material of [this.sheet, this.rim]) material.color.set(margin < 0 ? colors.gap : colors.muted);
    this.marks.add(plane);
  }

  private mark(geometry: Mesh['geometry'], position: Vector, color: string): Mesh {
    if (!this.paints.has(color)) this.paints.set(color, new MeshBasicMaterial({ color, ...ON_TOP }));
    const mesh = new Mesh(geometry, this.paints.get(color));
    mesh.position.copy(position);
    mesh.renderOrder = this.marks.children.length + 1;
    this.marks.add(mesh);
    return mesh;
  }

  private dot(point: Vector, color: string): void {
    this.mark(new SphereGeometry(0.05, 12, 8), point, color);
  }

  private rod(from: Vector3, to: Vector3, radius: number, color: string): Mesh {
    const rod = this.mark(
      new CylinderGeometry(radius, radius, from.distanceTo(to), 8),
      from.clone().lerp(to, 0.5),
      color,
    );
    rod.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize());
    return rod;
  }

  private arrow(from: Vector3, to: Vector3, color: string, radius = 0.018): void {
    const length = from.distanceTo(to);
    const head = Math.min(0.2, length / 2);
    const { quaternion } = this.rod(from, to.clone().lerp(from, head / length), radius, color);
    this.mark(new ConeGeometry(0.06, head, 12), to.clone().lerp(from, head / length / 2), color).quaternion.copy(
      quaternion,
    );
  }
}

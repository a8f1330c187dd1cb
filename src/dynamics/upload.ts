// Writes bodies, their shapes and joints into the kernel's records.
import type { Heap } from '../wide/heap.js';
import { Vec } from '../world/vec.js';
import type { Binding, PieceSource } from './binding.js';
import type { BodyState, Fixture } from './body-state.js';
import { DYNAMIC, WHOLE_SHAPE } from './constants.js';
import type { Flat } from './flat.js';
import type { JointState } from './joints/joint-state.js';
import type { BodySimView, Exports, JointView, PieceView } from './kernel.generated.js';
import { Slots } from './slots.js';
import { isSameTransform, transformOf, vec } from './transforms.js';

export class Uploader {
  /** The geometry of each piece that the kernel has. */
  readonly pieces = new Slots<unknown>();
  readonly terrains = new Set<Fixture>();
  /** A step loads pieces, and must not allocate. */
  private readonly pieceCursor: PieceView;

  constructor(
    private readonly binding: Binding,
    private readonly heap: Heap<Exports>,
    private readonly flat: Flat,
    private readonly sim: number,
  ) {
    // Its first slot is `NO_GEOMETRY`.
    this.pieces.add(null);
    this.pieceCursor = new binding.kernel.views.Piece(heap, 0);
  }

  /** Passes on whatever has changed of a body. True if that includes its shapes. */
  body(body: BodyState): boolean {
    const { binding, flat, heap, sim } = this;
    const record = body.record as BodySimView;
    const hasNewShapes = (body.hasNewShapes ||= body.fixtures.some((fixture) => fixture.isOutdated()));
    const pose = transformOf(binding, body.collider);
    const rotation = flat.rotationIn(record.pose);
    const known = { position: flat.readVector(record.origin, new Vec()), rotation: flat.readRotation(rotation) };
    // A character is steered to its position before each step.
    if (body.walker) known.position = pose.position;
    const isPlaced = hasNewShapes || !isSameTransform(pose, known);
    if (hasNewShapes) {
      body.weigh('step');
      heap.kernel.clearBody(sim, record.at);
      this.mass(body, record);
    }
    if (isPlaced) {
      flat.writeVector(record.origin, pose.position);
      flat.writeNumbers(rotation, pose.rotation);
    }
    if (hasNewShapes) for (const fixture of body.fixtures) this.shape(fixture);
    if (hasNewShapes || body.hasNewSettings) this.settings(body, record);
    if (isPlaced) heap.kernel.placeBody(sim, record.at, +hasNewShapes);
    else if (body.hasNewSettings) heap.kernel.disturbBody(sim, record.at);
    body.hasNewShapes = body.hasNewSettings = false;
    return hasNewShapes;
  }

  private mass(body: BodyState, record: BodySimView): void {
    const { flat } = this;
    const { mass, center, inertia, inverseInertia } = body.weigh();
    record.kind = body.settings.kind;
    record.group = body.settings.group;
    record.isCharacter = body.walker !== null;
    record.isFiltered = body.walker?.isFiltered ?? false;
    record.isPlain = body.fixtures.length === 1;
    record.inverseMass = 1 / mass;
    flat.writeVector(record.localCenter, center);
    flat.writeTensor(record.localInverseInertia, inverseInertia);
    const isEven = (value: number, i: number, all: readonly number[]): boolean =>
      Math.abs(value - (i % 4 ? 0 : all[0])) < 1e-9 * all[0];
    record.isLopsided = this.binding.dimension === 3 && inertia !== null && !inertia.every(isEven);
  }

  private settings({ settings, fixtures, walker }: BodyState, record: BodySimView): void {
    const surface = vec(settings.surfaceX, settings.surfaceY, settings.surfaceZ);
    record.linearDamping = settings.linearDamping;
    record.angularDamping = settings.angularDamping;
    record.gravityScale = walker ? 0 : settings.gravityScale;
    record.rollingResistance = settings.rollingResistance;
    record.isBullet = settings.bullet === 1;
    record.isDropping = settings.dropThrough === 1;
    record.hasSurfaceVelocity = surface.length() > 0;
    this.flat.writeVector(record.surfaceVelocity, surface);
    for (const { address, friction, restitution } of fixtures) {
      const shape = new this.binding.kernel.views.ShapeSim(this.heap, address);
      shape.friction = friction;
      shape.restitution = restitution;
    }
  }

  private shape(fixture: Fixture): void {
    const { binding, flat, heap } = this;
    const { body, collider, local } = fixture;
    const shape = new binding.kernel.views.ShapeSim(heap, heap.kernel.addShape((body.record as BodySimView).at));
    const facing = binding.facingOf(collider);
    fixture.address = shape.at;
    shape.slot = fixture.slot;
    shape.category = collider.traits.category;
    shape.mask = collider.traits.mask;
    shape.isSensor = collider.sensor;
    shape.isCentered = local === null && body.weigh().center.length() === 0;
    shape.isOneWay = facing !== null;
    if (facing) flat.writeVector(shape.facing, local ? binding.rotate(local.rotation, facing) : facing);
    flat.writeVector(shape.pose, new Vec().set(body.weigh().center, -1).add(local?.position ?? vec()));
    flat.writeNumbers(flat.rotationIn(shape.pose), local?.rotation ?? binding.identity);
    heap.kernel.finishRotation(flat.rotationIn(shape.pose));
    const pieces = binding.piecesOf(collider, body.settings.kind === DYNAMIC);
    if (pieces) pieces.forEach((piece, index) => this.piece(fixture, index, piece, false));
    else this.piece(fixture, WHOLE_SHAPE, binding.wholeOf(collider), false);
    if (binding.terrain?.isTerrain(collider)) this.terrains.add(fixture);
    else this.terrains.delete(fixture);
    fixture.accept();
  }

  /** Returns its address. */
  piece(fixture: Fixture, index: number, source: PieceSource, isLoaded: boolean): number {
    const { binding, heap, pieceCursor: piece } = this;
    piece.at = heap.kernel.newPiece(fixture.address, index, source.count, source.faces?.count ?? 0);
    const skin = fixture.local ? 0 : (fixture.body.walker?.skin ?? 0);
    const { f64 } = heap;
    const first = piece.vertices >> 3;
    for (let i = 0; i < binding.dimension * source.count; i++) f64[first + i] = source.corners[i];
    if (source.faces) f64.set(source.faces.numbers, first + binding.dimension * source.count);
    piece.radius = source.radius + skin;
    piece.skin = skin;
    piece.thickness = source.thickness;
    piece.isCoarse = source.isCoarse;
    piece.isLoaded = isLoaded;
    heap.kernel.addPiece(this.sim, piece.at);
    if (source.convex !== null) piece.slot = this.pieces.add(source.convex);
    return piece.at;
  }

  joint(joint: JointState): void {
    const { binding, flat, heap } = this;
    const record = joint.record as JointView;
    const { pin, rows } = joint.describe(joint);
    const { ConstraintRow } = binding.kernel.views;
    flat.writeVector(record.anchorA, joint.vector('anchorA').add(joint.a?.weigh().center ?? vec(), -1));
    flat.writeVector(record.anchorB, joint.vector('anchorB').add(joint.b.weigh().center, -1));
    flat.writeNumbers(record.restRotation, joint.restRotation());
    heap.kernel.finishRotation(record.restRotation);
    record.breakForce = joint.values.breakForce;
    record.isPinned = pin !== null;
    record.hertz = pin?.hertz ?? 0;
    record.dampingRatio = pin?.dampingRatio ?? 0;
    record.maxForce = pin?.maxForce ?? Infinity;
    rows.forEach((spec, i) => {
      const row = new ConstraintRow(heap, record.rows + i * ConstraintRow.size);
      row.kind = spec.kind;
      row.lower = spec.lower ?? -Infinity;
      row.upper = spec.upper ?? Infinity;
      row.hertz = spec.hertz ?? 0;
      row.dampingRatio = spec.dampingRatio ?? 0;
      row.rest = spec.rest ?? 0;
      row.isSlackBelow = spec.isSlackBelow ?? false;
      row.motorSpeed = spec.motorSpeed ?? 0;
      row.maxMotorForce = spec.maxMotorForce ?? 0;
      row.isFree = row.lower === -Infinity && row.upper === Infinity && row.hertz + row.maxMotorForce === 0;
      if (row.isFree) row.limitForce = row.springForce = row.motorForce = 0;
      flat.writeVector(row.axisA, spec.axisA ?? vec());
      flat.writeVector(row.axisB, spec.axisB ?? vec());
    });
  }
}

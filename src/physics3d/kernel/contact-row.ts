// A contact as the solver's inner loop sees it, in space: up to four points along one normal, and at their centre
// friction in a circle, twisting and rolling.
//
// The points lie in one plane, so all that they see of the bodies is a speed along the normal at the centre and two
// rates of tilt. They are solved in those three numbers, and the bodies are touched only once.
import type { BodySim } from '../../dynamics/kernel/records.js';
import type { i32, Ref, WideStruct } from '../../wide/kernel/dialect.js';
import { set, type Vector } from './algebra.js';

export interface WideVector extends WideStruct {
  x: number;
  y: number;
  z: number;
}

export interface RowPoint extends WideStruct {
  /** The torque about each tangent of a push of 1 here. */
  leverU: number;
  leverV: number;
  gap: number;
  /** What that push does to the speed at the centre and to the rates of tilt. */
  effect: WideVector;
  /** 0 for a point that is not there. */
  mass: number;
  impulse: number;
  /** Its share of an even load, if the row is slender; else 0. */
  share: number;
}

/** A symmetric matrix over the two tangents. */
export interface WideTilt extends WideStruct {
  uu: number;
  uv: number;
  vv: number;
}

export interface ContactRow extends WideStruct {
  a: Ref<BodySim>;
  b: Ref<BodySim>;
  normal: WideVector;
  tangentU: WideVector;
  tangentV: WideVector;
  /** From each body's centre of mass to the centre of the points. */
  armA: WideVector;
  armB: WideVector;
  /** The speed at which a point gives way under an impulse of 1. */
  softness: number;
  /** The most speed of parting that the spring asks for. */
  springSpeed: number;
  friction: number;
  slideMass: number;
  surfaceU: number;
  surfaceV: number;
  slideU: number;
  slideV: number;
  /** Of all substeps since the row was written. */
  total: number;
  totalU: number;
  totalV: number;
  /** The greatest torques for each unit of the load. */
  twistLever: number;
  rollingLever: number;
  twistMass: number;
  rollingMass: number;
  twist: number;
  rollU: number;
  rollV: number;
  pointCount: number;
  first: RowPoint;
  second: RowPoint;
  third: RowPoint;
  fourth: RowPoint;
  /** For a slender row: the slope of the load across its points for a torque, and for the moment of their speeds. */
  slopeByTorque: WideTilt;
  slopeBySpeed: WideTilt;
}

export function pointOf(row: ContactRow, index: i32): RowPoint {
  return index === 0 ? row.first : index === 1 ? row.second : index === 2 ? row.third : row.fourth;
}

export function store(out: WideVector, vector: Vector): void {
  out.x = vector.x;
  out.y = vector.y;
  out.z = vector.z;
}

export function load(out: Vector, vector: WideVector): void {
  set(out, vector.x, vector.y, vector.z);
}

export function along(axis: WideVector, vector: Vector): number {
  return axis.x * vector.x + axis.y * vector.y + axis.z * vector.z;
}

/** A vector from its components along a row's tangents. */
export function combineTangents(out: Vector, row: ContactRow, u: number, v: number): void {
  const { tangentU, tangentV } = row;
  set(out, u * tangentU.x + v * tangentV.x, u * tangentU.y + v * tangentV.y, u * tangentU.z + v * tangentV.z);
}

/** The same with one along its normal. */
export function combine(out: Vector, row: ContactRow, height: number, u: number, v: number): void {
  const { normal } = row;
  combineTangents(out, row, u, v);
  set(out, out.x + height * normal.x, out.y + height * normal.y, out.z + height * normal.z);
}

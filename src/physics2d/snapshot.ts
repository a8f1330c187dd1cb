// What a snapshot holds: first who is in the simulation, to be checked, and then their state.
import type { Geometry } from '../2d/shapes/geometry.js';
import type { Shape } from '../2d/shapes/shape.js';
import type { Vector } from '../2d/math/vector.js';
import { OneshadowError } from '../core/errors.js';
import type { Body } from './bodies/body.js';
import { type Rigid, transferBody } from './bodies/rigid.js';
import type { Notice } from './contact/events.js';
import type { Pair } from './contact/pair.js';
import { NO_ROW, ROW, type Rows } from './contact/rows.js';
import type { Joint } from './joints/joint.js';
import type { Stepper } from './stepper.js';
import type { Tape } from './tape.js';

/** What bytes cannot hold: the objects themselves, and the ends that removals have left to be delivered. */
export interface Cast {
  roles: { body: Body; geometry: Geometry; shape: Shape; scale: Vector }[];
  joints: Joint[];
  ends: (Notice | null)[];
}

export function castOf({ bodies, joints, events }: Stepper): Cast {
  const roles = bodies.map(({ body, collider: { geometry, shape, scale } }) => ({ body, geometry, shape, scale }));
  return { roles, joints: [...joints], ends: [...events.ends] };
}

/** Calls back with enough numbers to tell that a snapshot is of some other scene, and what each says. */
function describe(
  { roles, joints }: Cast,
  unit: number,
  note: (value: number, what: string, index?: number) => void,
): void {
  note(unit, 'unitsPerMeter');
  note(roles.length, 'the number of bodies');
  note(joints.length, 'the number of joints');
  roles.forEach(({ geometry, shape }, i) => note(shape.area + geometry.reach, 'the shape of body', i));
  const places = new Map<Body | null, number>(joints.length > 0 ? roles.map(({ body }, i) => [body, i]) : []);
  joints.forEach(({ code, a, b }, i) => {
    note(code, 'the kind of joint', i);
    for (const body of [a, b]) note(places.get(body) ?? -1, 'a body of joint', i);
  });
}

export function writeCast(cast: Cast, unit: number, tape: Tape): void {
  describe(cast, unit, (value) => tape.number(value));
}

export function checkCast(cast: Cast, unit: number, tape: Tape): void {
  describe(cast, unit, (value, what, index) => {
    const saved = tape.number(value);
    if (saved === value) return;
    const problem = index === undefined ? `${what} is ${value} here and ${saved}` : `${what} ${index} is another`;
    const remedy = 'Build the same scene in the same order, or pass the very array that snapshot() returned';
    throw new OneshadowError('invalid-state', `restore: ${problem} in the snapshot. ${remedy}.`);
  });
}

export function transferState(stepper: Stepper, tape: Tape): void {
  const { bodies, joints, settings, graph } = stepper;
  settings.transfer(tape);
  stepper.sleepClock = tape.number(stepper.sleepClock);
  stepper.added = tape.number(stepper.added);
  for (const rigid of bodies) transferBody(rigid, tape);
  for (const joint of joints) joint.transfer(tape);
  if (!tape.isReading) return writePairs(bodies, graph.rows, tape);
  graph.reset(bodies);
  for (const b of bodies) {
    for (let left = tape.integer(0); left > 0; left--) {
      transferPair(graph.join(bodies[tape.integer(0)], b), graph.rows, tape);
    }
  }
}

function writePairs(bodies: Rigid[], rows: Rows, tape: Tape): void {
  const places: number[] = [];
  bodies.forEach((rigid, i) => (places[rigid.slot] = i));
  for (const rigid of bodies) {
    const pairs = rigid.pairs.filter((pair) => pair.b === rigid);
    tape.integer(pairs.length);
    for (const pair of pairs) {
      tape.integer(places[pair.a.slot]);
      transferPair(pair, rows, tape);
    }
  }
}

function transferPair(pair: Pair, rows: Rows, tape: Tape): void {
  pair.isSensor = tape.flag(pair.isSensor);
  pair.isPassing = tape.flag(pair.isPassing);
  pair.isTouching = tape.flag(pair.isTouching);
  for (let row = pair.firstRow, last = NO_ROW; tape.flag(row !== NO_ROW); last = row, row = rows.next(row)) {
    if (tape.isReading) {
      row = rows.take(NO_ROW);
      if (last === NO_ROW) pair.firstRow = row;
      else rows.values[last | ROW.NEXT] = row;
    }
    tape.numbers(rows.values, row, ROW.NEXT);
  }
}

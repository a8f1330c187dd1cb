// Reads a snapshot of version 1, which was one run of doubles: the scene's marks, the settings, each body, each joint,
// and each body's pairs with the solver's rows. What it says of the state is carried over, and the rest is left.
import type { Collider } from '../2d/collider.js';
import { massOfRings } from '../2d/shapes/moments.js';
import type { Shape } from '../2d/shapes/shape.js';
import { DEFAULT_SETTINGS } from '../dynamics/body-state.js';
import { FRAME } from '../dynamics/constants.js';
import type { JointState } from '../dynamics/joints/joint-state.js';
import { damaged, type Sections } from '../dynamics/snapshot/container.js';
import { checkCount, type Definitions, definitionsOf, encode, mismatch } from '../dynamics/snapshot/definitions.js';
import {
  COUNT_SHIFT,
  HAS_CONSTRAINT,
  HAS_HISTORY,
  HAS_LOAD,
  IS_ACTIVE,
  IS_AWAKE,
  IS_CONTACT,
  IS_PASSING,
  IS_TOUCHING,
} from '../dynamics/snapshot/flags.js';
import type { Members } from '../dynamics/snapshot/members.js';

const CALL = 'restore';
const [DISTANCE, HINGE, WELD] = [1, 2, 3];
/** A row of the old solver, and where its normal, its impulses in a substep and those of the whole step were. */
const ROW_LENGTH = 31;
const IMPULSES = 16;

class Reader {
  private at = 2;
  private readonly values: Float64Array;

  constructor(words: Int32Array) {
    let sum = 0;
    for (let at = 4; at < words.length; at++) sum = Math.imul((sum ^ (sum >>> 15)) + words[at], 0x01000193);
    if (words.length !== 4 + 2 * words[2] || sum !== words[3]) throw damaged(CALL);
    this.values = new Float64Array(words.buffer, words.byteOffset, words.length / 2);
  }

  take(count: number): number[] {
    if (this.at + count > this.values.length) throw damaged(CALL);
    return Array.from(this.values.subarray(this.at, (this.at += count)));
  }

  next(): number {
    return this.take(1)[0];
  }
}

/** What version 2 has of the state, as it grows. */
interface State {
  numbers: number[];
  words: number[];
}

export function migrateVersion1(words: Int32Array, { bodies, joints }: Members, unitsPerMeter: number): Sections {
  const reader = new Reader(words);
  const definitions = definitionsOf(bodies, joints);
  const [unit, bodyCount, jointCount] = reader.take(3);
  checkCount(CALL, 'the number of bodies', bodies.length, bodyCount);
  checkCount(CALL, 'the number of joints', joints.length, jointCount);
  bodies.forEach(({ collider }, i) => {
    const { shape, geometry } = collider as Collider;
    const mark = summedArea(shape) + geometry.reach;
    if (!(Math.abs(reader.next() - mark) <= 1e-9 * mark)) throw mismatch(CALL, `the shape of body ${i} is another`);
  });
  for (const row of definitions.joints) row.splice(0, 3, ...reader.take(3));

  const [gravityX, gravityY, substep, substeps, maySleep, isWarm, sleepClock, serial] = reader.take(8);
  const state: State = { numbers: [sleepClock], words: [1] };
  for (const body of definitions.bodies) readBody(reader, body, state);
  joints.forEach((joint, i) => readJoint(reader, joint, definitions.joints[i], state));
  for (let i = 0; i < bodyCount; i++) readPairs(reader, substep, state);
  // A unit of 1 was also the default.
  const head = [
    unit === 1 && unitsPerMeter === 0 ? 0 : unit,
    gravityX,
    gravityY,
    0,
    substeps,
    maySleep,
    isWarm,
    serial,
    FRAME,
    4,
    0,
    1,
  ];
  return {
    head: Float64Array.from(head),
    definitions: encode(definitions),
    numbers: Float64Array.from(state.numbers),
    words: Int32Array.from(state.words),
  };
}

/** Version 1 marks a compound by the sum of its parts' areas, whether or not they overlap. */
function summedArea(shape: Shape): number {
  const { definition } = shape;
  if (definition.type === 'compound') return definition.parts.reduce((sum, part) => sum + summedArea(part.shape), 0);
  // It took a support function's area from the facets that queries use.
  return definition.type === 'convex' ? massOfRings([shape.geometry.piece(0).faceted().points]).area : shape.area;
}

function readBody(reader: Reader, definition: Definitions['bodies'][number], { numbers, words }: State): void {
  const [isEdited, x, y, angle, serial, kind] = reader.take(6);
  const [velocity, load] = [reader.take(3), reader.take(3)];
  const [weight, isMassGiven, friction, restitution, linearDamping, angularDamping, gravityScale] = reader.take(7);
  const [fixedRotation, bullet, dropThrough] = reader.take(10);
  const [wasAwake, restTime] = reader.take(4);
  const [sensor, category, mask, facingX, facingY] = reader.take(5);
  const settings = {
    kind,
    weight,
    isMassGiven,
    linearDamping,
    angularDamping,
    gravityScale,
    fixedRotation,
    bullet,
    dropThrough,
  };
  definition.row = [definition.row[0], ...Object.values({ ...DEFAULT_SETTINGS, ...settings })];
  definition.fixtures[0].splice(3, 8, sensor, category, mask, facingX, facingY, 0, friction, restitution);
  const isAwake = wasAwake === 1 || isEdited === 1;
  words.push(HAS_LOAD | HAS_HISTORY | (isAwake ? IS_AWAKE : 0));
  numbers.push(serial, x, y, angle, ...(isAwake ? velocity : []), ...load, 0, restTime);
}

function readJoint(reader: Reader, joint: JointState, row: number[], { numbers }: State): void {
  if (row[0] !== joint.code) throw mismatch(CALL, 'the kind of a joint is another');
  const [anchorA0, anchorA1, anchorB0, anchorB1, impulseX, impulseY, , substep, rest0, hertz, dampingRatio] =
    reader.take(11);
  const values = { ...joint.values, anchorA0, anchorA1, anchorB0, anchorB1, rest0 };
  const forcesOf = (count: number): number[] => reader.take(count).map((impulse) => impulse / substep);
  if (joint.code !== DISTANCE) numbers.push(impulseX / substep, impulseY / substep);
  if (joint.code === DISTANCE) {
    const [length, rope] = reader.take(2);
    const [force] = forcesOf(1);
    Object.assign(values, { length, rope, hertz, dampingRatio });
    numbers.push(hertz > 0 ? 0 : force, hertz > 0 ? force : 0, 0, 0);
  } else if (joint.code === HINGE) {
    const [motor, lowerStop, upperStop] = forcesOf(3);
    const [lower, upper, motorSpeed, maxMotorForce] = reader.take(4);
    Object.assign(values, { lower, upper, motorSpeed, maxMotorForce });
    numbers.push(lowerStop + upperStop, 0, motor, 0);
  } else if (joint.code === WELD) numbers.push(...forcesOf(1), 0, 0, 0);
  else Object.assign(values, { maxForce: reader.next(), hertz, dampingRatio });
  row.splice(4, Infinity, ...Object.values(values));
}

/** Each pair becomes one contact of one point that no feature has, whose force the next step shares out. */
function readPairs(reader: Reader, substep: number, { numbers, words }: State): void {
  for (let left = reader.next(); left > 0; left--) {
    const [other, isSensor, isPassing, isTouching] = reader.take(4);
    const sums = [0, 0, 0, 0, 0, 0];
    let rowCount = 0;
    for (; reader.next() === 1; rowCount++) {
      const row = reader.take(ROW_LENGTH);
      const [normalX, normalY] = row;
      const [first, second, slide, total, slideTotal] = row.slice(IMPULSES);
      const forces = [first + second, -normalY * slide, normalX * slide].map((impulse) => impulse / substep);
      [...forces, total, -normalY * slideTotal, normalX * slideTotal].forEach((value, i) => (sums[i] += value));
    }
    const isSolid = isSensor === 0 && (rowCount > 0 || isTouching === 1);
    const state = (isTouching ? IS_TOUCHING : 0) | (isPassing ? IS_PASSING : 0);
    words.push(IS_CONTACT | state | (isSolid ? HAS_CONSTRAINT | IS_ACTIVE | (1 << COUNT_SHIFT) : 0), other);
    if (!isSolid) continue;
    numbers.push(...sums.slice(0, isTouching ? 6 : 3));
    words.push(-1);
  }
  words.push(0);
}

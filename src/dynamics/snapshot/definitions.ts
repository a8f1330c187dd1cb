// The part of a snapshot that says who is in the simulation, to be checked, and holds their settings.
import { Vec } from '../../world/vec.js';
import type { BodyState, Fixture, Settings } from '../body-state.js';
import { invalidState } from '../checks.js';
import { DYNAMIC, STATIC } from '../constants.js';
import type { JointState } from '../joints/joint-state.js';
import { numbersOf } from '../transforms.js';
import { damaged } from './container.js';

/** Each is a row of numbers. A body has a row, and then one for each of its colliders. */
export interface Definitions {
  bodies: { row: number[]; fixtures: number[][] }[];
  joints: number[][];
}

/** A row has at most this many numbers, so that one double can say which of them differ from the row before. */
const LONGEST_ROW = 46;

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** Its first three numbers tell it from another, and the rest are settings. */
export function fixtureRow({ collider, local, friction, restitution, density }: Fixture): number[] {
  const { id, geometry, facing, tileHash } = collider;
  const extent = geometry.halfWidth + 1.5 * geometry.halfHeight + 2.5 * (geometry.halfDepth ?? 0);
  const identity = [
    id === undefined ? 0 : hashOf(JSON.stringify(id)),
    tileHash ?? hashOf(collider.shape.type),
    tileHash === undefined ? extent : 0,
  ];
  const filter = [
    +collider.sensor,
    collider.traits.category,
    collider.traits.mask,
    facing?.x ?? 0,
    facing?.y ?? 0,
    facing?.z ?? 0,
  ];
  return [
    ...identity,
    ...filter,
    friction,
    restitution,
    density,
    ...(local ? [...numbersOf(local.position), ...local.rotation] : []),
  ];
}

export function definitionsOf(bodies: readonly BodyState[], joints: readonly JointState[]): Definitions {
  const places = new Map<BodyState | null, number>(joints.length > 0 ? bodies.map((body, i) => [body, i]) : []);
  return {
    bodies: bodies.map(({ fixtures, settings }) => ({
      row: [fixtures.length, ...Object.values(settings)],
      fixtures: fixtures.map(fixtureRow),
    })),
    joints: joints.map(({ code, a, b, mayCollide, values }) => [
      code,
      places.get(a) ?? -1,
      places.get(b) ?? -1,
      +mayCollide,
      ...Object.values(values),
    ]),
  };
}

/** Most rows are nearly like the last of their kind. So each is its length and a set of bits in one double, and then what differs. */
export function encode({ bodies, joints }: Definitions): Float64Array {
  const numbers = [bodies.length, joints.length];
  const lasts: number[][] = [[], [], []];
  const write = (row: number[], kind: number): void => {
    const at = numbers.push(0) - 1;
    let differing = 0;
    for (let i = 0, bit = 1; i < row.length; i++, bit *= 2) {
      if (row[i] === lasts[kind][i]) continue;
      differing += bit;
      numbers.push(row[i] + 0);
    }
    numbers[at] = differing * LONGEST_ROW + row.length;
    lasts[kind] = row;
  };
  for (const { row, fixtures } of bodies) {
    write(row, 0);
    for (const fixture of fixtures) write(fixture, 1);
  }
  for (const row of joints) write(row, 2);
  return Float64Array.from(numbers);
}

export function decode(call: string, numbers: Float64Array): Definitions {
  const lasts: number[][] = [[], [], []];
  let at = 0;
  const next = (): number => {
    if (at >= numbers.length || Number.isNaN(numbers[at])) throw damaged(call);
    return numbers[at++];
  };
  const many = <T>(count: number, make: (_: unknown, i: number) => T): T[] => {
    if (!Number.isInteger(count) || count < 0 || count > Math.max(numbers.length, LONGEST_ROW)) throw damaged(call);
    return Array.from({ length: count }, make);
  };
  const read = (kind: number): number[] => {
    const head = next();
    let differing = 2 * Math.floor(head / LONGEST_ROW);
    const last = lasts[kind];
    return (lasts[kind] = many(head % LONGEST_ROW, (_, i) =>
      (differing = Math.floor(differing / 2)) % 2 === 1 ? next() : (last[i] ?? 0),
    ));
  };
  const [bodyCount, jointCount] = [next(), next()];
  const bodies = many(bodyCount, () => {
    const row = read(0);
    return { row, fixtures: many(row[0], () => read(1)) };
  });
  return { bodies, joints: many(jointCount, () => read(2)) };
}

export function mismatch(call: string, problem: string): Error {
  const remedy = 'Build the same scene in the same order, or pass the very array that snapshot() returned';
  return invalidState(`${call}: ${problem} in the snapshot. ${remedy}.`);
}

export function checkCount(call: string, what: string, here: number, saved: number): void {
  if (here !== saved) throw mismatch(call, `${what} is ${here} here and ${saved}`);
}

/** Refuses definitions of another scene than `here`. */
export function checkSameScene(call: string, here: Definitions, saved: Definitions): void {
  checkCount(call, 'the number of bodies', here.bodies.length, saved.bodies.length);
  checkCount(call, 'the number of joints', here.joints.length, saved.joints.length);
  here.bodies.forEach(({ row, fixtures }, i) => {
    const other = saved.bodies[i];
    checkCount(call, `the number of colliders of body ${i}`, fixtures.length, other.fixtures.length);
    if (row.length !== other.row.length) throw damaged(call);
    fixtures.forEach(([id, type, extent, ...rest], k) => {
      const [savedId, savedType, savedExtent, ...savedRest] = other.fixtures[k];
      if (id !== savedId) throw mismatch(call, `the id of body ${i} is another`);
      if (type !== savedType || !(Math.abs(extent - savedExtent) <= 1e-9 * extent))
        throw mismatch(
          call,
          `${extent === 0 && savedExtent === 0 ? 'a tile or ' : ''}the shape of body ${i} is another`,
        );
      if (rest.length !== savedRest.length) throw damaged(call);
    });
  });
  here.joints.forEach((row, i) => {
    const other = saved.joints[i];
    if (row[0] !== other[0] || row[3] !== other[3]) throw mismatch(call, `the kind of joint ${i} is another`);
    if (row[1] !== other[1] || row[2] !== other[2]) throw mismatch(call, `a body of joint ${i} is another`);
    if (row.length !== other.length) throw damaged(call);
  });
}

/** Refuses settings that no simulation could have had. */
export function checkRanges(call: string, { bodies, joints }: Definitions): void {
  const isNumber = (value: number): boolean => Math.abs(value) <= 1e16;
  for (const { row, fixtures } of bodies) {
    const [, kind, weight, , linearDamping, angularDamping] = row;
    const isBodySound =
      [0, 1, 2].includes(kind) && (kind !== DYNAMIC || weight > 0) && Math.min(linearDamping, angularDamping) >= 0;
    const isFixtureSound = (fixture: number[]): boolean =>
      fixture.every(isNumber) && Math.min(...fixture.slice(9, 12)) >= 0;
    if (!isBodySound || !row.every(isNumber) || !fixtures.every(isFixtureSound)) throw damaged(call);
  }
  if (!joints.every((row) => row.every((value) => isNumber(value) || Math.abs(value) === Infinity)))
    throw damaged(call);
}

export function applyDefinitions(
  bodies: readonly BodyState[],
  joints: readonly JointState[],
  saved: Definitions,
): void {
  bodies.forEach((body, i) => {
    const { row, fixtures } = saved.bodies[i];
    Object.keys(body.settings).forEach((name, k) => body.set(name as keyof Settings, row[k + 1]));
    body.fixtures.forEach((fixture, k) => applyFixture(fixture, fixtures[k]));
  });
  joints.forEach((joint, i) =>
    joint.set(Object.fromEntries(Object.keys(joint.values).map((name, k) => [name, saved.joints[i][k + 4]]))),
  );
}

function applyFixture(fixture: Fixture, row: number[]): void {
  const { body, collider } = fixture;
  const isStatic = body.settings.kind === STATIC;
  if (collider.static !== isStatic) collider.static = isStatic;
  if (fixtureRow(fixture).every((value, i) => value === row[i])) return;
  const [, , , sensor, category, mask, x, y, z, friction, restitution, density, ...local] = row;
  collider.sensor = sensor === 1;
  collider.category = category | 0;
  collider.mask = mask | 0;
  collider.oneWay = x === 0 && y === 0 && z === 0 ? null : [x, y, z].slice(0, body.binding.dimension);
  Object.assign(fixture, { friction, restitution, density });
  if (fixture.local) fixture.local = { position: new Vec().load(local, 0), rotation: local.slice(3) };
  body.edit(true);
}

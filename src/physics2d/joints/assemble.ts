// Sorts jointed bodies into assemblies, each in an order that keeps its matrix thin.
import { DYNAMIC, type Rigid } from '../bodies/rigid.js';
import { Assembly } from './assembly.js';
import type { Joint } from './joint.js';
import { Skyline } from './skyline.js';

/** The most products of 3 by 3 blocks that factoring may take: for each body, and besides. A wide net takes more. */
const WORK_PER_BODY = 20;
const SPARE_WORK = 500;

function neighbours(rigid: Rigid): Rigid[] {
  return rigid.joints.map((joint) => joint.other(rigid)).filter((other): other is Rigid => other?.kind === DYNAMIC);
}

/** The bodies joined to `start`, last reached first. Going deep suits trees and rings, and going wide suits trusses. */
function walk(start: Rigid, isDeep: boolean): Rigid[] {
  const reached = new Set<Rigid>();
  const waiting = [start];
  for (let next = 0; next < waiting.length;) {
    const rigid = isDeep ? (waiting.pop() as Rigid) : waiting[next++];
    if (reached.has(rigid)) continue;
    reached.add(rigid);
    for (const other of neighbours(rigid)) waiting.push(other);
  }
  return [...reached].reverse();
}

/** The matrix for bodies in this order, or null if it would take too long to factor. */
function layOut(bodies: Rigid[]): Skyline | null {
  const places = new Map(bodies.map((rigid, i) => [rigid, i]));
  const firsts = bodies.map((rigid, i) =>
    neighbours(rigid).reduce((first, other) => Math.min(first, places.get(other) as number), i),
  );
  let workLeft = SPARE_WORK + WORK_PER_BODY * bodies.length;
  for (let i = 0; i < firsts.length; i++) {
    for (let j = firsts[i]; j < i; j++) workLeft -= 1 + j - Math.max(firsts[i], firsts[j]);
    if (workLeft < 0) return null;
  }
  return new Skyline(Int32Array.from(firsts.flatMap((first) => [3 * first, 3 * first, 3 * first])));
}

/** The result depends only on the joints, their order, and which bodies are dynamic. */
export function assemble(joints: Joint[]): Assembly[] {
  const assemblies = [];
  const placed = new Set<Joint>();
  for (const joint of joints) {
    const start = joint.b.rigid.kind === DYNAMIC ? joint.b.rigid : joint.a?.rigid;
    if (placed.has(joint) || start?.kind !== DYNAMIC) continue;
    let bodies = walk(start, true);
    let matrix = layOut(bodies);
    matrix ??= layOut((bodies = walk(bodies[0], false)));
    const members = [...new Set(bodies.flatMap((rigid) => rigid.joints))];
    for (const member of members) placed.add(member);
    assemblies.push(new Assembly(bodies, members, matrix));
  }
  return assemblies;
}

// Islands: the dynamic bodies that contacts and joints link. They are found when needed, and never stored.
import type { i32, Ref, Struct } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC, KINEMATIC } from '../constants.js';
import { activeConstraint } from './graph.js';
import type { BodySim, Joint, Sim } from './records.js';

export interface Island extends Struct {
  seed: Ref<BodySim>;
  bodies: List<BodySim>;
  /** Twice the number of its contacts and joints, about. */
  linkCount: i32;
  /** Whether a kinematic body or a motor keeps it going. */
  isDriven: boolean;
}

export const ANY_SIZE = 0x7fffffff;

/**
 * Fills `out` with the island of a body, and gives its members the simulation's present `visitMark`. It gives up and
 * returns false past `mostLinks`, or on meeting what an earlier search with this mark gave up on.
 */
export function findIsland(sim: Sim, seed: BodySim, mostLinks: i32, out: Island): boolean {
  out.bodies.length = 0;
  out.linkCount = 0;
  out.isDriven = false;
  out.seed = seed;
  visit(sim, seed, out);
  for (const body of out.bodies) {
    for (const piece of body.pieces) {
      for (let i = 0; i < piece.contacts.length; i++) {
        if (activeConstraint(piece.contacts.items[i]) === null) continue;
        if (!visit(sim, piece.neighbours.items[i].body, out)) return false;
      }
    }
    for (const joint of body.joints) {
      if (!visit(sim, otherBody(joint, body), out)) return false;
      if (isMotorRunning(joint)) out.isDriven = true;
    }
    if (out.linkCount > mostLinks) return false;
  }
  return true;
}

function visit(sim: Sim, body: BodySim, island: Island): boolean {
  island.linkCount++;
  if (body.kind === KINEMATIC && body.isAwake) island.isDriven = true;
  if (body.kind !== DYNAMIC) return true;
  if (body.visitMark === sim.visitMark) return body.seed === island.seed;
  body.visitMark = sim.visitMark;
  body.seed = island.seed;
  push(island.bodies, body);
  return true;
}

export function otherBody(joint: Joint, body: BodySim): BodySim {
  return joint.a === body ? joint.b : joint.a;
}

/** A joint is listed once, by one of its dynamic bodies. */
export function ownsJoint(body: BodySim, joint: Joint): boolean {
  return body.kind === DYNAMIC && (joint.b === body || joint.b.kind !== DYNAMIC);
}

function isMotorRunning(joint: Joint): boolean {
  for (let i = 0; i < joint.rowCount; i++) {
    const { motorSpeed, maxMotorForce } = joint.rows[i];
    if (motorSpeed !== 0 && maxMotorForce > 0) return true;
  }
  return false;
}

export function nextMark(mark: i32): i32 {
  return mark === 0x7fffffff ? 1 : mark + 1;
}

// How many substeps each island takes.
//
// One pass in each substep makes a constraint as stiff as the lighter of its bodies over the square of the substep
// (Macklin et al., "Small steps in physics simulation"). So an island in which a light body bears a great load, or is
// about to take a heavy blow, doubles its substeps until the give is small. The rule depends on state alone.
import { dot, meanInertia, type Vector } from '#dimension/algebra.js';
import { type i32, local, max, min } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { findIsland, type Island, nextMark, otherBody, ownsJoint } from './islands.js';
import { isLinear } from './joint-rows.js';
import { length } from './motion.js';
import type { BodySim, ContactConstraint, Joint, Sim } from './records.js';
import { LOADED_STIFFNESS, SLOP, STIFFNESS } from './tolerances.js';

export const TOP_LEVEL = 8;
/** How far a constraint may give, in units: a contact between flat faces, which may be in a column, and any other. */
const STACK_GIVE = 0.003;
const CONTACT_GIVE = 0.03;
/** The same for a joint, for one between very different masses, and in radians. */
const JOINT_GIVE = 0.1;
const OUTWEIGHED_JOINT_GIVE = 0.005;
const ANGULAR_GIVE = 0.05;
/** How far a body whose spin changes as it turns may turn in a substep, in radians. */
const LOPSIDED_TURN = 0.2;
/** Masses that differ by more than this get their substeps before any load shows. */
const GREAT_RATIO = 6;
/** A load among like masses counts once it has lasted for about this many seconds. */
const STRAIN_TIME = 0.2;
/** With more bodies and contacts awake than this, islands that are not strained drop to level 0. */
const CROWD = 1500;
/** Their joints may then give this many times as far. */
const CROWD_GIVE = 8;
/** More bodies than this that joints tie together are a net. */
const NET = 100;
/** An island's work is its constraints, times two for each level. At this much, twice the give is accepted. */
const CHEAP_WORK = 1200;
/** No island goes past this work, unless it has joints between very different masses, which would visibly part. */
const MOST_WORK = 4000;
const MOST_JOINTED_WORK = 64_000;
/** A level is given up only with this much room, since each change sets a stack swinging a little. */
const HYSTERESIS = 0.3;

/**
 * Sets the `level` of each awake body, and returns the set of levels in use as bits. Strains are those at level 1, which
 * `sim` must be set for.
 */
export function assignLevels(sim: Sim): i32 {
  const strained = local<List<BodySim>>();
  const crowd = sim.awake.length + sim.active.length;
  const share = min(sim.duration / STRAIN_TIME, 1);
  sim.visitMark = nextMark(sim.visitMark);
  sim.leastLevel = crowd > (sim.leastLevel === 0 ? 0.75 * CROWD : CROWD) && !hasNet(sim) ? 0 : 1;
  strained.length = 0;
  for (const body of sim.awake) {
    body.level = sim.leastLevel;
    if (body.kind !== DYNAMIC) continue;
    if (body.joints.length > 0 && body.burden === 0) findBurden(sim, body);
    for (const joint of body.joints) if (ownsJoint(body, joint)) weighJoint(sim, joint, body);
    if (body.isLopsided) weighSpin(sim, body);
    // A blow is over before it can raise this far.
    body.strain += (min(body.peakStrain, 3 * body.strain + 1) - body.strain) * share;
    if (body.strain < 0.01) body.strain = 0;
    const least = body.lastLevel > sim.leastLevel ? HYSTERESIS : 1;
    if (isOutweighed(body) || max(body.strain, body.comingStrain) > least) push(strained, body);
    else body.lastLevel = body.level;
  }
  let levels = 1 << sim.leastLevel;
  sim.visitMark = nextMark(sim.visitMark);
  for (const body of strained) {
    if (body.visitMark !== sim.visitMark && isOutweighed(body))
      levels |= 1 << assignLevel(sim, body, MOST_JOINTED_WORK);
  }
  for (const body of strained) {
    if (body.visitMark !== sim.visitMark) levels |= 1 << assignLevel(sim, body, MOST_WORK);
    body.lastLevel = body.level;
  }
  return levels;
}

/** A rod that whirls about a slanted axis leaves the line that its contacts follow by the square of its turn. */
function weighSpin(sim: Sim, body: BodySim): void {
  const turn = (body.pathBend * sim.nominalSubstep) / LOPSIDED_TURN;
  body.comingStrain = max(body.comingStrain, turn * turn);
}

/** A net is too large to rise by its strain, and at level 0 it would hang with its joints agape. */
function hasNet(sim: Sim): boolean {
  for (const body of sim.awake) {
    if (body.joints.length === 0 || body.kind !== DYNAMIC) continue;
    if (body.burden === 0) findBurden(sim, body);
    if (body.isInNet) return true;
  }
  return false;
}

function findBurden(sim: Sim, seed: BodySim): void {
  const group = local<List<BodySim>>();
  let burden: number = 0;
  group.length = 0;
  push(group, seed);
  seed.visitMark = sim.visitMark;
  for (const body of group) {
    burden = max(burden, 1 / body.inverseMass);
    for (const joint of body.joints) {
      const other = otherBody(joint, body);
      if (other.kind !== DYNAMIC || other.visitMark === sim.visitMark) continue;
      other.visitMark = sim.visitMark;
      push(group, other);
    }
  }
  for (const body of group) {
    body.burden = burden;
    body.isInNet = group.length > NET;
  }
}

function isOutweighed(body: BodySim): boolean {
  return body.joints.length > 0 && body.burden * body.inverseMass > GREAT_RATIO;
}

export function weighContact(constraint: ContactConstraint, compliance: number): void {
  const { a, b, contact, manifold, unit } = constraint;
  let force: number = 0;
  for (let i = 0; i < manifold.count; i++) force += constraint.forces[i];
  const isFlat = manifold.count > 1 && contact.a.radius + contact.b.radius < 0.25 * contact.b.thickness;
  const strain = (force * (a.inverseMass + b.inverseMass) * compliance) / ((isFlat ? STACK_GIVE : CONTACT_GIVE) * unit);
  b.peakStrain = max(b.peakStrain, strain);
  if (max(a.inverseMass, b.inverseMass) < GREAT_RATIO * min(a.inverseMass, b.inverseMass)) return;
  const heavy = a.inverseMass < b.inverseMass ? a : b;
  const light = heavy === a ? b : a;
  // If something holds the light body, the heavy one sinks into it until the spring has all of its energy.
  const speed = min(constraint.approach, Math.abs(dot(heavy.velocity.linear, manifold.normal)));
  const depth = 0.25 * light.thickness + 4 * SLOP * unit;
  const blow = (speed * speed * (light.inverseMass / heavy.inverseMass) * compliance) / (depth * depth);
  // The heavy body carries the strain, so that what it knocks away does not keep its level.
  heavy.strain = max(heavy.strain, min(max(blow, constraint.wasHit ? 0 : strain), 1e5));
}

/** At most how much an anchor speeds up under an impulse of 1. */
function anchorResponse(body: BodySim, anchor: Vector): number {
  return body.inverseMass + meanInertia(body.localInverseInertia) * dot(anchor, anchor);
}

function weighJoint(sim: Sim, joint: Joint, body: BodySim): void {
  const { a, b } = joint;
  const unit = a.kind !== DYNAMIC ? b.unit : b.kind !== DYNAMIC ? a.unit : max(a.unit, b.unit);
  const perForce = ((anchorResponse(a, joint.anchorA) + anchorResponse(b, joint.anchorB)) * sim.compliance) / unit;
  const perTorque = (meanInertia(a.localInverseInertia) + meanInertia(b.localInverseInertia)) * sim.compliance;
  let force = joint.hertz > 0 ? 0 : length(joint.pinForce);
  let torque: number = 0;
  for (let i = 0; i < joint.rowCount; i++) {
    const { limitForce } = joint.rows[i];
    if (isLinear(joint.rows[i])) force = max(force, Math.abs(limitForce));
    else torque = max(torque, Math.abs(limitForce));
  }
  const strain = max((force * perForce) / JOINT_GIVE, (torque * perTorque) / ANGULAR_GIVE);
  body.peakStrain = max(body.peakStrain, sim.leastLevel === 0 ? strain / CROWD_GIVE : strain);
  if (!isOutweighed(a) && !isOutweighed(b)) return;
  // At the bottom of a swing from level, a rope bears three times the weight.
  body.comingStrain = max(body.comingStrain, (3 * sim.gravitySize * body.burden * perForce) / OUTWEIGHED_JOINT_GIVE);
  // Without gravity, or in a whirl, only the load itself tells.
  body.strain = max(body.strain, min(strain, 1e5));
}

function assignLevel(sim: Sim, seed: BodySim, mostWork: i32): i32 {
  const island = local<Island>();
  let strain: number = 0;
  let lastLevel = 0;
  let level = sim.leastLevel;
  if (!findIsland(sim, seed, mostWork >> level, island)) return level;
  for (const body of island.bodies) {
    strain = max(strain, max(body.strain, body.comingStrain));
    if (body.lastLevel > lastLevel) lastLevel = body.lastLevel;
  }
  for (let work = 0.5 * (island.linkCount << level); level < TOP_LEVEL && 2 * work <= mostWork; work *= 2) {
    const allowed = 1 + (work * MOST_WORK) / (CHEAP_WORK * mostWork);
    if (strain <= (level < lastLevel ? HYSTERESIS : 1) * allowed) break;
    // A crowd is allowed the give of level 0, so its first rise is to the level that the strain is for.
    if (level > 0) strain *= level === 1 ? (0.25 * STIFFNESS) / LOADED_STIFFNESS : 0.25;
    level++;
  }
  for (const body of island.bodies) body.level = level;
  return level;
}

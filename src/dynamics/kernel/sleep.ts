// Which bodies are awake. One that sleeps, like one that is static, costs nothing in a step.
import { local, max, min, reset, truncate } from '../../wide/kernel/dialect.js';
import { push, reserve } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { activeConstraint, otherPiece } from './graph.js';
import { ANY_SIZE, findIsland, type Island, nextMark, otherBody } from './islands.js';
import { reachSquared } from './motion.js';
import { updateAabbs } from './pairs.js';
import { markStale, startBody } from './paths.js';
import { notePrevious } from './poses.js';
import type { BodySim, Sim } from './records.js';
import { IMPACT_SPEED, IMPACT_TIME, REST_SPEED, SLEEP_TIME } from './tolerances.js';

/** Islands are looked at this often, in seconds. */
const SLEEP_INTERVAL = 0.1;

export function listAwake(sim: Sim, body: BodySim): void {
  const { awake } = sim;
  if (body.awakeIndex < 0) {
    if (awake.length > 0 && awake.items[awake.length - 1].serial > body.serial) sim.isAwakeTidy = false;
    push(awake, body);
    body.awakeIndex = awake.length - 1;
  }
  body.isAwake = true;
}

export function unlistAwake(sim: Sim, body: BodySim): void {
  const { awake } = sim;
  if (body.awakeIndex < 0) return;
  awake.length--;
  const last = awake.items[awake.length];
  awake.items[body.awakeIndex] = last;
  last.awakeIndex = body.awakeIndex;
  body.awakeIndex = -1;
  sim.isAwakeTidy = false;
}

/** Wakes a body, and all of its island if it is dynamic. */
export function wakeBody(sim: Sim, body: BodySim): void {
  if (body === sim.ground) return;
  body.restTime = 0;
  if (body.isAwake) return;
  if (body.kind !== DYNAMIC) {
    listAwake(sim, body);
    return;
  }
  const island = local<Island>();
  sim.visitMark = nextMark(sim.visitMark);
  findIsland(sim, body, ANY_SIZE, island);
  reserve(sim.awake, island.bodies.length);
  for (const member of island.bodies) {
    if (member.isAwake) continue;
    member.restTime = 0;
    listAwake(sim, member);
    if (!sim.hasPairs) continue;
    startBody(sim, member);
    markStale(sim, member);
  }
}

/** Wakes the dynamic bodies that touch a body or are joined to it. */
export function wakeAround(sim: Sim, body: BodySim): void {
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      if (activeConstraint(contact) !== null) wakeIfDynamic(sim, otherPiece(contact, piece).body);
    }
  }
  wakeJoined(sim, body);
}

export function wakeJoined(sim: Sim, body: BodySim): void {
  for (const joint of body.joints) wakeIfDynamic(sim, otherBody(joint, body));
}

export function wakeIfDynamic(sim: Sim, body: BodySim): void {
  if (body.kind === DYNAMIC && !body.isAwake) wakeBody(sim, body);
}

/** Drops the bodies that have fallen asleep from the list, and puts the rest in the order added. */
export function tidyAwake(sim: Sim): void {
  const { items } = sim.awake;
  let count = 0;
  if (sim.isAwakeTidy) return;
  for (const body of sim.awake) {
    body.awakeIndex = -1;
    items[count] = body;
    if (body.isAwake) count++;
  }
  sim.awake.length = count;
  // Shell's sort.
  let first = 1;
  while (9 * first < count) first = 3 * first + 1;
  for (let gap = first; gap > 0; gap = truncate(gap / 3)) {
    for (let i = gap; i < count; i++) {
      const body = items[i];
      let place = i;
      for (; place >= gap && items[place - gap].serial > body.serial; place -= gap) items[place] = items[place - gap];
      items[place] = body;
    }
  }
  for (let i = 0; i < count; i++) items[i].awakeIndex = i;
  sim.isAwakeTidy = true;
}

/** The length that scales a body's least speeds. A large body in a world of metres must not doze off while it drifts. */
function speedUnit(sim: Sim, unit: number): number {
  return sim.unitsPerMeter > 0 ? unit : min(unit, max(1, 0.1 * sim.gravitySize));
}

/** A slower approach does not bounce, so that bodies can come to rest. */
export function impactSpeedOf(sim: Sim, unit: number): number {
  return max(IMPACT_SPEED * speedUnit(sim, unit), IMPACT_TIME * sim.gravitySize);
}

/** Ends a step of this many seconds: puts to sleep the islands that have rested, and what is not dynamic and still. */
export function updateSleep(sim: Sim, seconds: number): void {
  for (const body of sim.awake) {
    reset(body.load);
    const pace = reachSquared(body.velocity, body.lever + body.thickness);
    const restSpeed = REST_SPEED * speedUnit(sim, body.unit);
    if (body.kind === DYNAMIC)
      body.restTime = sim.maySleep && pace < restSpeed * restSpeed ? body.restTime + seconds : 0;
    else if (reachSquared(body.velocity, 1) === 0) putToSleep(sim, body);
  }
  sim.sleepClock += seconds;
  if (sim.sleepClock < SLEEP_INTERVAL) return;
  sim.sleepClock = 0;
  sim.visitMark = nextMark(sim.visitMark);
  for (const body of sim.awake) {
    if (body.restTime >= SLEEP_TIME && body.isAwake && body.visitMark !== sim.visitMark) sleepIfAllRest(sim, body);
  }
}

function sleepIfAllRest(sim: Sim, seed: BodySim): void {
  const island = local<Island>();
  findIsland(sim, seed, ANY_SIZE, island);
  if (island.isDriven) return;
  for (const body of island.bodies) if (body.restTime < SLEEP_TIME) return;
  for (const body of island.bodies) putToSleep(sim, body);
}

function putToSleep(sim: Sim, body: BodySim): void {
  body.isAwake = false;
  sim.isAwakeTidy = false;
  body.restTime = 0;
  reset(body.velocity);
  notePrevious(body);
  standStill(sim, body);
}

/** Gives a body the path and the AABBs of one that does not move. */
export function standStill(sim: Sim, body: BodySim): void {
  reset(body.path);
  body.pathSpin = 0;
  body.pathBend = 0;
  reset(body.before);
  updateAabbs(sim, body);
}

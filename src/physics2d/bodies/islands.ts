// An island is the dynamic bodies that contacts and joints link. It sleeps and wakes as one.
import { NO_ROW } from '../contact/rows.js';
import { List } from '../list.js';
import type { Settings } from '../settings.js';
import { DYNAMIC, type Rigid, STATIC } from './rigid.js';

/** An island sleeps once all of it has rested for this many seconds. */
const REST_TIME = 0.5;
/** Seconds between looks for such islands. */
export const SLEEP_INTERVAL = 0.1;

const island = /* @__PURE__ */ new List<Rigid>();
/** Counts walks. It only tells one from another, and so has no effect on any result. */
const walks = /* @__PURE__ */ new Float64Array(1);

function reach(rigid: Rigid): void {
  if (rigid.visit === walks[0]) return;
  rigid.visit = walks[0];
  island.push(rigid);
}

/** Lists the island of `start` among the bodies that are awake, or asleep. False if a kinematic body moves it. */
function collect(start: Rigid, isAwake: boolean): boolean {
  let isLeftAlone = true;
  island.length = 0;
  reach(start);
  for (let i = 0; i < island.length; i++) {
    const rigid = island.items[i];
    const { pairs, joints } = rigid;
    for (let j = 0; j < pairs.length + joints.length; j++) {
      if (j < pairs.length && pairs[j].firstRow === NO_ROW) continue;
      const other = j < pairs.length ? pairs[j].other(rigid) : joints[j - pairs.length].other(rigid);
      if (other === null || other.isAwake !== isAwake) continue;
      if (other.kind === DYNAMIC) reach(other);
      else isLeftAlone = false;
    }
  }
  return isLeftAlone;
}

/** Wakes a body, and the islands that sleep against it. */
export function wakeAround(rigid: Rigid): void {
  walks[0]++;
  collect(rigid, false);
  for (let i = 0; i < island.length; i++) {
    const member = island.items[i];
    member.isAwake = member.kind !== STATIC;
    member.restTime = 0;
  }
}

export function wake(rigid: Rigid): void {
  if (rigid.isAwake) rigid.restTime = 0;
  else if (rigid.kind !== STATIC) wakeAround(rigid);
}

/** Adds a step to the time for which a body has rested, or starts that again. */
export function timeRest(rigid: Rigid, settings: Settings): void {
  const { outerRadius } = rigid.collider.geometry;
  const speed = Math.abs(rigid.velocityX) + Math.abs(rigid.velocityY) + outerRadius * Math.abs(rigid.spin);
  // Being pushed out of an overlap is a motion that no velocity shows.
  const drift = Math.abs(rigid.x - rigid.baseX) + Math.abs(rigid.y - rigid.baseY) - settings.drift;
  const isResting = speed < settings.restSpeed && drift < settings.restSpeed * settings.duration;
  rigid.restTime = isResting ? rigid.restTime + settings.duration : 0;
}

export function stop(rigid: Rigid): void {
  rigid.isAwake = false;
  rigid.velocityX = rigid.velocityY = rigid.spin = 0;
  rigid.accelerationX = rigid.accelerationY = rigid.travelX = rigid.travelY = rigid.swing = 0;
}

/** Puts to sleep the islands that have rested long enough. */
export function sleepIslands(awake: List<Rigid>): void {
  walks[0]++;
  for (let i = 0; i < awake.length; i++) {
    const rigid = awake.items[i];
    if (rigid.kind !== DYNAMIC || rigid.restTime < REST_TIME || rigid.visit === walks[0]) continue;
    let isTired = collect(rigid, true);
    for (let j = 0; j < island.length; j++) isTired &&= island.items[j].restTime >= REST_TIME;
    for (let j = 0; isTired && j < island.length; j++) stop(island.items[j]);
  }
}

// The loop in which a step spends most of its time.
import { MOTION } from '../motion.js';
import type { Settings } from '../settings.js';
import type { Batch } from './batch.js';
import { ROW } from './rows.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, MOVE_X, MOVE_Y, TURN, INVERSE_INERTIA } = MOTION;
const { NORMAL_X, NORMAL_Y, ARM_A1, ARM_A2, ARM_B1, ARM_B2, SLIDE_ARM_A, SLIDE_ARM_B, GAP1, GAP2 } = ROW;
const { MASS11, MASS12, MASS22, RESPONSE11, RESPONSE12, RESPONSE22, SOFTNESS, SLIDE_MASS, FRICTION } = ROW;
const { IMPULSE1, IMPULSE2, SLIDE_IMPULSE, TOTAL, SLIDE_TOTAL } = ROW;

/** Corrects the impulses of each row once: both points together, so that a crate cannot rock, and then friction. */
export function solveRows(batch: Batch, rows: Float64Array, motion: Float64Array, settings: Settings): void {
  const { entries, length } = batch;
  // A gap may close within the substep, and an overlap opens at the spring's rate. These blend the two with no branch.
  const meanRate = 0.5 * (1 / settings.substep + settings.springRate);
  const halfRange = 0.5 * (1 / settings.substep - settings.springRate);
  for (let i = 0; i < length; i += 4) {
    const row = entries[i];
    const a = entries[i | 1];
    const b = entries[i | 2];
    const normalX = rows[row | NORMAL_X];
    const normalY = rows[row | NORMAL_Y];
    const armA1 = rows[row | ARM_A1];
    const armA2 = rows[row | ARM_A2];
    const armB1 = rows[row | ARM_B1];
    const armB2 = rows[row | ARM_B2];

    const moved =
      normalX * (motion[b | MOVE_X] - motion[a | MOVE_X]) + normalY * (motion[b | MOVE_Y] - motion[a | MOVE_Y]);
    const turnA = motion[a | TURN];
    const turnB = motion[b | TURN];
    const gap1 = rows[row | GAP1] + moved + (armB1 * turnB - armA1 * turnA);
    const gap2 = rows[row | GAP2] + moved + (armB2 * turnB - armA2 * turnA);
    const old1 = rows[row | IMPULSE1];
    const old2 = rows[row | IMPULSE2];
    const softness = rows[row | SOFTNESS];
    const allowed1 = meanRate * gap1 + halfRange * Math.abs(gap1) + softness * old1;
    const allowed2 = meanRate * gap2 + halfRange * Math.abs(gap2) + softness * old2;

    const velocityX = motion[b | VELOCITY_X] - motion[a | VELOCITY_X];
    const velocityY = motion[b | VELOCITY_Y] - motion[a | VELOCITY_Y];
    const parting = normalX * velocityX + normalY * velocityY;
    let spinA = motion[a | SPIN];
    let spinB = motion[b | SPIN];
    const spare1 = allowed1 + parting + (armB1 * spinB - armA1 * spinA);
    const spare2 = allowed2 + parting + (armB2 * spinB - armA2 * spinA);
    const oldSlide = rows[row | SLIDE_IMPULSE];
    if (old1 + old2 === 0 && oldSlide === 0 && spare1 >= 0 && spare2 >= 0) continue;

    const coupling = rows[row | MASS12];
    let impulse1 = old1 - (rows[row | MASS11] * spare1 + coupling * spare2);
    let impulse2 = old2 - (rows[row | MASS22] * spare2 + coupling * spare1);
    if (impulse1 < 0 || impulse2 < 0) {
      // One point would pull. So the first pushes alone, or else the second does, or neither.
      const first = rows[row | RESPONSE11];
      const shared = rows[row | RESPONSE12];
      const second = rows[row | RESPONSE22];
      const free2 = spare2 - shared * old1 - second * old2;
      impulse1 = (first * old1 + shared * old2 - spare1) / first;
      impulse2 = 0;
      if (impulse1 <= 0 || shared * impulse1 + free2 < 0) {
        impulse1 = 0;
        if (free2 < 0) impulse2 = -free2 / second;
      }
    }
    rows[row | IMPULSE1] = impulse1;
    rows[row | IMPULSE2] = impulse2;
    const change1 = impulse1 - old1;
    const change2 = impulse2 - old2;
    const inertiaA = motion[a | INVERSE_INERTIA];
    const inertiaB = motion[b | INVERSE_INERTIA];
    spinA -= inertiaA * (armA1 * change1 + armA2 * change2);
    spinB += inertiaB * (armB1 * change1 + armB2 * change2);

    const slideArmA = rows[row | SLIDE_ARM_A];
    const slideArmB = rows[row | SLIDE_ARM_B];
    const sliding = normalX * velocityY - normalY * velocityX + (slideArmB * spinB - slideArmA * spinA);
    const load = impulse1 + impulse2;
    const grip = rows[row | FRICTION] * load;
    let slide = oldSlide - rows[row | SLIDE_MASS] * sliding;
    if (Math.abs(slide) > grip) slide = slide > 0 ? grip : -grip;
    rows[row | SLIDE_IMPULSE] = slide;
    rows[row | TOTAL] += load;
    rows[row | SLIDE_TOTAL] += slide;

    const slideChange = slide - oldSlide;
    const change = change1 + change2;
    const pushX = change * normalX - slideChange * normalY;
    const pushY = change * normalY + slideChange * normalX;
    const massA = motion[a | INVERSE_MASS];
    const massB = motion[b | INVERSE_MASS];
    motion[a | VELOCITY_X] -= massA * pushX;
    motion[a | VELOCITY_Y] -= massA * pushY;
    motion[a | SPIN] = spinA - inertiaA * slideArmA * slideChange;
    motion[b | VELOCITY_X] += massB * pushX;
    motion[b | VELOCITY_Y] += massB * pushY;
    motion[b | SPIN] = spinB + inertiaB * slideArmB * slideChange;
  }
}

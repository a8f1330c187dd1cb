import type { Manifold } from '../../2d/convex/manifold.js';
import { DYNAMIC } from '../bodies/rigid.js';
import { LEAK, type Settings } from '../settings.js';
import { isBare, SKIN } from './graze.js';
import type { Pair } from './pair.js';
import { LIVELY, NEVER, NO_ROW, ROW, type Rows } from './rows.js';

const { NORMAL_X, NORMAL_Y, ARM_A1, ARM_A2, ARM_B1, ARM_B2, SLIDE_ARM_A, SLIDE_ARM_B, SLIDE_MASS, FRICTION } = ROW;
const { MASS11, MASS12, MASS22, RESPONSE11, RESPONSE12, RESPONSE22, SOFTNESS, RESTITUTION } = ROW;
const { IMPULSE1, SLIDE_IMPULSE, TRUE_GAP1, TRUE_GAP2, IMPACT1, IMPACT2, ID1, ID2, NEXT } = ROW;

/** An impact is rigid, or a fast body would sink. This trace of softness keeps two like points solvable. */
const IMPACT_LEAK = 1e-7;
/** An old row's impulses still serve if its normal makes at least this cosine with the new one. */
const SAME_NORMAL = 0.9;
const SPRING_LEAK = LEAK;

/** Turns patches into rows. */
export class RowWriter {
  constructor(
    private readonly settings: Settings,
    private readonly rows: Rows,
  ) {}

  /** Adds a row to a pair, with the impulses of the same points in the rows from `old` on. */
  write(pair: Pair, patch: Manifold, old: number): void {
    const { a, b } = pair;
    const row = (pair.firstRow = this.rows.take(pair.firstRow));
    const { values } = this.rows;
    const { x: normalX, y: normalY, points, count } = patch;
    const { shiftX, shiftY } = patch.b;
    const { impactSpeed, slop, duration } = this.settings;
    const skin = isBare(patch) ? SKIN * slop : 0;
    for (let at = row; at < (row | NEXT); at++) values[at] = 0;
    values[row | NORMAL_X] = normalX;
    values[row | NORMAL_Y] = normalY;
    values[row | TRUE_GAP2] = NEVER;
    values[row | ID2] = -1;
    values[row | FRICTION] = Math.sqrt(a.friction * b.friction);
    values[row | RESTITUTION] = a.restitution > b.restitution ? a.restitution : b.restitution;

    const approach = normalX * (a.velocityX - b.velocityX) + normalY * (a.velocityY - b.velocityY);
    const pull = normalX * (a.accelerationX - b.accelerationX) + normalY * (a.accelerationY - b.accelerationY);
    const drift = normalX * (b.x - b.baseX - (a.x - a.baseX)) + normalY * (b.y - b.baseY - (a.y - a.baseY));
    const turnA = a.collider.pose.angle - a.baseAngle;
    const turnB = b.collider.pose.angle - b.baseAngle;
    for (let i = 0; i < count; i++) {
      const { x, y, depth, id } = points[i];
      const armA = (values[(row | ARM_A1) + i] = (x - a.x) * normalY - (y - a.y) * normalX);
      const armB = (values[(row | ARM_B1) + i] = (x - shiftX - b.x) * normalY - (y - shiftY - b.y) * normalX);
      const gap = -depth - skin - (shiftX * normalX + shiftY * normalY);
      values[(row | TRUE_GAP1) + i] = gap - (drift + armB * turnB - armA * turnA);
      values[(row | ID1) + i] = id;
      const speed = approach + armA * a.spin - armB * b.spin;
      if (speed <= impactSpeed) continue;
      if (values[row | RESTITUTION] > LIVELY && speed * duration < 2 * Math.min(a.thickness, b.thickness)) {
        a.isStruck = b.isStruck = true;
      }
      // It gains speed over what is left of the gap, and a bounce that ignored that would lose height.
      values[(row | IMPACT1) + i] = Math.sqrt(Math.max(speed * speed + 2 * pull * gap, 0));
    }

    const { x, y } = points[count - 1].depth > points[0].depth ? points[1] : points[0];
    const slideA = (values[row | SLIDE_ARM_A] = (x - a.x) * normalX + (y - a.y) * normalY);
    const slideB = (values[row | SLIDE_ARM_B] = (x - shiftX - b.x) * normalX + (y - shiftY - b.y) * normalY);
    const turning = a.inverseInertia * slideA * slideA + b.inverseInertia * slideB * slideB;
    values[row | SLIDE_MASS] = 1 / (a.inverseMass + b.inverseMass + turning);
    this.weigh(pair, row, count);
    for (let from = old; from !== NO_ROW; from = this.rows.next(from)) this.inherit(row, count, from);
  }

  private weigh({ a, b }: Pair, row: number, count: number): void {
    const { values } = this.rows;
    const linear = a.inverseMass + b.inverseMass;
    const { inverseInertia: inertiaA } = a;
    const { inverseInertia: inertiaB } = b;
    const a1 = values[row | ARM_A1];
    const a2 = values[row | ARM_A2];
    const b1 = values[row | ARM_B1];
    const b2 = values[row | ARM_B2];
    const isImpact = values[row | IMPACT1] + values[row | IMPACT2] > 0;
    const own1 = linear + inertiaA * a1 * a1 + inertiaB * b1 * b1;
    const own2 = count === 2 ? linear + inertiaA * a2 * a2 + inertiaB * b2 * b2 : own1;
    // The ground's spring is made for all that is joined to the body.
    const ease = b.assembly !== null && a.kind !== DYNAMIC ? 1 / b.assembly.mass : 0.5 * (own1 + own2);
    const softness = (values[row | SOFTNESS] = ease * (isImpact ? IMPACT_LEAK : SPRING_LEAK));
    const first = (values[row | RESPONSE11] = own1 + softness);
    const second = (values[row | RESPONSE22] = own2 + softness);
    if (count === 1) {
      values[row | MASS11] = 1 / first;
      return;
    }
    const shared = (values[row | RESPONSE12] = linear + inertiaA * a1 * a2 + inertiaB * b1 * b2);
    const scale = 1 / (first * second - shared * shared);
    values[row | MASS11] = scale * second;
    values[row | MASS12] = -scale * shared;
    values[row | MASS22] = scale * first;
  }

  /** Moves impulses over from points with the same id, or failing that at about the same place. */
  private inherit(row: number, count: number, from: number): void {
    const { values } = this.rows;
    const cosine = values[row | NORMAL_X] * values[from | NORMAL_X] + values[row | NORMAL_Y] * values[from | NORMAL_Y];
    if (cosine < SAME_NORMAL) return;
    for (let j = 0; j < 2; j++) {
      const id = values[(from | ID1) + j];
      if (id < 0) break;
      let heir = id === values[row | ID1] ? 0 : id === values[row | ID2] ? 1 : -1;
      if (heir < 0) {
        const arm = values[(from | ARM_B1) + j];
        heir = +(count === 2 && Math.abs(values[row | ARM_B2] - arm) < Math.abs(values[row | ARM_B1] - arm));
        if (Math.abs(values[(row | ARM_B1) + heir] - arm) > this.settings.margin) continue;
      }
      values[(row | IMPULSE1) + heir] += values[(from | IMPULSE1) + j];
      values[row | SLIDE_IMPULSE] += values[from | SLIDE_IMPULSE];
      values[(from | IMPULSE1) + j] = values[from | SLIDE_IMPULSE] = 0;
    }
  }
}

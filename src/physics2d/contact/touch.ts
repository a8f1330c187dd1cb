// Which pairs touch once a step is over, and what the user is told of them.
import { intersects } from '../../2d/queries/relate.js';
import { Sweep } from '../../2d/composite/sweep.js';
import type { Rigid } from '../bodies/rigid.js';
import type { Settings } from '../settings.js';
import type { Contact, Events } from './events.js';
import type { Pair } from './pair.js';
import { NO_ROW, ROW, type Rows } from './rows.js';

const { NORMAL_X, NORMAL_Y, ARM_A1, ARM_B1, SLIDE_ARM_A, TRUE_GAP1, TOTAL, SLIDE_TOTAL, IMPACT1, IMPACT2, ID1 } = ROW;

/** Bodies that do not press on each other begin to touch within this share of the slop, and cease beyond all of it. */
const BEGIN = 0.1;

export class Touch {
  /** What `measure` found for each point. */
  private readonly gaps = new Float64Array(2);
  private readonly sweep = new Sweep();

  constructor(
    private readonly settings: Settings,
    private readonly rows: Rows,
    private readonly events: Events,
  ) {}

  update(pair: Pair): void {
    const { events, rows } = this;
    let isTouching = pair.isSensor && this.senses(pair);
    for (let row = pair.firstRow; row !== NO_ROW && !isTouching; row = rows.next(row)) {
      isTouching = this.touches(pair, row);
    }
    const wasTouching = pair.isTouching;
    pair.isTouching = isTouching;
    if (wasTouching && !isTouching) events.end(pair);
    if (isTouching && !wasTouching && events.wants('begin')) {
      const [hardest = null] = this.describe(pair).sort((m, n) => n.impulse - m.impulse);
      events.add('begin', pair, hardest);
    }
    if (!isTouching || !events.wants('impact')) return;
    for (let row = pair.firstRow; row !== NO_ROW; row = rows.next(row)) {
      if (this.isImpact(row)) events.add('impact', pair, this.describeRow(pair, row));
    }
  }

  describe(pair: Pair): Contact[] {
    const found = [];
    for (let row = pair.firstRow; row !== NO_ROW && pair.isTouching; row = this.rows.next(row)) {
      if (this.touches(pair, row)) found.push(this.describeRow(pair, row));
    }
    return found;
  }

  private isImpact(row: number): boolean {
    const { values } = this.rows;
    return values[row | TOTAL] > 0 && values[row | IMPACT1] + values[row | IMPACT2] > 0;
  }

  private touches(pair: Pair, row: number): boolean {
    if (this.rows.values[row | TOTAL] > 0) return true;
    this.measure(pair, row);
    const near = (pair.isTouching ? 1 : BEGIN) * this.settings.slop;
    return this.gaps[0] <= near || this.gaps[1] <= near;
  }

  private measure({ a, b }: Pair, row: number): void {
    const { values } = this.rows;
    const moved =
      values[row | NORMAL_X] * (b.x - b.baseX - (a.x - a.baseX)) +
      values[row | NORMAL_Y] * (b.y - b.baseY - (a.y - a.baseY));
    for (let i = 0; i < 2; i++) {
      const turnedA = values[(row | ARM_A1) + i] * (a.collider.pose.angle - a.baseAngle);
      const turnedB = values[(row | ARM_B1) + i] * (b.collider.pose.angle - b.baseAngle);
      this.gaps[i] = values[(row | TRUE_GAP1) + i] + moved + turnedB - turnedA;
    }
  }

  private describeRow(pair: Pair, row: number): Contact {
    const { values } = this.rows;
    const { a, b } = pair;
    const [x, y, out] = [values[row | NORMAL_X], values[row | NORMAL_Y], values[row | SLIDE_ARM_A]];
    this.measure(pair, row);
    const nearest = Math.max(Math.min(...this.gaps), 0);
    const points = [0, 1]
      .filter((i) => this.gaps[i] <= nearest + this.settings.slop)
      .map((i) => {
        const arm = values[(row | ARM_A1) + i];
        const point = { x: a.x + (out * x + arm * y), y: a.y + (out * y - arm * x) };
        return { point, depth: 0 - this.gaps[i], id: values[(row | ID1) + i] };
      });
    return {
      a: a.body,
      b: b.body,
      normal: { x: x + 0, y: y + 0 },
      points,
      impulse: values[row | TOTAL],
      frictionImpulse: values[row | SLIDE_TOTAL] + 0,
      speed: this.isImpact(row) ? Math.max(values[row | IMPACT1], values[row | IMPACT2]) : 0,
    };
  }

  /** Whether they meet now, or one has passed right through the other in this step. */
  private senses({ a, b, isTouching }: Pair): boolean {
    if (intersects(a.collider, b.collider)) return true;
    if (isTouching || !(isFast(a) || isFast(b))) return false;
    const { sweptA, sweptB } = this.sweep.reset();
    sweptA.x = a.baseX - a.x;
    sweptA.y = a.baseY - a.y;
    sweptB.x = b.baseX - b.x;
    sweptB.y = b.baseY - b.y;
    sweptA.angle = sweptB.angle = 0;
    return this.sweep.cast(a.collider, b.collider);
  }
}

function isFast(rigid: Rigid): boolean {
  return Math.abs(rigid.x - rigid.baseX) + Math.abs(rigid.y - rigid.baseY) > rigid.thickness;
}

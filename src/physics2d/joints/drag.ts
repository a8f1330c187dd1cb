import { type Point, readPoint, Scratch, type Vector } from '../../2d/math/vector.js';
import { checkSize } from '../../core/checks.js';
import type { Body } from '../bodies/body.js';
import type { Settings } from '../settings.js';
import type { Tape } from '../tape.js';
import { readAnchor } from './joint.js';
import { SpringJoint, type SpringOptions } from './spring-joint.js';

export interface DragJointOptions extends SpringOptions {
  /** The world point at which the body is held. Default: its centre of mass. */
  anchor?: Point;
  /** Where that point is pulled to. Default: where it is. */
  target?: Point;
  /** Default: enough to give the body alone an acceleration of 500 metres per second squared. */
  maxForce?: number;
}

const TOP_ACCELERATION = 500;
/** In metres per second, however far off the target is. */
const TOP_SPEED = 30;

const vector = /* @__PURE__ */ new Scratch();

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export class DragJoint extends SpringJoint {
  /** @internal */ readonly code = 4;
  /** Negative for the default. */
  private strength = NaN;

  constructor(body: Body, options: DragJointOptions = {}) {
    super('DragJoint', null, body, options as object, () => [readAnchor('DragJoint', 'anchor', options.anchor, body)]);
    if (options.target !== undefined) this.target = options.target;
    this.maxForce = options.maxForce;
    this.hertz = options.hertz ?? 5;
    this.dampingRatio = options.dampingRatio ?? 0.7;
  }

  get target(): Vector {
    return this.anchorA;
  }

  set target(target: Point) {
    const { a } = this.link;
    const { x, y } = readPoint('DragJoint', 'target', target, vector);
    a.localX = this.changed(a.localX, x);
    a.localY = this.changed(a.localY, y);
  }

  /** Undefined for the default, which follows the body's mass. */
  get maxForce(): number | undefined {
    return this.strength < 0 ? undefined : this.strength;
  }

  set maxForce(force: number | undefined) {
    const strength = force === undefined ? -1 : force === Infinity ? force : checkSize('DragJoint', 'maxForce', force);
    this.strength = this.changed(this.strength, strength);
  }

  /** @internal */
  override transfer(tape: Tape): void {
    super.transfer(tape);
    this.strength = tape.number(this.strength);
  }

  /** @internal */
  protected aim({ unit, substep }: Settings): void {
    const { link } = this;
    const { along, across } = link;
    const most = substep * (this.strength < 0 ? TOP_ACCELERATION * unit * this.b.rigid.mass : this.strength);
    link.pin();
    const { rate } = link.softness;
    const pull = Math.min(rate, (TOP_SPEED * unit) / (Math.abs(along.error) + Math.abs(across.error)));
    const biasX = (along.bias = pull * along.error);
    const biasY = (across.bias = pull * across.error);
    // The limit is on the whole force, so one rule is turned the way that it will pull, and the other weakened to match.
    link.measure();
    const miss = Math.sqrt(along.miss * along.miss + across.miss * across.miss);
    if (miss > 0) {
      along.x = along.miss / miss;
      along.y = across.miss / miss;
      across.weight = Math.min(link.weight, most / miss);
    }
    link.orient();
    along.bias = biasX * along.x + biasY * along.y;
    across.bias = biasX * across.x + biasY * across.y;
    along.isRigid = across.isRigid = false;
    along.most = across.most = most;
    along.least = across.least = -most;
  }
}

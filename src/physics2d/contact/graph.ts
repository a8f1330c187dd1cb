import { obeysMasks } from '../../world/filter.js';
import { Neighbourhood } from '../bodies/neighbourhood.js';
import { DYNAMIC, type Rigid, STATIC } from '../bodies/rigid.js';
import { bucketOf } from './batch.js';
import type { Events } from './events.js';
import { Pair } from './pair.js';
import { NO_ROW, Rows } from './rows.js';

/** Whether two bodies collide, or one senses the other. */
export function mayMeet(a: Rigid, b: Rigid): boolean {
  if (a === b || !obeysMasks(a.collider, b.collider)) return false;
  if (a.isSensor || b.isSensor) return a.kind !== STATIC || b.kind !== STATIC;
  if (a.kind !== DYNAMIC && b.kind !== DYNAMIC) return false;
  const rigid = a.joints.length < b.joints.length ? a : b;
  for (let i = 0; i < rigid.joints.length; i++) {
    const joint = rigid.joints[i];
    if (!joint.collide && joint.other(rigid) === (rigid === a ? b : a)) return false;
  }
  return true;
}

function comesFirst(rigid: Rigid, other: Rigid): boolean {
  return (rigid.kind === DYNAMIC) === (other.kind === DYNAMIC) ? rigid.serial < other.serial : other.kind === DYNAMIC;
}

/** Which bodies are near which. */
export class Graph {
  readonly neighbourhood = new Neighbourhood();
  readonly rows = new Rows();
  private readonly spare: Pair[] = [];

  constructor(private readonly events: Events) {}

  /** Makes a body's pairs those that its box and its filters call for. Both lists are in the order added. */
  relink(rigid: Rigid): void {
    const { neighbourhood } = this;
    const { pairs } = rigid;
    rigid.writeBox(neighbourhood.box, 0);
    const { items: near, length: count } = neighbourhood.search(rigid.kind !== STATIC, true);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const other = near[i];
      if (!mayMeet(rigid, other)) continue;
      while (kept < pairs.length && pairs[kept].other(rigid).serial < other.serial) this.part(pairs[kept]);
      const isFirst = comesFirst(rigid, other);
      const isSensor = rigid.isSensor || other.isSensor;
      const old = kept < pairs.length && pairs[kept].other(rigid) === other ? pairs[kept] : null;
      kept++;
      if (old !== null && (old.a === rigid) === isFirst && old.isSensor === isSensor) continue;
      if (old !== null) this.part(old);
      this.join(isFirst ? rigid : other, isFirst ? other : rigid).isSensor = isSensor;
    }
    while (pairs.length > kept) this.part(pairs[pairs.length - 1]);
  }

  join(a: Rigid, b: Rigid): Pair {
    const pair = this.spare.pop() ?? new Pair();
    pair.a = a;
    pair.b = b;
    pair.firstRow = NO_ROW;
    pair.bucket = bucketOf(a.serial, b.serial);
    pair.isTouching = pair.isPassing = pair.isFresh = false;
    insert(pair, a);
    insert(pair, b);
    return pair;
  }

  /** Forgets every pair without a word, and catches up with the bodies' boxes. */
  reset(bodies: Rigid[]): void {
    for (const rigid of bodies) {
      for (let pair = rigid.pairs.pop(); pair; pair = rigid.pairs.pop()) if (pair.b === rigid) this.spare.push(pair);
      this.neighbourhood.update(rigid);
    }
    this.rows.clear();
  }

  part(pair: Pair): void {
    if (pair.isTouching) this.events.end(pair);
    // The piece that has gone may have covered a neighbour's side.
    if (pair.a.kind !== DYNAMIC && pair.firstRow !== NO_ROW) pair.b.needsGround = true;
    this.rows.release(pair.firstRow);
    extract(pair, pair.a.pairs);
    extract(pair, pair.b.pairs);
    this.spare.push(pair);
  }
}

function insert(pair: Pair, rigid: Rigid): void {
  const { pairs } = rigid;
  const { serial } = pair.other(rigid);
  let at = pairs.length;
  for (; at > 0 && pairs[at - 1].other(rigid).serial > serial; at--) pairs[at] = pairs[at - 1];
  pairs[at] = pair;
}

/** `splice` would allocate its result. */
function extract(pair: Pair, pairs: Pair[]): void {
  for (let at = pairs.lastIndexOf(pair) + 1; at < pairs.length; at++) pairs[at - 1] = pairs[at];
  pairs.pop();
}

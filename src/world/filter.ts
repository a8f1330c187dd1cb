import { badArgument, checkBits, checkFlag } from '../core/checks.js';
import { BaseCollider } from '../core/collider.js';
import { checkObject } from '../core/options.js';
import type { AnyCollider } from './any-collider.js';

/** Which colliders a world's query may find. */
export interface FilterOptions<C> {
  /** Only those whose `category` has one of these bits. */
  mask?: number;
  /** Not this one, or these. */
  ignore?: AnyCollider | readonly AnyCollider[] | ReadonlySet<AnyCollider> | null;
  /** Only those for which this is true. */
  filter?: (collider: C) => unknown;
  /** Whether sensors count. By default they do in overlap queries, and not in rays and sweeps. */
  sensors?: boolean;
}

/** @internal Whether each one's mask has the other's category. */
export function obeysMasks(a: AnyCollider, b: AnyCollider): boolean {
  return (a.traits.category & b.traits.mask) !== 0 && (b.traits.category & a.traits.mask) !== 0;
}

const NO_OPTIONS = {};

/** @internal The options of one query, checked. */
export class Filter<C extends AnyCollider> {
  private subject: AnyCollider | null = null;
  mask = -1;
  private sensors = true;
  ignore: FilterOptions<C>['ignore'];
  test: FilterOptions<C>['filter'];

  read(
    call: string,
    subject: AnyCollider | null,
    sensorsByDefault: boolean,
    options: FilterOptions<C> = NO_OPTIONS,
  ): void {
    checkObject(call, 'options', options);
    const { mask, ignore, filter, sensors } = options;
    if (ignore && !(ignore instanceof BaseCollider || Array.isArray(ignore) || ignore instanceof Set)) {
      throw badArgument(call, 'ignore', ignore, 'a collider, or an array or Set of them');
    }
    if (filter !== undefined) checkFunction(call, 'filter', filter);
    this.subject = subject;
    this.mask = mask === undefined ? -1 : checkBits(call, 'mask', mask);
    this.sensors = sensors === undefined ? sensorsByDefault : checkFlag(call, 'sensors', sensors);
    this.ignore = ignore;
    this.test = filter;
  }

  /** It may run the caller's code, which may do anything. */
  allows(collider: C): boolean {
    const { subject, mask, ignore, test } = this;
    if (!this.sensors && collider.sensor) return false;
    if (mask !== -1 && (collider.traits.category & mask) === 0) return false;
    if (subject !== null && (subject === collider || !obeysMasks(subject, collider))) return false;
    if (ignore) {
      if (ignore === collider) return false;
      if (Array.isArray(ignore) ? ignore.includes(collider) : ignore instanceof Set && ignore.has(collider))
        return false;
    }
    return test === undefined || Boolean(test(collider));
  }
}

/** @internal */
export function checkFunction(call: string, name: string, value: unknown): void {
  if (typeof value !== 'function') throw badArgument(call, name, value, 'a function');
}

/** @internal The caller's array to refill, or a new one. */
export function readList<Item>(call: string, out: Item[] | undefined = []): Item[] {
  if (!Array.isArray(out)) throw badArgument(call, 'out', out, 'an array');
  return out;
}

import type { Traits } from '../core/traits.js';

/** A shape is seldom used with more sets of filters than this. */
const MOST_KINDS = 16;
const kindsOf = /* @__PURE__ */ new WeakMap<object, Traits[]>();

/** @internal A collider's traits, or an equal record that others have. */
export function share(own: Traits): Traits {
  if (own.isShared || own.id !== undefined || own.observer || own.facing || own.factors) return own;
  const kinds = kindsOf.get(own.shape) ?? [];
  for (const kind of kinds) {
    const isAlike = kind.geometry === own.geometry && kind.isStatic === own.isStatic && kind.isSensor === own.isSensor;
    if (isAlike && kind.category === own.category && kind.mask === own.mask) return kind;
  }
  own.isShared = kinds.length < MOST_KINDS;
  if (own.isShared) kindsOf.set(own.shape, [...kinds, own]);
  return own;
}

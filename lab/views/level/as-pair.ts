import { type Bounds, Collider } from 'oneshadow';
import { boundsAround } from '../../stage/camera.js';
import { type Body, bodyOf, type Pair, recipeOf, toLocal } from '../pair/model.js';
import type { Finding } from './survey.js';

/** Of fused tiles, only those in a region. The whole layer would be pushed out of every place at once. */
function bodyWithin(collider: Collider, region: Bounds | undefined): Body {
  const { definition } = collider.shape;
  if (!region || definition.type !== 'compound') return bodyOf(collider);
  const body = bodyOf(collider, { type: 'compound', parts: [] });
  const corners = [region.min.x, region.max.x].flatMap((x) =>
    [region.min.y, region.max.y].map((y) => toLocal(body, { x, y })),
  );
  const near = boundsAround(corners.map(([x, y]) => ({ x, y })));
  const parts = definition.parts.filter(({ shape, position, angle }) => {
    const { min, max } = new Collider(shape, { position, angle }).bounds;
    return min.x <= near.max.x && near.min.x <= max.x && min.y <= near.max.y && near.min.y <= max.y;
  });
  return parts.length > 0 ? { ...body, shape: recipeOf({ definition: { ...definition, parts } }) } : bodyOf(collider);
}

/** An overlap, as the pair view's link holds it. */
export function asPair({ colliders, region }: Finding): Pick<Pair, 'a' | 'b'> {
  const [a, b] = colliders.map((collider) => bodyWithin(collider, region));
  return { a, b };
}

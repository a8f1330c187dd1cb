import { type Bounds, closest, type Collider, penetration, type Vector, World } from 'oneshadow';
import type { Scene2D, SceneData } from 'oneshadow/formats';
import { boundsAround, sizeOf, union } from '../../stage/camera.js';
import { formatLength } from '../../ui/format.js';

type Solid = Collider<SceneData>;

/** An overlap, which has two colliders, or a defect, which has one or none. */
export interface Finding {
  title: string;
  detail: string;
  colliders: Solid[];
  point: Vector | null;
  /** What to frame in order to see it. */
  region: Bounds | null;
}

export interface Survey {
  world: World;
  bounds: Bounds;
  overlaps: Finding[];
  defects: Finding[];
}

/** How deep two colliders overlap, or 0 if rounding could explain it or they lie on different floors. */
function depthOf(a: Solid, b: Solid): number {
  if (a.data.floor && b.data.floor && a.data.floor !== b.data.floor) return 0;
  const depth = penetration(a, b)?.depth ?? 0;
  const reach = sizeOf(union([a.bounds, b.bounds, boundsAround([{ x: 0, y: 0 }])]));
  return depth > 1e-9 * Math.min(sizeOf(a.bounds), sizeOf(b.bounds)) + 2e-14 * reach ? depth : 0;
}

export function survey({ colliders, markers, defects }: Scene2D): Survey {
  const world = new World();
  const bounds = union([
    ...colliders.map((collider) => collider.bounds),
    ...markers.map(({ position }) => boundsAround([position])),
  ]);
  const size = sizeOf(bounds);
  const regionAt = (point: Vector, involved: Solid[]): Bounds =>
    boundsAround([point], Math.min(size / 6, ...involved.map((each) => 2 * sizeOf(each.bounds) || Infinity)));

  // A world never pairs two static colliders, so each is asked about before it joins.
  const overlaps: (Finding & { depth: number })[] = [];
  for (const b of colliders) {
    for (const a of world.query(b) as Solid[]) {
      const depth = depthOf(a, b);
      if (depth === 0) continue;
      const point = closest(a, b).pointA;
      const [title, detail] = [`${a.id} and ${b.id}`, `overlap ${formatLength(depth)}`];
      overlaps.push({ title, detail, depth, colliders: [a, b], point, region: regionAt(point, [a, b]) });
    }
    world.add(b);
  }

  const byId = new Map(colliders.map((collider) => [collider.id, [collider]]));
  return {
    world,
    bounds,
    overlaps: overlaps.sort((p, q) => q.depth - p.depth),
    defects: defects.map(({ id, message, point = null }) => {
      const involved = byId.get(id) ?? [];
      const region = point ? regionAt(point, involved) : (involved[0]?.bounds ?? null);
      return { title: id, detail: message, colliders: involved, point, region };
    }),
  };
}

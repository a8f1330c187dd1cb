import { searchStaticTree, StaticTree } from '../../broad/static-tree.js';
import type { IndexList } from '../../core/lists.js';
import type { Manifold, ManifoldList, ManifoldPoint } from '../convex/manifold.js';

/** An index of many manifolds, which finds those that share a piece with one of them and lie near one of its points. */
export class RivalIndex {
  /** By twice a piece's number, plus one on side `b`: the manifolds with that piece, and a tree over them. */
  private readonly groups = new Map<number, { members: number[]; tree?: StaticTree }>();
  private readonly aabb = new Float64Array(4);

  constructor(private readonly list: ManifoldList) {
    for (let i = 0; i < list.count; i++) {
      for (const key of [2 * list.items[i].a.index, 2 * list.items[i].b.index + 1]) {
        const group = this.groups.get(key) ?? { members: [] };
        this.groups.set(key, group);
        group.members.push(i);
      }
    }
  }

  /** Lists the manifolds whose piece on one side may cover a point. They have the same piece on the other side. */
  find({ a, b }: Manifold, isA: boolean, { x, y, depth }: ManifoldPoint, out: IndexList): void {
    const { aabb, list } = this;
    const group = this.groups.get(isA ? 2 * b.index + 1 : 2 * a.index) ?? { members: [] };
    const { members } = group;
    if (members.length <= MANY_MANIFOLDS) return members.forEach((member) => out.push(member));
    group.tree ??= new StaticTree(
      Float64Array.from(members.flatMap((member) => aabbOf(list.items[member], isA, list))),
    );
    const reach = 2 * Math.abs(depth);
    aabb.set([x - reach, y - reach, x + reach, y + reach]);
    searchStaticTree(group.tree, aabb, out);
    for (let i = 0; i < out.length; i++) out.items[i] = members[out.items[i]];
  }
}

/** Up to this many manifolds are each compared with all the others. */
export const MANY_MANIFOLDS = 32;

/** Holds every point that the piece on one side of a manifold may cover. */
function aabbOf({ a, b, depth }: Manifold, isA: boolean, { tolerance }: ManifoldList): number[] {
  const { piece, pose } = isA ? a : b;
  const margin = Math.abs(depth) + 4 * tolerance;
  const x = pose.x + pose.cos * piece.centerX - pose.sin * piece.centerY;
  const y = pose.y + pose.sin * piece.centerX + pose.cos * piece.centerY;
  const halfWidth = Math.abs(pose.cos) * piece.halfWidth + Math.abs(pose.sin) * piece.halfHeight + margin;
  const halfHeight = Math.abs(pose.sin) * piece.halfWidth + Math.abs(pose.cos) * piece.halfHeight + margin;
  return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
}

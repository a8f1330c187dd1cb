// The boxes of a mesh's tree, level by level, for the lab.
import type { Collider } from '../3d/collider.js';
import type { Vector } from '../3d/math/vector.js';
import { AXES, HALVES, leafEnd, leafStart, OBB_WORDS } from '../3d/mesh/bvh.js';
import { Mesh, MeshInstance } from '../3d/mesh/mesh.js';
import { Soup } from '../3d/mesh/soup.js';

const LINK = OBB_WORDS - 1;

/** An oriented box in world space. */
export interface TreeBox {
  center: Vector;
  /** Unit vectors. They are left-handed where the collider is mirrored. */
  axes: [Vector, Vector, Vector];
  halfSizes: [number, number, number];
  /** How many triangles it holds. */
  triangles: number;
  isLeaf: boolean;
}

/** The number of levels in a collider's tree, or 0 if it is no mesh. */
export function treeDepth({ geometry }: Collider): number {
  if (!(geometry instanceof Mesh && geometry.source instanceof Soup)) return 0;
  const { links } = geometry.soup.bvh().obbNodes();
  const depthOf = (node: number): number =>
    links[node + LINK] < 0 ? 1 : 1 + Math.max(depthOf(links[node + LINK] + OBB_WORDS), depthOf(links[node + LINK]));
  return depthOf(0);
}

/** The boxes of one level, where the root is 0, and the leaves above it: together they hold every triangle. */
export function treeLevel({ geometry, pose }: Collider, level: number): TreeBox[] {
  if (!(geometry instanceof Mesh && geometry.source instanceof Soup)) return [];
  const { turn, shift, unit } = new MeshInstance().set(geometry, pose);
  const { boxes, links } = geometry.soup.bvh().obbNodes();
  const turned = (at: number): Vector => {
    const [x, y, z] = [0, 3, 6].map(
      (row) => turn[row] * boxes[at] + turn[row + 1] * boxes[at + 1] + turn[row + 2] * boxes[at + 2],
    );
    return { x, y, z };
  };
  const describe = (node: number): TreeBox => {
    let [first, last] = [node, node];
    while (links[first + LINK] >= 0) first = links[first + LINK];
    while (links[last + LINK] >= 0) last = links[last + LINK] + OBB_WORDS;
    const { x, y, z } = turned(node);
    return {
      center: { x: shift[0] + unit * x, y: shift[1] + unit * y, z: shift[2] + unit * z },
      axes: [turned(node + AXES), turned(node + AXES + 3), turned(node + AXES + 6)],
      halfSizes: [unit * boxes[node + HALVES], unit * boxes[node + HALVES + 1], unit * boxes[node + HALVES + 2]],
      triangles: leafEnd(links[last + LINK]) - leafStart(links[first + LINK]),
      isLeaf: links[node + LINK] < 0,
    };
  };
  const found: TreeBox[] = [];
  const visit = (node: number, depth: number): void => {
    if (depth >= level || links[node + LINK] < 0) found.push(describe(node));
    else for (const child of [0, OBB_WORDS]) visit(links[node + LINK] + child, depth + 1);
  };
  visit(0, 0);
  return found;
}

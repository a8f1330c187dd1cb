import { expect, test } from 'vitest';
import { Collider, mesh } from '../../../src/3d/index.js';
import { AABB_WORDS, AXES, HALVES, leafEnd, leafStart, NodeReader, OBB_WORDS } from '../../../src/3d/mesh/bvh.js';
import type { Mesh } from '../../../src/3d/mesh/mesh.js';
import { anyPoint, cube, dot, loose, plus, sheet, torus, triple, voxels } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const random = seeded(1);

test.each([
  ['a ring', torus(30, 12)],
  ['a cube, whose candidate boxes tie', cube(5)],
  ['voxels', voxels(random, 4).soup],
  ['a flat sheet', sheet(9, 7, (u, v) => [u, 0, v])],
  ['lattice triangles', loose(times(900, () => random.int(0, 3)))],
  [
    'specks far from one large triangle',
    loose([...times(9, () => random.range(0, 1e4)), ...times(300, () => anyPoint(random, 1e-3)).flat()]),
  ],
])('every node of either kind holds all the triangles below it: %s', (_, { positions, indices }) => {
  const { source } = mesh(positions, indices).geometry as Mesh;
  const { origin, unit } = source.bvh();
  for (const words of [AABB_WORDS, OBB_WORDS]) {
    const reader = new NodeReader(words);
    source.bvh().open(reader);
    const { boxes, links } = reader.nodes;
    let worst = -Infinity;
    const visit = (node: number): number[][] => {
      const link = links[node + words - 1];
      const child = link < 0 ? link : reader.firstChild(node, link);
      const slots =
        link < 0 ? times(leafEnd(link) - leafStart(link), (i) => source.bvh().itemAt(leafStart(link) + i)) : [];
      const corners = slots.flatMap((triangle) => indices.slice(3 * triangle, 3 * triangle + 3));
      const points =
        link >= 0
          ? [0, words].flatMap((second) => visit(child + second))
          : corners.map((i) => times(3, (k) => (positions[3 * i + k] - origin[k]) / unit));
      for (let k = 0; k < 3; k++) {
        const axis = times(3, (i) => (words === OBB_WORDS ? boxes[node + AXES + 3 * k + i] : +(i === k)));
        const center = [...boxes.subarray(node, node + 3)];
        for (const point of points)
          worst = Math.max(worst, Math.abs(dot(axis, plus(point, center, -1))) - boxes[node + HALVES + k]);
      }
      return points;
    };
    expect(visit(0)).toHaveLength(indices.length);
    expect(worst).toBeLessThan(0);
  }
});

test.each([[[0, 0, 0, 1]], [[0, 0.3, 0, 1]], [[0.5, 0.5, 0.5, 0.5]], [[0.1, 0.2, 0.3, 1]]])(
  'bounds are those of the vertices, turned by %j',
  (rotation) => {
    const { positions, indices } = torus(11, 7);
    for (const scale of [1, -3, [1, -2, 0.3]]) {
      const collider = new Collider(mesh(positions, indices), { rotation, scale, position: [0.1, 7, -3] });
      const vertices = collider.vertices().map(triple);
      const extremes = [Math.min, Math.max].map((pick) =>
        times(3, (k) => pick(...vertices.map((vertex) => vertex[k]))),
      );
      expect([collider.bounds.min, collider.bounds.max].map(triple)).toEqual(extremes);
    }
  },
);

// A clash check from triangles to the list of clashes, beside the same job written on three-mesh-bvh.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { Collider, mesh } from '../../dist/3d/index.js';
import { findClashes } from '../../dist/check/index.js';
import { gearboxes } from '../gearboxes.js';
import { report } from '../kit.js';

/** What `make` gives for each geometry, once. */
function cached(make) {
  const made = new Map();
  return (geometry) => made.get(geometry) ?? made.set(geometry, make(geometry)).get(geometry);
}

async function withOneshadow(parts) {
  const shapeOf = cached(({ positions, indices }) => mesh(positions, indices, { solid: true }));
  const colliders = parts.map(({ id, geometry, position, rotation }) => {
    return new Collider(shapeOf(geometry), { id, position, rotation, data: { faceting: geometry.faceting } });
  });
  const { pairs } = await findClashes(colliders);
  return pairs.filter(({ relation }) => relation === 'overlapping').length;
}

/**
 * It has no query for depth, so this does what its users do: of the triangles that meet, it takes the vertices that a
 * ray finds inside the other part, and their distance from its surface. That misses a clash with no vertex in it.
 */
function withThreeMeshBvh(parts) {
  const treeOf = cached(({ positions, indices }) => {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)));
  });
  const placed = parts.map(({ geometry, position, rotation }) => {
    const [tree, matrix] = [treeOf(geometry), new Matrix4().compose(position, rotation, new Vector3(1, 1, 1))];
    return { tree, matrix, faceting: geometry.faceting, box: tree.getBoundingBox(new Box3()).applyMatrix4(matrix) };
  });
  const [ray, nearest] = [new Ray(new Vector3(), new Vector3(0.3, 0.5, 0.7).normalize()), {}];
  const depthOf = (vertices, { geometry }, intoSolid, solid) => {
    let depth = 0;
    for (const vertex of vertices) {
      ray.origin.fromBufferAttribute(geometry.attributes.position, vertex).applyMatrix4(intoSolid);
      const isInside = solid.raycastFirst(ray, DoubleSide)?.face.normal.dot(ray.direction) > 0;
      if (isInside) depth = Math.max(depth, solid.closestPointToPoint(ray.origin, nearest).distance);
    }
    return depth;
  };
  const isClash = (a, b) => {
    const [intoA, ofA, ofB] = [a.matrix.clone().invert().multiply(b.matrix), new Set(), new Set()];
    a.tree.bvhcast(b.tree, intoA, {
      intersectsTriangles(first, second, i, j) {
        if (!first.intersectsTriangle(second)) return;
        for (let k = 0; k < 3; k++) {
          ofA.add(a.tree.geometry.index.array[3 * i + k]);
          ofB.add(b.tree.geometry.index.array[3 * j + k]);
        }
      },
    });
    const depth = Math.max(depthOf(ofB, b.tree, intoA, a.tree), depthOf(ofA, a.tree, intoA.invert(), b.tree));
    return depth > a.faceting + b.faceting;
  };
  let clashes = 0;
  placed.sort((p, q) => p.box.min.x - q.box.min.x);
  placed.forEach((a, i) => {
    for (let j = i + 1; j < placed.length && placed[j].box.min.x <= a.box.max.x; j++) {
      if (a.box.intersectsBox(placed[j].box) && isClash(a, placed[j])) clashes++;
    }
  });
  return clashes;
}

async function timed(job, parts) {
  const start = performance.now();
  const clashes = await job(parts);
  return { clashes, seconds: (performance.now() - start) / 1000 };
}

await withOneshadow(gearboxes(10, 10));
withThreeMeshBvh(gearboxes(10, 10));
const SCENES = {
  instances: ['2,000 parts, instances of 50 shapes', 200, 5],
  unique: ['1,000 parts, no two alike', 100, 100],
  scale: ['10,000 parts and 5.1 million triangles, no two alike', 1000, 1000],
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES)) {
  const [title, count, designs] = SCENES[name];
  const parts = gearboxes(count, designs);
  const own = await timed(withOneshadow, parts);
  console.log(title);
  report(`oneshadow, ${own.clashes} clashes of ${count / 20}`, own.seconds, 's', { atMost: 60 });
  if (own.clashes !== count / 20) process.exitCode = 1;
  if (name === 'scale') report('peak memory', process.resourceUsage().maxRSS / 1024, 'MB', { atMost: 2048 });
  else {
    const peer = await timed(withThreeMeshBvh, parts);
    report(
      `three-mesh-bvh, ${peer.seconds.toPrecision(3)} s, ${peer.clashes} clashes`,
      peer.seconds / own.seconds,
      'x',
      { atLeast: 10 },
    );
  }
}

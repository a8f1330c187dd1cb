// Two dragons of 871,414 triangles against three-mesh-bvh: 0.2% of their size apart, or 2% into each other.
// The peer has, for each question, the tree and the call that answer it fastest.
import { BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import {
  closest,
  closestPoint,
  Collider,
  intersects,
  mesh,
  raycast,
  refit,
  trianglePairs,
} from '../../dist/3d/index.js';
import { dragon } from '../dragon.js';
import { compare, seeded, times } from '../kit.js';

const { positions, indices, sizes } = dragon(1);
const size = Math.max(...sizes);
const random = seeded(7);
const sum = (list, measure) => list.reduce((total, item) => total + measure(item), 0);
const anyDirection = () => new Vector3(...times(3, () => random.range(-1, 1))).normalize();

const build = () => new Collider(mesh(positions, indices));
const fixed = build();

/** A dragon brought in from afar, by safe steps, until the gap is 0.2%; and then pushed on by `further`. */
function approach(further) {
  const direction = anyDirection();
  const collider = new Collider(fixed.shape, { rotation: times(4, () => random.range(-1, 1)) });
  let offset = 3 * size;
  for (let excess = 0, steps = 0; steps === 0 || (excess > 1e-5 * size && offset > 0); steps++) {
    offset -= excess;
    collider.position = direction.clone().multiplyScalar(offset);
    excess = closest(fixed, collider).distance - 0.002 * size;
  }
  collider.position = direction.multiplyScalar(offset - further);
  const { x, y, z, w } = collider.rotation;
  const matrix = new Matrix4().compose(direction, new Quaternion(x, y, z, w), new Vector3(1, 1, 1));
  return { collider, matrix };
}

const apart = times(8, () => approach(0));
const crossing = times(8, () => approach(0.022 * size));
const rays = times(10_000, () => {
  const origin = anyDirection().multiplyScalar(Math.hypot(...sizes));
  return new Ray(origin, new Vector3(...sizes.map((value) => value * random.range(-0.5, 0.5))).sub(origin).normalize());
});

function buildPeer(options) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  return (geometry.setIndex(new BufferAttribute(indices.slice(), 1)).boundsTree = new MeshBVH(geometry, options));
}

const [plain, tuned] = [buildPeer(), buildPeer({ strategy: SAH, targetLeafSize: 4 })];
const peerMeets = (tree, { matrix }) =>
  +tree.bvhcast(plain, matrix, { intersectsTriangles: (s, t) => s.intersectsTriangle(t) });

function peerPairs({ matrix }) {
  let count = 0;
  tuned.bvhcast(tuned, matrix, { intersectsTriangles: (s, t) => ((count += s.intersectsTriangle(t)), false) });
  return count;
}

function contest(title, target, ours, theirs, rounds = 7) {
  const sides = { oneshadow: { run: ours }, 'three-mesh-bvh': { run: theirs } };
  compare(title, sides, { targets: { 'three-mesh-bvh': target }, rounds });
}

const all = [...apart, ...crossing];
contest(
  'Yes or no, 16 poses',
  40,
  () => sum(all, ({ collider }) => +intersects(fixed, collider)),
  () => sum(all, (pose) => peerMeets(plain, pose)),
);
contest(
  'All pairs of triangles, 8 poses',
  10,
  () => sum(crossing, ({ collider }) => trianglePairs(fixed, collider).length / 2),
  () => sum(crossing, peerPairs),
);
contest(
  '10,000 rays',
  3,
  () => sum(rays, ({ origin, direction }) => +(raycast(fixed, origin, direction) !== null)),
  () => sum(rays, (ray) => +(tuned.raycastFirst(ray, DoubleSide) !== null)),
);
contest(
  'Build, and a first query',
  1,
  () => +intersects(build(), crossing[0].collider),
  () => peerMeets(buildPeer(), crossing[0]),
  3,
);
contest(
  'Distance, 1 pose',
  100,
  () => closest(fixed, apart[0].collider).distance,
  () => plain.closestPointToGeometry(plain.geometry, apart[0].matrix, {}, {}).distance,
  1,
);

const spots = times(1000, () => new Vector3(...sizes.map((value) => value * random.range(-0.7, 0.7))));
contest(
  'The nearest point, 1,000 times',
  1.5,
  () => sum(spots, (spot) => closestPoint(fixed, spot).distance),
  () => sum(spots, (spot) => tuned.closestPointToPoint(spot, {}).distance),
);

// This comes last, since the peer deforms the positions in place.
const swayed = positions.map((value, i) =>
  i % 3 ? value : value + 0.05 * size * Math.sin((6 * positions[i + 1]) / size),
);
const few = rays.slice(0, 200);
contest(
  'Refit, and 200 rays',
  1,
  () => {
    const deformed = new Collider(refit(fixed.shape, swayed));
    return sum(few, ({ origin, direction }) => +(raycast(deformed, origin, direction) !== null));
  },
  () => {
    positions.set(swayed);
    plain.refit();
    return sum(few, (ray) => +(plain.raycastFirst(ray, DoubleSide) !== null));
  },
  3,
);

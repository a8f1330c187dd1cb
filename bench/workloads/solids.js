// 3D pairs: boxes against three.js, hulls against Rapier, and what exact touching costs.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { OBB } from 'three/examples/jsm/math/OBB.js';
import { box, Collider, hull, intersects, penetration, relate } from '../../dist/3d/index.js';
import { compare, race, rapier, report, seeded, times } from '../kit.js';

const random = seeded(6);
const PAIRS = 4096;

function unit(size) {
  const values = times(size, () => random.range(-1, 1));
  return values.map((value) => value / Math.hypot(...values));
}

function pose(near = null) {
  const [x, y, z, w] = unit(4);
  const apart = random.range(0.8, 2.3);
  const spot = near ? unit(3).map((value, k) => near[k] + apart * value) : times(3, () => random.range(-10, 10));
  return { spot, position: { x: spot[0], y: spot[1], z: spot[2] }, rotation: { x, y, z, w } };
}

function posePair() {
  const first = pose();
  return [first, pose(first.spot)];
}

function counting(pairs, test) {
  return {
    run() {
      let hits = 0;
      for (let i = 0; i < pairs.length; i++) if (test(pairs[i][0], pairs[i][1])) hits++;
      return hits;
    },
  };
}

const sizes = times(512, () => times(3, () => random.range(0.6, 1.6)));
const meetingsOf = (count, kinds) =>
  times(count, () =>
    posePair().map(({ position, rotation }, side) => ({
      position,
      rotation,
      pick: kinds * side + random.int(0, kinds - 1),
    })),
  );
const place = (collider, { position: { x, y, z }, rotation }) => collider.setPosition(x, y, z).setRotation(rotation);
const crates = sizes.map((size) => new Collider(box(...size)));
const obbs = sizes.map((size) => new OBB(new Vector3(), new Vector3(...size).multiplyScalar(0.5)));
const [matrix, quaternion] = [new Matrix4(), new Quaternion()];
function placeObb({ pick, position, rotation: { x, y, z, w } }) {
  obbs[pick].center.copy(position);
  obbs[pick].rotation.setFromMatrix4(matrix.makeRotationFromQuaternion(quaternion.set(x, y, z, w)));
  return obbs[pick];
}
const tosses = meetingsOf(PAIRS, 256);
compare(
  `${PAIRS} pairs of boxes, posed anew: yes or no`,
  {
    oneshadow: counting(tosses, (a, b) => intersects(place(crates[a.pick], a), place(crates[b.pick], b))),
    'three.js OBB': counting(tosses, (a, b) => placeObb(a).intersectsOBB(placeObb(b))),
  },
  { targets: { 'three.js OBB': 2 } },
);

const askew = tosses.map((pair) => pair.map((one) => place(new Collider(box(...sizes[one.pick])), one)));

/** Pairs of boxes of which one stands exactly on the other. `turn` gives each its rotation. */
function stacks(turn) {
  return times(PAIRS, () => {
    const [x, y, z] = times(3, () => random.int(-40, 40) / 4);
    const heights = times(2, () => random.int(3, 6) / 4);
    const places = [
      [x, y, z],
      [x + random.range(-0.3, 0.3), y + (heights[0] + heights[1]) / 2, z + random.range(-0.3, 0.3)],
    ];
    const shape = (i) => box(random.range(0.6, 1.6), heights[i], random.range(0.6, 1.6));
    return places.map((position, i) => new Collider(shape(i), { position, rotation: turn() }));
  });
}

const square = stacks(() => [0, 0, 0, 1]);
const yawed = stacks(() => [0, random.range(-1, 1), 0, 1]);
if (![...square, ...yawed].every(([a, b]) => relate(a, b) === 'touching')) throw new Error('The stacks are not flush.');
const options = { out: {} };
console.log('Boxes stacked exactly flush, as a multiple of the time for boxes in general position');
for (const [name, test] of Object.entries({ intersects, penetration: (a, b) => penetration(a, b, options) })) {
  const results = race({ askew: counting(askew, test), square: counting(square, test), yawed: counting(yawed, test) });
  report(`${name}, square`, results.square.ratio, 'x', { atMost: 3 });
  report(`${name}, turned about the vertical`, results.yawed.ratio, 'x', { atMost: 3 });
}

const { ColliderDesc, World } = await rapier('rapier3d');
const world = new World({ x: 0, y: 0, z: 0 });
const clouds = times(32, (i) => times(16 + (i % 16), () => unit(3).map(Math.fround)));
const ours = clouds.map((points) => new Collider(hull(points)));
const theirs = clouds.map((points) => world.createCollider(ColliderDesc.convexHull(Float32Array.from(points.flat()))));
const meetings = meetingsOf(PAIRS / 2, 16);
const placeOurs = (one) => place(ours[one.pick], one);
function placeTheirs({ pick, position, rotation }) {
  theirs[pick].setTranslation(position);
  theirs[pick].setRotation(rotation);
  return theirs[pick];
}
compare(
  `${meetings.length} pairs of hulls of 16 to 31 corners, posed anew: depth and normal`,
  {
    oneshadow: counting(meetings, (a, b) => penetration(placeOurs(a), placeOurs(b), options)),
    Rapier: counting(meetings, (a, b) => placeTheirs(a).contactCollider(placeTheirs(b), 0)),
  },
  { targets: { Rapier: 3 } },
);

// One frame of 10,000 tumbling bodies: pose each, and find every pair. The answer is the sum of the depths.
import { box, Collider, hull, sphere, World } from '../../dist/3d/index.js';
import { drift, rapierWorld } from '../crowds.js';
import { compare, rapier, seeded, times } from '../kit.js';

const RAPIER = await rapier('rapier3d');
const COUNT = 10_000;
const SIDE = Math.cbrt(COUNT / 0.06);
const unit = (values) => values.map((value) => value / Math.hypot(...values));

function scene(kinds) {
  const random = seeded(6);
  const direction = (length) => unit(times(length, () => random.range(-1, 1)));
  const shapes = times(200, (i) => {
    const size = random.range(0.6, 1.2);
    const [halves, points] = [
      times(3, () => size * random.range(0.5, 0.8)),
      times(12, () => direction(3).map((v) => v * size)),
    ];
    return { kind: kinds[i % kinds.length], radius: 0.8 * size, halves, points };
  });
  const poses = Float64Array.from(
    times(COUNT, () => [...times(3, () => random.range(0, SIDE)), random.range(0, 6)]).flat(),
  );
  const speeds = poses.map(() => random.range(-0.07, 0.07));
  const axes = times(COUNT, () => direction(3));
  const rotations = times(COUNT, () => ({ x: 0.5, y: 0.5, z: 0.5, w: 0.5 }));
  const prepare = () => {
    drift(poses, speeds, { moving: COUNT, stride: 4, dimension: 3, side: SIDE });
    rotations.forEach((rotation, i) => {
      [rotation.x, rotation.y, rotation.z] = axes[i].map((value) => value * Math.sin(poses[4 * i + 3] / 2));
      rotation.w = Math.cos(poses[4 * i + 3] / 2);
    });
  };
  return { shapes, picks: times(COUNT, () => random.int(0, 199)), poses, rotations, prepare };
}

function ours({ shapes, picks, poses, rotations, prepare }) {
  const made = shapes.map(({ kind, radius, halves, points }) =>
    kind === 'ball' ? sphere(radius) : kind === 'box' ? box(...halves.map((half) => 2 * half)) : hull(points),
  );
  const [world, bodies, sum] = [new World(), picks.map((pick) => new Collider(made[pick])), new Float64Array(2)];
  for (const body of bodies) world.add(body);
  const visit = (_, __, hit) => {
    sum[0] += hit.depth;
    sum[1] += hit.normal.x;
  };
  const run = () => {
    sum[0] = 0;
    for (let i = 0; i < COUNT; i++)
      bodies[i].setPosition(poses[4 * i], poses[4 * i + 1], poses[4 * i + 2]).setRotation(rotations[i]);
    world.collide(visit);
    return sum[0];
  };
  return { prepare, run };
}

function theirs({ shapes, picks, poses, rotations, prepare }) {
  const { ColliderDesc } = RAPIER;
  const describe = ({ kind, radius, halves, points }) => {
    if (kind === 'hull') return ColliderDesc.convexHull(Float32Array.from(points.flat()));
    return kind === 'ball' ? ColliderDesc.ball(radius) : ColliderDesc.cuboid(...halves);
  };
  const descriptions = picks.map((pick, i) =>
    describe(shapes[pick]).setTranslation(...poses.subarray(4 * i, 4 * i + 3)),
  );
  const { bodies, collide } = rapierWorld(RAPIER, descriptions, COUNT);
  const spot = { x: 0.5, y: 0.5, z: 0.5 };
  const run = () => {
    for (let i = 0; i < COUNT; i++) {
      spot.x = poses[4 * i];
      spot.y = poses[4 * i + 1];
      spot.z = poses[4 * i + 2];
      bodies[i].setTranslation(spot);
      bodies[i].setRotation(rotations[i]);
    }
    return collide().depth;
  };
  return { prepare, run };
}

for (const [title, kinds] of [
  ['boxes and balls', ['box', 'box', 'ball']],
  ['hulls of 12 corners, boxes and balls', ['hull', 'hull', 'box', 'ball']],
]) {
  const sides = { oneshadow: ours(scene(kinds)), Rapier: theirs(scene(kinds)) };
  compare(`10,000 moving ${title}`, sides, { targets: { Rapier: 4 }, rounds: 7 });
}

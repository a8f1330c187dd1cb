// Straight sweeps of one shape at another, against Rapier's shape cast. Both give the time, the point and the normal.
import { box, capsule, circle, Collider, hull, sweep } from '../../dist/2d/index.js';
import { compare, rapier, seeded, times } from '../kit.js';

const [PAIRS, SHAPES] = [2000, 128];
const Rapier = await rapier('rapier2d-simd');
const { ColliderDesc } = Rapier;
const random = seeded(4);

const kinds = {
  circle() {
    const radius = random.range(0.3, 1);
    return [circle(radius), ColliderDesc.ball(radius)];
  },
  box() {
    const [width, height] = times(2, () => random.range(0.5, 2));
    return [box(width, height), ColliderDesc.cuboid(width / 2, height / 2)];
  },
  capsule() {
    const [half, radius] = [random.range(0.2, 0.8), random.range(0.2, 0.5)];
    return [capsule([0, -half], [0, half], radius), ColliderDesc.capsule(half, radius)];
  },
  polygon() {
    const count = random.int(4, 8);
    const angles = times(count, (i) => (2 * Math.PI * (i + random.range(0, 0.5))) / count);
    const points = angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
    return [hull(points), ColliderDesc.convexHull(new Float32Array(points.flat()))];
  },
};

function race(title, pick) {
  const world = new Rapier.World({ x: 0, y: 0 });
  const shapes = times(SHAPES, () => pick()());
  const place = (x, y) => {
    const [shape, description] = random.pick(shapes);
    const angle = random.range(0, 7);
    const theirs = world.createCollider(description.setTranslation(x, y).setRotation(angle));
    return [new Collider(shape, { position: [x, y], angle }), theirs];
  };
  // Each is aimed near its target from well outside it, and about half of them hit.
  const pairs = times(PAIRS, () => {
    const [bearing, distance] = [random.range(0, 7), random.range(4, 8)];
    const [aim, length] = [bearing + random.range(-0.5, 0.5), distance * random.range(0.8, 2)];
    const [a, theirA] = place(-distance * Math.cos(bearing), -distance * Math.sin(bearing));
    const [b, theirB] = place(0, 0);
    return { a, b, theirA, theirB, motion: { x: length * Math.cos(aim), y: length * Math.sin(aim) } };
  });
  const still = { x: 0, y: 0 };
  const sides = {
    oneshadow: {
      run() {
        let total = 0;
        for (const { a, b, motion } of pairs) total += sweep(a, motion, b)?.time ?? 0;
        return total;
      },
    },
    rapier: {
      run() {
        let total = 0;
        for (const { theirA, theirB, motion } of pairs) {
          total += theirA.castCollider(motion, theirB, still, 0, 1, true)?.time_of_impact ?? 0;
        }
        return total;
      },
    },
  };
  compare(`${PAIRS} straight sweeps, ${title}`, sides, { targets: { rapier: 3 }, rounds: 7, warmUp: 200 });
  world.free();
}

race('mixed shapes', () => random.pick(Object.values(kinds)));
for (const [name, kind] of Object.entries(kinds)) race(`${name} at ${name}`, () => kind);

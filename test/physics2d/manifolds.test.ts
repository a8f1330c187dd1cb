// The kernel has a narrow phase of its own. Here it is held to the library's.
import { expect, test } from 'vitest';
import { box, capsule, circle, closest, Collider, contacts, hull, penetration } from '../../src/2d/index.js';
import { Body, Simulation } from '../../src/physics2d/index.js';
import { seeded, times } from '../support/random.js';

/** Faces whose separations differ by less than this may be taken for each other. */
const TIE = 2e-4;

/** What the solver is about to use for two colliders at rest, with its normal from `a` to `b`. */
function kernelManifold(a: Collider, b: Collider) {
  const simulation = new Simulation({ unitsPerMeter: 1 });
  const first = simulation.add(new Body(new Collider(a.shape, { position: a.position, angle: a.angle })));
  simulation.add(new Body(new Collider(b.shape, { position: b.position, angle: b.angle })));
  let found = null;
  simulation.filter = (one, _, { normal, points }) => {
    const sign = one === first ? 1 : -1;
    found ??= { normal: { x: sign * normal.x, y: sign * normal.y }, points };
    return false;
  };
  simulation.step(1 / 60);
  return found;
}

/** How far a collider reaches along a direction, or against it. */
function reach({ shape, position, angle }: Collider, { x, y }, sign: number) {
  const turned = new Collider(shape, { angle: angle - Math.atan2(sign * y, sign * x) });
  return turned.bounds.max.x + sign * (position.x * x + position.y * y);
}

test.each([0.01, 0.001, -0.001, -0.03])(
  'manifolds of pairs with a gap of %f agree with closest and contacts',
  (gap) => {
    const random = seeded(7);
    const size = () => random.range(0.3, 1.5);
    const cloud = (count) => times(count, () => [random.range(-1, 1), random.range(-1, 1)]);
    const makers = [
      () => box(size(), size()),
      () => circle(size()),
      () => capsule([-size(), 0], [size(), 0], size() / 3),
      () => hull(cloud(9)),
      () => hull(cloud(6), { radius: 0.1 }),
    ];
    let alike = 0;
    for (let trial = 0; trial < 300; trial++) {
      const angle = () => (trial % 3 ? random.range(0, 7) : (random.int(0, 3) * Math.PI) / 2);
      const heading = random.range(0, 7);
      const a = new Collider(random.pick(makers)(), { angle: angle() });
      const b = new Collider(random.pick(makers)(), {
        angle: angle(),
        position: [5 * Math.cos(heading), 5 * Math.sin(heading)],
      });
      const { pointA, pointB, distance } = closest(a, b);
      const share = 1 - gap / distance;
      b.setPosition(b.position.x + share * (pointA.x - pointB.x), b.position.y + share * (pointA.y - pointB.y));

      const { normal, points } = kernelManifold(a, b);
      const depth = gap > 0 ? -gap : penetration(a, b).depth;
      const deepest = Math.max(...points.map((point) => point.depth));
      expect(Math.abs(deepest - depth), `depth of pair ${trial}`).toBeLessThan(TIE);
      // Several normals may be as good as each other. Along any of them, the shadows overlap by the true depth.
      expect(reach(a, normal, 1) + reach(b, normal, -1) - depth, `normal of pair ${trial}`).toBeLessThan(TIE);
      const [own] = contacts(a, b, { margin: 0.02 });
      if (normal.x * own.normal.x + normal.y * own.normal.y > 1 - 1e-12) {
        alike++;
        const touching = (list) =>
          list
            .map((point) => point.depth)
            .filter((each) => each > -0.005)
            .sort((m, n) => m - n);
        expect(touching(points), `points of pair ${trial}`).toEqual(
          touching(own.points).map((each) => expect.closeTo(each, 3)),
        );
      }
      for (const { point, depth } of points) {
        const probe = new Collider(circle(0), { position: point });
        for (const side of [a, b]) expect(closest(side, probe).distance).toBeLessThan(Math.abs(depth) + TIE);
      }
    }
    expect(alike).toBeGreaterThan(240);
  },
);

// The kernel has a narrow phase of its own. Here it is held to the library's.
import { expect, test } from 'vitest';
import { box, capsule, closest, Collider, hull, mesh, penetration, sphere } from '../../src/3d/index.js';
import { Body, Simulation } from '../../src/physics3d/index.js';
import { seeded, times } from '../support/random.js';
import { about, vector } from './space.js';

/** A quarter of the slop, within which a depth counts as the whole depth. */
const TIE = 5.1e-4;

/** Gives what the solver is about to use for a static and a dynamic collider at rest. Later calls start warm. */
function kernelManifolds(a, b) {
  const simulation = new Simulation({ unitsPerMeter: 1 });
  simulation.add(new Collider(a.shape, { position: a.position, rotation: a.rotation }));
  const body = simulation.add(new Body(new Collider(b.shape)));
  return () => {
    let found = null;
    Object.assign(body.collider, { position: b.position, rotation: b.rotation });
    Object.assign(body, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
    simulation.filter = (_a, _b, manifold) => ((found ??= manifold), true);
    simulation.step(1 / 60);
    return found;
  };
}

function expectAgreement(a, b, { normal, points }, name) {
  const depth = penetration(a, b)?.depth ?? -closest(a, b).distance;
  const deepest = Math.max(...points.map((each) => each.depth));
  // Of an overlap the kernel may find a way out that is only the shortest nearby.
  expect(deepest, `depth of ${name}`).toBeGreaterThan(depth - TIE);
  expect(deepest, `depth of ${name}`).toBeLessThan(Math.max(depth, 1.5 * depth) + TIE);
  for (const each of points) {
    const probe = new Collider(sphere(0), { position: each.point });
    for (const side of [a, b]) expect(closest(side, probe).distance).toBeLessThan(Math.abs(each.depth) + 2 * TIE);
  }
  b.position = vector(b.position).addScaledVector(normal, deepest + TIE);
  expect(penetration(a, b), `normal of ${name}`).toBeNull();
  expect(closest(a, b).distance, `normal of ${name}`).toBeLessThan(2 * TIE);
}

test.each([0.01, 0.001, 0, -0.001, -0.03])('manifolds of pairs with a gap of %f agree with the queries', (gap) => {
  const random = seeded(7);
  const size = () => random.range(0.3, 1.5);
  const point = () => times(3, () => random.range(-1, 1));
  const makers = [
    () => box(size(), size(), size()),
    () => sphere(size()),
    () => capsule([-size(), 0, 0], [size(), 0, 0], size() / 3),
    () => hull(times(16, point)),
    () => hull(times(6, point), { radius: 0.1 }),
  ];
  const triangle = () => mesh(times(3, point).flat(), [0, 1, 2]);
  for (let trial = 0; trial < 200; trial++) {
    // A third lie along the axes, where faces and edges are parallel.
    const rotation = () => (trial % 3 ? about(point(), random.range(0, 7)) : [0, 0, 0, 1]);
    const a = new Collider(trial % 5 ? random.pick(makers)() : triangle(), { rotation: rotation() });
    const b = new Collider(random.pick(makers)(), { rotation: rotation() });
    const [start, nextManifold] = [vector(point()).setLength(6), kernelManifolds(a, b)];
    for (const name of ['cold', 'warm and shifted', 'warm and turned']) {
      if (name === 'warm and turned') b.rotation = rotation();
      b.position = start.addScaledVector(vector(point()), 0.2);
      const { pointA, pointB, distance } = closest(a, b);
      b.position = vector(b.position).addScaledVector(vector(pointA).sub(pointB), 1 - gap / distance);
      expectAgreement(a, b, nextManifold(), `pair ${trial}, ${name}`);
    }
  }
});

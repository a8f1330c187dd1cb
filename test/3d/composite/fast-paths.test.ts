// The closed forms for common cases, held to the general methods.
import { expect, test } from 'vitest';
import { ContactFinder } from '../../../src/3d/composite/contacts.js';
import { CompositeContext } from '../../../src/3d/composite/context.js';
import { ManifoldList } from '../../../src/3d/convex/manifold-list.js';
import {
  box,
  capsule,
  closestPoint,
  Collider,
  compound,
  contacts,
  cylinder,
  hull,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import {
  anyPoint,
  anyPose,
  anyRotation,
  dot,
  loose,
  plus,
  sheet,
  solid,
  surface,
  triple,
  voxels,
} from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const hills = sheet(12, 12, (u, v) => [u - 6, 0.5 * Math.sin(u) * Math.cos(1.3 * v), v - 6]);

test('a sphere cast at a mesh hits where the same sphere does when it is off its origin', () => {
  const random = seeded(1);
  const shards = loose(
    times(60, () => anyPoint(random, 3)).flatMap((at) => times(3, () => plus(at, anyPoint(random))).flat()),
  );
  let hits = 0;
  for (const soup of [hills, shards, voxels(random).soup]) {
    const ground = surface(soup, { ...anyPose(random), scale: random.pick([1, -1.5]) });
    for (let i = 0; i < 200; i++) {
      const [radius, position, motion] = [random.pick([0.01, 0.4, 1.5]), anyPoint(random, 4), anyPoint(random, 6)];
      const options = { motionB: anyPoint(random, i & 1) };
      const got = sweep(
        new Collider(sphere(radius), { position, rotation: anyRotation(random) }),
        motion,
        ground,
        options,
      );
      const want = sweep(new Collider(hull([position], { radius })), motion, ground, options);
      expect(got?.time ?? -1).toBeCloseTo(want?.time ?? -1, 8);
      if (!got || !want || want.time === 0) continue;
      hits++;
      expect(dot(triple(got.normal), triple(want.normal))).toBeCloseTo(1, 8);
      expect(Math.hypot(...plus(triple(got.point), triple(want.point), -1))).toBeLessThan(1e-6);
    }
  }
  expect(hits).toBeGreaterThan(80);
});

test('a shape that has landed has the deepest contact of the general method, and every point is on both', () => {
  const random = seeded(2);
  const steps = times(36, (i) => ({
    shape: box(2, 1, 2),
    position: [2 * (i % 6) - 5, random.pick([0, 0, 0.4]), 2 * Math.floor(i / 6) - 5],
  }));
  const grounds = [
    surface(hills),
    new Collider(compound(steps)),
    solid(voxels(random, 3, 0.7).soup, { scale: [3, 0.3, 3], position: [-4, 0, -4] }),
  ];
  const shapes = [
    box(1, 1, 1),
    box(3, 0.3, 1),
    sphere(0.5),
    capsule([-0.6, 0, 0], [0.6, 0, 0], 0.3),
    cylinder(0.5, 0.7),
    hull(times(9, () => anyPoint(random, 0.6))),
  ];
  const [context, general] = [new CompositeContext(), Object.assign(new ManifoldList(), { margin: 0.02 })];
  for (let i = 0; i < 450; i++) {
    const ground = grounds[i % 3];
    const [x, , z] = anyPoint(random, 3.5);
    const body = new Collider(random.pick(shapes), {
      position: [x, 5, z],
      rotation: i & 1 ? anyRotation(random) : [0, random.range(-1, 1), 0, 1],
    });
    const time = sweep(body, [0, -9, 0], ground)?.time;
    if (time === undefined) continue;
    body.setPosition(x, 5 - 9 * time - random.pick([-0.005, 0, 0.002]), z);
    general.clear();
    context.get(ContactFinder).find(ground.geometry, ground.pose, body.geometry, body.pose, general);
    general.finish();
    const wanted = general.items
      .slice(0, general.count)
      .flatMap(({ points, count }) => points.slice(0, count).map(({ depth }) => depth));
    const manifolds = contacts(ground, body, { margin: 0.02 });
    const found = manifolds.flatMap(({ points }) => points);
    expect(Math.abs(Math.max(...found.map(({ depth }) => depth)) - Math.max(...wanted)), `trial ${i}`).toBeLessThan(
      1e-3,
    );
    for (const { point, depth } of found) {
      for (const collider of [ground, body])
        expect(closestPoint(collider, point)?.distance, `trial ${i}`).toBeLessThan(Math.abs(depth) / 2 + 3e-3);
    }
    expect(contacts(body, ground, { margin: 0.02 }).map(({ normal }) => normal.y)).toEqual(
      manifolds.map(({ normal }) => expect.closeTo(-normal.y, 6)),
    );
  }
});

test('a crate that overhangs a ledge rests on the part that is over it', () => {
  const ledge = solid(voxels(seeded(1), 1).soup, { scale: 4, position: [-4, -4, -2] });
  for (const x of [-0.45, -0.2, 0.3]) {
    const manifolds = contacts(ledge, new Collider(box(1, 1, 1), { position: [x, 0.497, 0] }));
    expect(manifolds.map(({ normal }) => triple(normal))).toEqual([[0, 1, 0]]);
    expect(manifolds[0].points.map(({ point }) => point.x).sort((a, b) => a - b)).toEqual(
      [x - 0.5, x - 0.5, 0, 0].map((value) => expect.closeTo(value, 9)),
    );
  }
});

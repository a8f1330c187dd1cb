import { expect, test } from 'vitest';
import { box, cylinder, explain, hull, penetration, relate, sphere } from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cubeCorners,
  direction,
  overlapAlong,
  randomShape,
  triple,
} from '../../support/solids.js';

const crate = box(1, 2, 3);
const labelsOf = (a, b) => explain(a, b).rows.map(({ label }) => label);

test('two boxes in general position show 15 axes, even if scaled or made as hulls', () => {
  const random = seeded(1);
  for (let i = 0; i < 20; i++) {
    const labels = labelsOf(anywhere(random, crate), anywhere(random, hull(cubeCorners())).setScale(0.3, -1.7, 1));
    expect(labels.slice(0, 6)).toEqual(['A#1', 'A#2', 'A#3', 'B#1', 'B#2', 'B#3']);
    expect(labels.length).toBe(15);
  }
});

test('only exactly parallel axes are left out', () => {
  const turn = direction(seeded(2), 4);
  expect(labelsOf(at(crate, [0, 0, 0], turn), at(crate, [1, 0, 0], turn))).toEqual(['A#1', 'A#2', 'A#3']);
  expect(labelsOf(at(crate), at(crate, [1, 0, 0], about([1, 0, 0], Math.PI / 2)))).toEqual(['A#1', 'A#2', 'A#3']);
  const [a, b] = [0.3, 0.9].map((angle) => at(crate, [angle, 0, 0], about([0, 1, 0], angle)));
  expect(labelsOf(a, b)).toEqual(['A#1', 'A#2', 'A#3', 'B#1', 'B#3']);
  expect(labelsOf(at(crate), at(crate, [1, 0, 0], about([1, 2, 3], 1e-9))).length).toBe(15);
});

test('a round shape adds the axis of the nearest features', () => {
  const ledger = explain(at(box(2, 2, 2)), at(sphere(1), [1.8, 1.8, 0]));
  expect(ledger).toMatchObject({ relation: 'separate', tested: 4, critical: { label: 'nearest' } });
  expect(labelsOf(at(cylinder(1, 1)), at(sphere(1), [3, 0, 0]))).toEqual(['nearest']);
});

test('every margin is that of its shadows, and the critical one is the verdict and the depth', () => {
  const random = seeded(3);
  for (let i = 0; i < 120; i++) {
    const [a, b] = times(2, () => anywhere(random, randomShape(random)));
    const { relation, rows, critical } = explain(a, b);
    expect(relation).toBe(relate(a, b));
    expect(
      Math.max(...rows.map(({ axis, margin }) => Math.abs(overlapAlong(a, b, triple(axis)) - margin))),
    ).toBeLessThan(1e-10);
    if (relation === 'separate') expect(critical.margin).toBeLessThan(0);
    else expect(critical.margin).toBeCloseTo(penetration(a, b).depth, 10);
  }
});

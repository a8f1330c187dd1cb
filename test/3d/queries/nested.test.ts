import { describe, expect, test } from 'vitest';
import {
  box,
  closest,
  compound,
  contacts,
  contains,
  convex,
  cylinder,
  ellipsoid,
  encloses,
  explain,
  penetration,
  raycast,
  relate,
  sweep,
} from '../../../src/3d/index.js';
import { at } from '../../support/solids.js';

const queries = {
  relate,
  penetration,
  closest: (a, b) => closest(a, at(b.shape, [4, 1, 0])),
  contacts,
  explain,
  encloses: (a) => encloses(at(box(3, 3, 3)), a),
  contains: (a) => contains(a, [0.5, 0.5, 0.5]),
  raycast: (a) => raycast(a, [5, 0.3, 0.2], [-1, 0, 0]),
  sweep: (a, b) => sweep(at(b.shape, [4, 0.3, 0]), [-5, 0, 0], a),
  'turning sweep': (a, b) => sweep(at(b.shape, [4, 0.3, 0]), { x: -5, y: 0, z: 0, turn: [0, 1, 1] }, a),
};

describe.each([
  ['alone', (shape) => shape],
  ['in a compound', (shape) => compound([{ shape }, { shape: box(0.2, 0.2, 0.2), position: [-1, 0, 0] }])],
])('with a support function %s', (_, wrap) => {
  test.each(Object.entries(queries))('%s is undisturbed by the same query from inside it', (_, query) => {
    const inner = [at(wrap(ellipsoid(1, 0.9, 1.2))), at(cylinder(1, 1), [0.7, 0.9, 0])];
    const crate = at(box(2, 2, 2), [1.5, 0.2, 0], [0.1, 0.2, 0, 1]);
    const [wanted, answers] = [query(...inner), []];
    let isNesting = false;
    const support = ({ x, y, z }) => {
      if (isNesting && answers.length < 40) answers.push(query(...inner));
      return [x, y, z];
    };
    const ball = at(wrap(convex(support)));
    const alone = query(ball, crate);
    isNesting = true;
    expect(query(ball, crate)).toEqual(alone);
    expect(answers.length).toBeGreaterThan(0);
    for (const answer of answers) expect(answer).toEqual(wanted);
  });
});

test('a support function that throws leaves later queries right', () => {
  let isBroken = false;
  const ball = at(convex(({ x, y, z }) => (isBroken ? [NaN, 0, 0] : [x, y, z])));
  const crate = at(box(2, 2, 2), [1.5, 0, 0]);
  isBroken = true;
  expect(() => penetration(ball, crate)).toThrow('support(direction).x');
  isBroken = false;
  expect(penetration(ball, crate).depth).toBeCloseTo(0.5, 6);
});

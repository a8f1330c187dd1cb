// Rigid-body scenes as plain data, so that every engine plays the same one.
//
// A body has `parts`, each a `box` (its sides), a `ball` (its radius), a `rod` (a capsule along y, as half its length
// and its radius), a `hull` (its points) or a `mesh`, with an optional `offset`. `angle` is about z. Bodies of one
// `group` do not collide. A joint is a hinge in 2D, and a ball joint without limits in 3D.
import { seeded, times } from '../kit.js';

const grid = (columns, rows, make) => times(columns * rows, (i) => make(i % columns, Math.floor(i / columns), i));
const body = (part, position, more) => ({ parts: [part], position, angle: 0, ...more });
const wall = (box, position) => body({ box }, position, { isStatic: true });

function pyramid(rows, x = 0) {
  const crate = { box: [1, 1, 1] };
  return times(rows, (row) => times(rows - row, (i) => body(crate, [x + i + (row - rows) / 2, row + 0.5, 0]))).flat();
}

/** Each limb is the one that it hangs from, its length, and its heading from straight up. It starts at `from`, or at the end of that one. */
const LIMBS = [
  { parent: -1, length: 0.3, heading: 0, from: [0, 0.95] },
  { parent: 0, length: 0.3, heading: 0 },
  { parent: 1, length: 0.22, heading: 0 },
  ...[-1, 1].flatMap((side, i) => [
    { parent: 0, length: 0.44, heading: 3 * side, from: [-0.1 * side, 0.95] },
    { parent: 3 + 4 * i, length: 0.42, heading: 3.1 * side },
    { parent: 1, length: 0.3, heading: 1.9 * side, from: [-0.16 * side, 1.5] },
    { parent: 5 + 4 * i, length: 0.28, heading: 1.6 * side },
  ]),
];

function ragdolls(ground, places) {
  const [bodies, joints] = [ground, []];
  for (const { at, group } of places) {
    const [first, ends] = [bodies.length, []];
    const place = (x, y) => [at[0] + x, at[1] + y, at[2]];
    for (const { parent, length, heading, from = ends[parent] } of LIMBS) {
      const [x, y] = [-length * Math.sin(heading), length * Math.cos(heading)];
      if (parent >= 0)
        joints.push({ a: first + parent, b: bodies.length, anchor: place(...from), limits: [-0.7, 0.7] });
      bodies.push(
        body({ rod: [length / 2, 0.075] }, place(from[0] + x / 2, from[1] + y / 2), { angle: heading, group }),
      );
      ends.push([from[0] + x, from[1] + y]);
    }
  }
  return { steps: 180, bodies, joints };
}

function rubble(places) {
  const random = seeded(5);
  const onSphere = () => {
    const [height, turn] = [random.range(-1, 1), random.range(0, 2 * Math.PI)];
    const across = Math.sqrt(1 - height * height);
    return [across * Math.cos(turn), height, across * Math.sin(turn)].map((value) => value / 2);
  };
  const parts = [{ box: [0.7, 0.5, 0.8] }, { ball: 0.38 }, { rod: [0.25, 0.22] }];
  const next = () => parts[random.int(0, 3)] ?? { hull: times(16, onSphere) };
  return places.map((position) => body(next(), position, { angle: random.range(0, 6) }));
}

function hills(cells) {
  const side = cells + 1;
  const height = (x, z) => 2 + 0.6 * Math.sin(x / 3) + 0.5 * Math.cos(z / 4 + x / 9);
  return {
    positions: grid(side, side, (i, j) => [i - cells / 2, height(i, j), j - cells / 2]).flat(),
    indices: grid(cells, cells, (i, j) => [0, side, 1, 1, side, side + 1].map((k) => side * j + i + k)).flat(),
  };
}

/** `steps` are timed, after `settle` that are not. `top` is set where the last body should stay where it is. */
export const SCENES = {
  2: {
    'small-pyramid': () => ({ steps: 300, top: true, bodies: [wall([200, 2], [0, -1]), ...pyramid(20)] }),
    pyramid: () => ({ steps: 60, top: true, bodies: [wall([200, 2], [0, -1]), ...pyramid(100)] }),
    tumbler() {
      const parts = [-10, 10].flatMap((side) => [
        { box: [1, 21], offset: [side, 0] },
        { box: [19, 1], offset: [0, side] },
      ]);
      const grain = { box: [0.25, 0.25] };
      return {
        steps: 240,
        bodies: [
          wall([1, 1], [0, -30]),
          { parts, position: [0, 15], angle: 0, density: 50 },
          ...grid(50, 40, (i, j) => body(grain, [0.36 * i - 8.8, 0.4 * j + 6.5])),
        ],
        joints: [{ a: 0, b: 1, anchor: [0, 15], motorSpeed: 0.45, maxMotorTorque: 1e8 }],
      };
    },
    smash() {
      const brick = { box: [0.4, 0.4] };
      const ram = body({ box: [7, 7] }, [-9, 30], { density: 10, velocity: [40, 0] });
      return {
        steps: 90,
        gravity: 0,
        bodies: [ram, ...grid(50, 50, (i, j) => body(brick, [0.4 * i, 20.2 + 0.4 * j]))],
      };
    },
    net() {
      const knot = { ball: 0.35 };
      return {
        steps: 120,
        bodies: grid(50, 50, (i, j) => body(knot, [i, 80 - j], { group: 1, isStatic: j === 0 && i % 7 === 0 })),
        joints: grid(50, 50, (i, j, b) => [
          ...(i > 0 ? [{ a: b - 1, b, anchor: [i - 0.5, 80 - j] }] : []),
          ...(j > 0 ? [{ a: b - 50, b, anchor: [i, 80.5 - j] }] : []),
        ]).flat(),
      };
    },
    ragdolls: () =>
      ragdolls(
        times(300, (i) => wall([0.5, 0.5], [i / 2 - 15, -0.25])),
        grid(40, 5, (i, j) => ({ at: [3 * i + 0.4 * Math.sin(i + 2 * j), 1 + 2.1 * j, 0], group: 1 + j })),
      ),
    quiet: () => ({
      steps: 240,
      settle: 90,
      sleep: true,
      bodies: [
        ...times(20_000, (i) => wall([1, 1], [i - 10, -0.5])),
        ...times(500, (i) => pyramid(4, 90 + 7 * i)).flat(),
        ...times(50, (i) => body({ ball: 0.25 }, [1.2 * i, 4 + (i % 4)], { restitution: 0.95 })),
      ],
    }),
  },
  3: {
    pyramid: () => ({ steps: 90, top: true, bodies: [wall([200, 2, 200], [0, -1, 0]), ...pyramid(42)] }),
    pile: () => ({
      steps: 180,
      bodies: [
        wall([30, 2, 30], [0, -1, 0]),
        ...[-8, 8].flatMap((side) => [wall([2, 40, 18], [side, 20, 0]), wall([14, 40, 2], [0, 20, side])]),
        ...rubble(times(10, (y) => grid(11, 11, (x, z) => [1.2 * x - 6, 1 + 1.2 * y, 1.2 * z - 6])).flat()),
      ],
    }),
    terrain: () => ({
      steps: 180,
      bodies: [
        body({ mesh: hills(128) }, [0, 0, 0], { isStatic: true }),
        ...rubble(grid(32, 32, (x, z, i) => [2.4 * x - 37, 4 + (i % 5) / 2, 2.4 * z - 37])),
      ],
    }),
    ragdolls: () =>
      ragdolls(
        [wall([200, 2, 200], [0, -1, 0])],
        grid(25, 4, (i, j, n) => ({
          at: [3 * (i % 5) + 0.3 * Math.sin(n), 1 + 2.1 * j, 3 * Math.floor(i / 5) + 0.1 * Math.cos(n)],
          group: 1 + j,
        })),
      ),
  },
};

export const sceneOf = (dimension, name) => ({
  dimension,
  gravity: -10,
  sleep: false,
  settle: 0,
  joints: [],
  ...SCENES[dimension][name](),
});

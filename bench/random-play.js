// node bench/random-play.js LEVEL... [--layer NAME]... [--moves N] [--seed N] [--height H]
// A seeded player runs, jumps, drops and dashes through each level, 2D or 3D, and every move is audited by queries that
// share no logic with the mover. `--height` is the player's, in the level's units. The exit status is 1 on any fault.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import * as plane from '../dist/2d/index.js';
import * as space from '../dist/3d/index.js';
import { readScene } from '../dist/formats/index.js';
import { seeded } from './kit.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    layer: { type: 'string', multiple: true },
    moves: { type: 'string', default: '100000' },
    seed: { type: 'string', default: '1' },
    height: { type: 'string' },
  },
});
if (positionals.length === 0) {
  console.error('Name at least one level: node bench/random-play.js LEVEL...');
  process.exit(2);
}

/** The player starts afresh somewhere else this often, so that it sees all of the level. */
const LIFE = 500;
const plus = (a, b, factor = 1) => a.map((value, i) => value + factor * b[i]);
const list = (vector) => Object.values(vector);

function play({ dimension, colliders }) {
  const library = dimension === 2 ? plane : space;
  const { Collider, Mover, World, box, capsule, hull, relate } = library;
  const random = seeded(Number(values.seed) + 1000);
  const world = new World();
  // Editors have y down, and models have it up.
  const up = dimension === 2 ? [0, -1] : [0, 1, 0];
  for (const collider of colliders) {
    if (dimension === 2 && collider.data.class === 'platform') collider.oneWay = up;
    world.add(collider);
  }
  const solid = { filter: (collider) => collider.oneWay === null, sensors: false };
  const corners = colliders.flatMap(({ bounds }) => [list(bounds.min), list(bounds.max)]);
  const [low, high] = [Math.min, Math.max].map((pick) => up.map((_, i) => pick(...corners.map((corner) => corner[i]))));
  const height = Number(values.height ?? (dimension === 2 ? 48 : 1.8));
  const radius = height / 4;
  const shapes = [
    capsule(
      up.map((value) => -value * radius),
      up.map((value) => value * radius),
      radius,
    ),
    box(2 * radius, height, 2 * radius),
  ];
  const hero = new Collider(shapes[0]);
  const mover = new Mover(world, hero, { up, stepHeight: height / 5 });
  const counts = { moves: 0, grounded: 0, level: 0, dashes: 0, inside: 0, through: 0, stopped: 0 };

  const isClear = (from, to) => {
    const way = plus(to, from, -1);
    const maxDistance = Math.hypot(...way);
    return maxDistance === 0 || world.raycast(from, way, { ...solid, maxDistance }) === null;
  };
  // A long move may have gone round a corner. The places that the mover looked from are hints of the way it took.
  const { caster } = mover.context;
  const { cast } = caster;
  const hints = [];
  caster.cast = (motion) => (hints.push(list(caster.position).slice(0, dimension)), cast.call(caster, motion));
  const isJoined = (from, to) => {
    const reached = [from];
    for (const hint of hints) if (reached.some((point) => isClear(point, hint))) reached.push(hint);
    return reached.some((point) => isClear(point, to));
  };
  /** Whether nothing lies in the space that the player and nearly all of its skin would pass through. */
  const isOpen = (run) => {
    const start = hero.vertices().map(list);
    const reach = 1 + (2 * mover.skin) / Math.hypot(...run);
    const points = [...start, ...start.map((point) => plus(point, run, reach))];
    return world.query(new Collider(hull(points, { radius: hero.radius + 0.99 * mover.skin })), solid).length === 0;
  };
  const isOnLevel = () =>
    Math.abs(
      world.sweep(
        hero,
        up.map((value) => -4 * mover.skin * value),
      )?.normal.y,
    ) >
    1 - 1e-9;
  const fault = (kind, details) => counts[kind]++ < 3 && console.log(`  ${kind}: ${JSON.stringify(details)}`);

  let [life, rise, run, last] = [0, 0, up, null];
  while (counts.moves < Number(values.moves)) {
    if (
      life-- <= 0 ||
      list(hero.position).some((value, i) => Math.abs(2 * value - low[i] - high[i]) > high[i] - low[i] + 8 * height)
    ) {
      // Anywhere above something, inside a wall or not.
      hero.setShape(random.pick(shapes));
      do
        hero.position = plus(
          low.map((value, i) => random.range(value, high[i])),
          up,
          height,
        );
      while (
        world.raycast(
          hero.position,
          up.map((value) => -value),
        ) === null
      );
      last = mover.move(up.map(() => 0));
      [life, rise] = [LIFE, 0];
    }
    if (run === up || random.range(0, 1) < 0.04) {
      const pace = height * 10 ** random.range(-2, -0.5);
      run = up.map((value) => (value === 0 ? pace * random.range(-1, 1) : 0));
    }
    const isJumping = last.grounded && random.range(0, 1) < 0.03;
    rise = isJumping ? random.range(0.1, 0.35) * height : Math.max((last.grounded ? 0 : rise) - height / 80, -height);
    const isDash = random.range(0, 1) < 0.01;
    const motion = isDash ? up.map(() => random.range(-10, 10) * height) : plus(run, up, rise);
    const dropThrough = random.range(0, 1) < 0.01;
    const isLevel = last.grounded && isOnLevel() && !isJumping && !isDash && isOpen(run);

    const from = list(hero.position);
    hints.length = 0;
    last = mover.move(motion, { dropThrough });
    const to = list(hero.position);
    if (last.onCeiling) rise = Math.min(rise, 0);

    counts.moves++;
    counts.grounded += +last.grounded;
    counts.level += +isLevel;
    counts.dashes += +isDash;
    const details = { shape: hero.shape.type, from, motion, to };
    if (world.query(hero, solid).some((other) => relate(hero, other) === 'overlapping')) fault('inside', details);
    if (!isClear(from, to) && !isJoined(from, to)) fault('through', details);
    const progress = plus(to, from, -1).reduce((sum, value, i) => sum + value * run[i], 0) / Math.hypot(...run);
    if (isLevel && progress < Math.hypot(...run) * (1 - 1e-6)) fault('stopped', details);
  }
  return counts;
}

for (const path of positionals) {
  const { moves, grounded, level, dashes, inside, through, stopped } = play(
    await readScene(path, { layers: values.layer }),
  );
  console.log(
    `${basename(path)}: ${moves} moves (${grounded} grounded, ${level} on open level ground, ${dashes} dashes): ` +
      `${inside} inside a solid, ${through} through one, ${stopped} stopped on level ground`,
  );
  if (inside + through + stopped > 0) process.exitCode = 1;
}

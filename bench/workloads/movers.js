// A thousand characters run and jump on a level of separate tiles, against Rapier's character controller.
import { box, capsule, Collider, Mover, polygon, World } from '../../dist/2d/index.js';
import { race, rapier, report, seeded, times } from '../kit.js';

const [MOVERS, FRAMES, COLUMNS, STOREYS] = [1000, 10, 250, 10];
const [SKIN, STEP, SNAP, SLOPE] = [0.01, 0.3, 0.3, 0.87];
const Rapier = await rapier('rapier2d-simd');
const { ColliderDesc } = Rapier;
const random = seeded(9);

/** Each storey is a floor between two walls, with blocks and pairs of ramps on it. A tile is a metre. */
const tiles = [];
for (let storey = 0; storey < STOREYS; storey++) {
  const y = 6 * storey;
  for (let x = 0; x < COLUMNS; x++) tiles.push({ x, y });
  for (let up = 1; up < 6; up++) tiles.push({ x: 0, y: y + up }, { x: COLUMNS - 1, y: y + up });
  for (let x = 4; x < COLUMNS - 6; x += random.int(6, 12)) {
    tiles.push({ x: x + 1, y: y + 1 });
    if (random.int(0, 1)) tiles.push({ x, y: y + 1, ramp: 1 }, { x: x + 2, y: y + 1, ramp: -1 });
  }
}
const wedge = (side) => [
  [-0.5, -0.5],
  [0.5, -0.5],
  [side / 2, 0.5],
];
const starts = times(MOVERS, () => ({ x: random.range(2, COLUMNS - 3), y: 6 * random.int(0, STOREYS - 1) + 2.5 }));

/** The same game for both sides. `step(i, motion)` moves one character, and says whether it is grounded. */
function play(step) {
  const dice = seeded(2);
  const velocities = times(MOVERS, () => ({ x: dice.pick([-0.1, 0.1]), y: 0 }));
  const tally = { moves: 0, grounded: 0 };
  const run = () => {
    for (let frame = 0; frame < FRAMES; frame++) {
      velocities.forEach((velocity, i) => {
        velocity.y -= 0.008;
        if (dice.range(0, 1) < 0.01) velocity.x = -velocity.x;
        tally.moves++;
        if (!step(i, velocity)) return;
        tally.grounded++;
        velocity.y = dice.range(0, 1) < 0.01 ? 0.16 : 0;
      });
    }
  };
  return { run, tally };
}

function ours(shape) {
  const world = new World();
  const shapes = { 1: polygon(wedge(1)), [-1]: polygon(wedge(-1)), 0: box(1, 1) };
  for (const { x, y, ramp = 0 } of tiles) world.add(new Collider(shapes[ramp], { position: [x, y], static: true }));
  const options = { up: [0, 1], skin: SKIN, stepHeight: STEP, snapDistance: SNAP, maxSlope: SLOPE };
  const movers = starts.map((position) => new Mover(world, new Collider(shape, { position }), options));
  return play((i, motion) => movers[i].move(motion).grounded);
}

function theirs(describe) {
  const world = new Rapier.World({ x: 0, y: 0 });
  for (const { x, y, ramp } of tiles) {
    const tile = ramp ? ColliderDesc.convexHull(new Float32Array(wedge(ramp).flat())) : ColliderDesc.cuboid(0.5, 0.5);
    world.createCollider(tile.setTranslation(x, y));
  }
  world.step();
  // On both sides the characters pass through each other. Made after the step, these are not in its broad phase.
  const colliders = starts.map(({ x, y }) => world.createCollider(describe().setTranslation(x, y)));
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(STEP, 0.05, false);
  controller.enableSnapToGround(SNAP);
  controller.setMaxSlopeClimbAngle(SLOPE);
  controller.setMinSlopeSlideAngle(SLOPE);
  const places = starts.map((start) => ({ ...start }));
  return play((i, motion) => {
    controller.computeColliderMovement(colliders[i], motion);
    const { x, y } = controller.computedMovement();
    places[i].x += x;
    places[i].y += y;
    colliders[i].setTranslation(places[i]);
    return controller.computedGrounded();
  });
}

const bodies = [
  ['capsules', capsule([0, -0.4], [0, 0.4], 0.35), () => ColliderDesc.capsule(0.4, 0.35)],
  ['boxes', box(0.7, 1.5), () => ColliderDesc.cuboid(0.35, 0.75)],
];
for (const [name, shape, describe] of bodies) {
  const sides = { oneshadow: ours(shape), rapier: theirs(describe) };
  // Everyone lands before the timing starts.
  for (const side of Object.values(sides)) times(3, side.run);
  const results = race(sides, { rounds: 7 });
  const share = ({ tally }) => `${Math.round((100 * tally.grounded) / tally.moves)}% grounded`;
  console.log(`${MOVERS} ${name} on ${tiles.length} tiles, a frame`);
  report(`oneshadow, ${share(sides.oneshadow)}`, results.oneshadow.time / FRAMES, 'ms');
  const theirTime = (results.rapier.time / FRAMES).toPrecision(3);
  report(`rapier, ${theirTime} ms, ${share(sides.rapier)}`, results.rapier.ratio, 'x', { atLeast: 3 });
}

// A seeded tour of the library that hashes every bit of every result. It runs unchanged in any engine.
import * as flat from 'oneshadow/2d';
import * as solid from 'oneshadow/3d';
import { Body, DistanceJoint, HingeJoint, Simulation } from 'oneshadow/physics2d';
import * as physics3d from 'oneshadow/physics3d';
import { seeded, times } from '../support/random.ts';

const random = seeded(2026);
const bits = new DataView(new ArrayBuffer(8));
let hash = 0;

function note(value) {
  if (typeof value === 'number') {
    if (Number.isNaN(value)) throw new Error('A result is NaN');
    bits.setFloat64(0, value);
    for (const at of [0, 4]) hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ bits.getInt32(at), 0x9e3779b1);
  } else if (typeof value !== 'object' || value === null)
    for (const letter of String(value)) note(letter.charCodeAt(0));
  else for (const part of 'shape' in value ? [value.id] : Object.values(value)) note(part);
}

const point = (dimension, reach) => times(dimension, () => random.range(-reach, reach));
const size = () => random.range(0.4, 1.6);
const steps = [
  [-1, -1],
  [1, -1],
  [1, 0],
  [0, 0],
  [0, 1],
  [-1, 1],
];

function collider(library, spread, id) {
  const dimension = library === flat ? 2 : 3;
  const makers = [
    () => library.box(...times(dimension, size)),
    () => library.capsule(point(dimension, 1), point(dimension, 1), 0.3),
    () => library.segment(point(dimension, 1), point(dimension, 1)),
    () => library.hull(times(random.pick([5, 30]), () => point(dimension, 1))),
    () =>
      library.compound(
        times(2, () => ({ shape: library.box(...times(dimension, size)), position: point(dimension, 1) })),
      ),
    ...(library === flat
      ? [() => flat.circle(size()), () => flat.polygon(steps), () => flat.ellipse(size(), size())]
      : [
          () => solid.sphere(size()),
          () => solid.cylinder(size(), size()),
          () => solid.ellipsoid(size(), size(), size()),
        ]),
  ];
  const turn = library === flat ? { angle: random.range(-7, 7) } : { rotation: point(4, 1) };
  return new library.Collider(random.pick(makers)(), { id, position: point(dimension, spread), ...turn });
}

function pairs(library, dimension) {
  for (let i = 0; i < 150; i++) {
    const [a, b] = times(2, (id) => collider(library, 1.5, id));
    for (const query of ['relate', 'penetration', 'closest', 'contacts', 'explain']) note(library[query](a, b));
    const [x, y, z] = point(dimension, 3);
    const motion = dimension === 2 ? { x, y, angle: i % 3 } : { x, y, z, turn: { x: 0, y: i % 3, z: 0 } };
    note([library.sweep(a, motion, b), library.raycast(a, point(dimension, 2), point(dimension, 1))]);
  }
}

function worlds(library, dimension) {
  for (const broadPhase of ['auto', 'grid', 'sweep', 'bvh']) {
    const world = new library.World({ broadPhase });
    const colliders = times(50, (id) => collider(library, 7, id));
    for (const each of colliders) world.add(each);
    for (const event of ['begin', 'end']) world.on(event, (a, b) => note([event, a, b]));
    for (let frame = 0; frame < 3; frame++) {
      for (const each of colliders.slice(20)) each.setPosition(...point(dimension, 7));
      world.collide((...visit) => note(visit));
      note([world.query(colliders[0]), world.raycastAll(point(dimension, 7), point(dimension, 1))]);
    }
  }
}

function movers(library, dimension) {
  const world = new library.World();
  for (let id = 0; id < 40; id++) world.add(collider(library, 6, id));
  const hero = new library.Collider(library.box(...times(dimension, () => 0.5)));
  const mover = new library.Mover(world, hero, { up: [0, 1, 0].slice(0, dimension), stepHeight: 0.2 });
  for (let i = 0; i < 300; i++) note([mover.move(point(dimension, 0.6)), hero.position]);
}

function solver() {
  const simulation = new Simulation({ gravity: { x: 0, y: -10 } });
  simulation.add(new Body(new flat.Collider(flat.box(60, 2), { position: [0, -7] }), { type: 'static' }));
  const shapes = [flat.box(1, 1), flat.circle(0.5), flat.polygon(steps)];
  const bodies = times(
    30,
    (i) => new Body(new flat.Collider(shapes[i % 3], { position: point(2, 5) }), { restitution: 0.2 }),
  );
  for (const body of bodies) simulation.add(body);
  simulation.add(new HingeJoint(bodies[0], bodies[1], { anchor: [0, 0] }));
  simulation.add(new DistanceJoint(bodies[2], bodies[3], { hertz: 2 }));
  for (let i = 0; i < 120; i++) simulation.step(1 / 60);
  note(bodies.map((body) => [body.collider.position, body.collider.angle, body.velocity]));
}

function meshes() {
  const soup = solid.mesh(
    times(150, () => point(3, 2)).flatMap((middle) => times(9, (k) => middle[k % 3] + random.range(-0.4, 0.4))),
  );
  note(solid.selfIntersections(soup));
  for (let i = 0; i < 12; i++) {
    const [a, b] = times(2, () => new solid.Collider(soup, { position: point(3, 2), rotation: point(4, 1) }));
    const ball = new solid.Collider(solid.sphere(0.3), { position: point(3, 2) });
    note([solid.trianglePairs(a, b), solid.closest(a, b), solid.penetration(a, ball), solid.contacts(a, ball)]);
    note([solid.raycast(a, point(3, 2), point(3, 1)), solid.sweep(ball, point(3, 4), a)]);
  }
}

function solver3d() {
  const simulation = new physics3d.Simulation({ gravity: [0, -10, 0] });
  const heights = times(81, () => random.range(0, 1));
  simulation.add(new solid.Collider(solid.heightfield(heights, { columns: 9, cellSize: 3 }), { position: [0, -5, 0] }));
  const bodies = times(20, (id) => {
    const options = { restitution: 0.2, rollingResistance: 0.05, angularVelocity: point(3, 3) };
    return simulation.add(new physics3d.Body(collider(solid, 3, id), options));
  });
  simulation.add(new physics3d.BallJoint(bodies[0], bodies[1], { swing: 0.5, twist: [-0.3, 0.3] }));
  simulation.add(new physics3d.HingeJoint(bodies[2], bodies[3], { axis: [1, 2, 3], limits: [-1, 1] }));
  for (let i = 0; i < 90; i++) simulation.step(1 / 60);
  note(bodies.map((body) => [body.collider.position, body.collider.rotation, body.velocity, body.angularVelocity]));
}

/** The running hash after each part, so that a difference shows where it began. */
export function tour() {
  const both = (part) => () => (part(flat, 2), part(solid, 3));
  const parts = { pairs: both(pairs), worlds: both(worlds), movers: both(movers), solver, meshes, solver3d };
  return Object.entries(parts)
    .map(([name, run]) => (run(), `${name} ${(hash >>> 0).toString(16)}`))
    .join(', ');
}

// Bodies on terrain: resting contacts, thrown spheres, movers and deep pushes, on a mesh and on the same height field.
import {
  box,
  capsule,
  Collider,
  contacts,
  cylinder,
  heightfield,
  mesh,
  Mover,
  penetration,
  sphere,
  sweep,
  World,
} from '../../dist/3d/index.js';
import { race, report, seeded, times } from '../kit.js';

const [SIDE, COUNT] = [257, 200];
const random = seeded(3);
const places = times(SIDE * SIDE, (i) => [(i % SIDE) - (SIDE - 1) / 2, Math.floor(i / SIDE) - (SIDE - 1) / 2]);
const hills = ([x, z]) => 0.5 * Math.sin(x / 2) * Math.cos(z / 3);
const corners = times((SIDE - 1) ** 2, (cell) => cell + Math.floor(cell / (SIDE - 1)));
const indices = corners.flatMap((at) => [0, SIDE, 1, 1, SIDE, SIDE + 1].map((k) => at + k));
const grounds = {
  'a flat mesh': mesh(
    places.flatMap(([x, z]) => [x, 0, z]),
    indices,
  ),
  'a hilly mesh': mesh(
    places.flatMap(([x, z]) => [x, hills([x, z]), z]),
    indices,
  ),
  'a hilly height field': heightfield(places.map(hills), { columns: SIDE }),
};

for (const [name, shape] of Object.entries(grounds)) {
  const ground = new Collider(shape);
  const scatter = (body, y) =>
    times(
      COUNT,
      () =>
        new Collider(body, {
          position: [random.range(-99, 99), y, random.range(-99, 99)],
          rotation: [0, random.range(-1, 1), 0, 1],
        }),
    );
  const landed = (body) =>
    scatter(body, 3).map((one) =>
      one.setPosition(one.position.x, 2.997 - 6 * sweep(one, [0, -6, 0], ground).time, one.position.z),
    );
  const each = (bodies, ask) => ({ run: () => bodies.reduce((sum, body) => sum + ask(body), 0) });
  const options = { margin: 0.02, out: [] };
  const rest = (body) => each(landed(body), (one) => contacts(ground, one, options).length);
  const world = new World().add(ground);
  const walk = (body) => {
    const movers = landed(body).map((one) => new Mover(world, one, { up: [0, 1, 0] }));
    let turn = 0;
    return each(
      movers,
      (mover) => +mover.move([0.08 * Math.cos((turn += 1e-4)), -0.05, 0.08 * Math.sin(turn)]).grounded,
    );
  };
  const results = race(
    {
      'contacts of a box': rest(box(1, 1, 1)),
      'contacts of a sphere': rest(sphere(0.5)),
      'contacts of a capsule': rest(capsule([-0.5, 0, 0], [0.5, 0, 0], 0.3)),
      'a thrown sphere': each(scatter(sphere(0.4), 2), (one) => sweep(one, [3, -3, 2], ground)?.time ?? 1),
      'a move of a capsule': walk(capsule([0, -0.5, 0], [0, 0.5, 0], 0.4)),
      'a move of a cylinder': walk(cylinder(0.4, 1.8)),
      'the push of a half-buried box of 5': each(scatter(box(5, 5, 5), 0), (one) => penetration(ground, one).depth),
    },
    { rounds: 3 },
  );
  console.log(`On ${name}`);
  for (const [job, { time }] of Object.entries(results)) report(job, (1000 * time) / COUNT, 'µs');
}

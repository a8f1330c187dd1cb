// Depth and normal of two convex polygons, both posed anew for each query. The answer is the sum of the depths.
import { Polygon as Check2dPolygon, System } from 'check2d';
import Matter from 'matter-js';
import * as planck from 'planck';
import SAT from 'sat';
import { Collider, penetration, polygon } from '../../dist/2d/index.js';
import { compare, rapier, seeded, times } from '../kit.js';
import { convexPolygon, twoPoses } from '../shapes.js';

const COUNT = 4096;
const RAPIER = await rapier('rapier2d-simd');
const vectors = (points) => points.map(([x, y]) => ({ x, y }));

// Each side has a loop of its own, so that its calls can be inlined as they would be in a game.
const sides = {
  oneshadow(outlines, poses) {
    const bodies = outlines.map((points) => new Collider(polygon(points)));
    const options = { out: {} };
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        const a = bodies[i & 63].setPosition(poses[at], poses[at + 1]).setAngle(poses[at + 2]);
        const b = bodies[64 + (i >> 6)].setPosition(poses[at + 3], poses[at + 4]).setAngle(poses[at + 5]);
        const hit = penetration(a, b, options);
        if (hit !== null) sum += hit.depth;
      }
      return sum;
    };
  },
  sat(outlines, poses) {
    const bodies = outlines.map(
      (points) =>
        new SAT.Polygon(
          new SAT.V(),
          points.map(([x, y]) => new SAT.V(x, y)),
        ),
    );
    const response = new SAT.Response();
    const posed = (body, at) => ((body.pos.x = poses[at]), (body.pos.y = poses[at + 1]), body.setAngle(poses[at + 2]));
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        const [a, b] = [posed(bodies[i & 63], at), posed(bodies[64 + (i >> 6)], at + 3)];
        if (SAT.testPolygonPolygon(a, b, response.clear())) sum += response.overlap;
      }
      return sum;
    };
  },
  check2d(outlines, poses) {
    const system = new System();
    const bodies = outlines.map((points) => new Check2dPolygon({ x: 0, y: 0 }, vectors(points)));
    const posed = (body, at) => {
      body.setPosition(poses[at], poses[at + 1], false).setAngle(poses[at + 2], false);
      body.bbox = body.getAABBAsBBox();
      return body;
    };
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        const [a, b] = [posed(bodies[i & 63], at), posed(bodies[64 + (i >> 6)], at + 3)];
        if (system.checkCollision(a, b)) sum += system.response.overlap;
      }
      return sum;
    };
  },
  'matter-js'(outlines, poses) {
    const { Body, Collision, Vertices } = Matter;
    const bodies = outlines.map((points) => {
      const body = Body.create({ vertices: vectors(points), position: Vertices.centre(vectors(points)) });
      Body.setCentre(body, { x: 0, y: 0 });
      return body;
    });
    const posed = (body, at) => {
      Body.setPosition(body, { x: poses[at], y: poses[at + 1] });
      Body.setAngle(body, poses[at + 2]);
      return body;
    };
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        sum += Collision.collides(posed(bodies[i & 63], at), posed(bodies[64 + (i >> 6)], at + 3))?.depth ?? 0;
      }
      return sum;
    };
  },
  planck(outlines, poses) {
    const bodies = outlines.map((points) => new planck.Polygon(vectors(points)));
    const [manifold, inWorld] = [new planck.Manifold(), new planck.WorldManifold()];
    const [first, second] = times(2, () => planck.Transform.identity());
    const pose = (to, at) => (to.p.setNum(poses[at], poses[at + 1]), to.q.setAngle(poses[at + 2]), to);
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        planck.CollidePolygons(manifold, bodies[i & 63], pose(first, at), bodies[64 + (i >> 6)], pose(second, at + 3));
        if (manifold.pointCount === 0) continue;
        const { separations } = manifold.getWorldManifold(inWorld, first, 0, second, 0);
        sum -= Math.min(0, separations[0], separations[manifold.pointCount - 1]);
      }
      return sum;
    };
  },
  Rapier(outlines, poses) {
    const world = new RAPIER.World({ x: 0, y: 0 });
    const shapes = outlines.map((points) => RAPIER.ColliderDesc.convexPolyline(Float32Array.from(points.flat())));
    const bodies = shapes.map((shape) => world.createCollider(shape));
    const posed = (body, at) => (
      body.setTranslation({ x: poses[at], y: poses[at + 1] }),
      body.setRotation(poses[at + 2]),
      body
    );
    return () => {
      let sum = 0;
      for (let i = 0, at = 0; i < COUNT; i++, at += 6) {
        sum -= posed(bodies[i & 63], at).contactCollider(posed(bodies[64 + (i >> 6)], at + 3), 0)?.distance ?? 0;
      }
      return sum;
    };
  },
};

const random = seeded(1);
const tile = [
  [-8, -8],
  [8, -8],
  [8, 8],
  [-8, 8],
];
/** Most are exactly flush; one in sixteen is sunk, so that there is a depth to agree on. */
const flush = (i) => [16 * i, 0, 0, 16 * i + (i % 16 ? 16 : 15), random.int(-14, 14), 0];
const scenes = [
  [
    '4 to 8 corners',
    (i) => convexPolygon(random, 4 + (i % 5), 1, random.range(0.6, 1)),
    () => twoPoses(random, 0.85, 2.35),
  ],
  ['thin shapes', (i) => convexPolygon(random, 4 + (i % 5), 1.5, 0.15), () => twoPoses(random, 0.2, 1.7)],
  ['flush tiles', () => tile, flush],
  ['64 corners', () => convexPolygon(random, 64, 1, random.range(0.6, 1)), () => twoPoses(random, 1.05, 2.55)],
];
for (const [title, makeOutline, makePoses] of scenes) {
  const [outlines, poses] = [times(128, makeOutline), Float64Array.from(times(COUNT, makePoses).flat())];
  // planck takes no more than 12 corners.
  const able = Object.entries(sides).filter(([name]) => name !== 'planck' || outlines[0].length <= 12);
  const racers = Object.fromEntries(able.map(([name, make]) => [name, { run: make(outlines, poses) }]));
  compare(`${COUNT} pairs, ${title}`, racers, { agreement: 0.01, rounds: 7, warmUp: 200 });
}

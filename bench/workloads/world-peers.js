// One frame of 10,000 moving polygons: pose each, and find every pair with its depth. The answer is the count of pairs.
import { System } from 'check2d';
import Matter from 'matter-js';
import * as planck from 'planck';
import SAT from 'sat';
import { crowd, ourWorld, rapierCrowd } from '../crowds.js';
import { compare, rapier } from '../kit.js';

const RAPIER = await rapier('rapier2d-simd');
const vectors = (points) => points.map(([x, y]) => ({ x, y }));

const sides = {
  oneshadow: (scene) => ourWorld(scene).frame,
  /** It has no broad phase, so it gets what its users would write: a sweep along x over bounding circles. */
  sat({ shapes, picks, poses }) {
    const DIAMETER = 2.4;
    const corners = (pick) => shapes[pick].points.map(([x, y]) => new SAT.V(x, y));
    const bodies = picks.map((pick) => new SAT.Polygon(new SAT.V(), corners(pick)));
    const [sorted, response] = [[...bodies], new SAT.Response()];
    return () => {
      let count = 0;
      bodies.forEach((body, i) => {
        body.pos.x = poses[3 * i];
        body.pos.y = poses[3 * i + 1];
        body.setAngle(poses[3 * i + 2]);
      });
      sorted.sort((a, b) => a.pos.x - b.pos.x);
      sorted.forEach((a, i) => {
        for (let j = i + 1; j < sorted.length && sorted[j].pos.x - a.pos.x < DIAMETER; j++) {
          const b = sorted[j];
          if (Math.abs(b.pos.y - a.pos.y) < DIAMETER && SAT.testPolygonPolygon(a, b, response.clear())) count++;
        }
      });
      return count;
    };
  },
  check2d({ shapes, picks, poses }) {
    const system = new System();
    const at = (i) => ({ x: poses[3 * i], y: poses[3 * i + 1] });
    const bodies = picks.map((pick, i) => system.createPolygon(at(i), vectors(shapes[pick].points), { padding: 0.2 }));
    return () => {
      let count = 0;
      bodies.forEach((body, i) =>
        body.setPosition(poses[3 * i], poses[3 * i + 1], false).setAngle(poses[3 * i + 2], false),
      );
      system.update();
      // It reports each pair from both sides.
      system.checkAll(() => void count++);
      return count / 2;
    };
  },
  'matter-js'({ shapes, picks, poses }) {
    const { Body, Detector, Vertices } = Matter;
    const bodies = picks.map((pick) => {
      const vertices = vectors(shapes[pick].points);
      const body = Body.create({ vertices, position: Vertices.centre(vertices) });
      Body.setCentre(body, { x: 0, y: 0 });
      return body;
    });
    const detector = Detector.create({ bodies: [...bodies] });
    return () => {
      bodies.forEach((body, i) => {
        Body.setAngle(body, poses[3 * i + 2]);
        Body.setPosition(body, { x: poses[3 * i], y: poses[3 * i + 1] });
      });
      return Detector.collisions(detector).length;
    };
  },
  /** Only the first half of a step, so that it solves nothing. */
  planck({ shapes, picks, poses }) {
    const world = new planck.World();
    const at = (i) => ({ x: poses[3 * i], y: poses[3 * i + 1] });
    const bodies = picks.map((pick, i) => {
      const [body, shape] = [world.createDynamicBody(at(i)), new planck.Polygon(vectors(shapes[pick].points))];
      // Without the skin that it gives polygons, it answers the same question.
      shape.m_radius = 0;
      body.createFixture(shape);
      return body;
    });
    return () => {
      let count = 0;
      bodies.forEach((body, i) => body.setTransform(at(i), poses[3 * i + 2]));
      world.findNewContacts();
      world.updateContacts();
      for (let contact = world.getContactList(); contact; contact = contact.getNext()) count += +contact.isTouching();
      return count;
    };
  },
  Rapier(scene) {
    const { frame } = rapierCrowd(RAPIER, scene);
    return () => frame().count;
  },
};

const racers = Object.entries(sides).map(([name, make]) => {
  const scene = crowd({ count: 10_000, hasDiscs: false });
  return [name, { prepare: scene.prepare, run: make(scene) }];
});
compare('10,000 moving polygons', Object.fromEntries(racers), { rounds: 7 });

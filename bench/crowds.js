// The scenes that the world workloads share, and our side of them.
import { circle, Collider, polygon, World } from '../dist/2d/index.js';
import { seeded, times } from './kit.js';
import { convexPolygon } from './shapes.js';

/** Moves the first `moving` poses, each `stride` numbers: `dimension` that stay in the room, then angles. */
export function drift(poses, speeds, { moving, stride, dimension, side }) {
  for (let i = 0; i < stride * moving; i++) {
    poses[i] += speeds[i];
    if (i % stride < dimension ? poses[i] < 0 || poses[i] > side : Math.abs(poses[i]) > 7) speeds[i] *= -1;
  }
}

/** Bodies at one density whatever their number: each meets about one other. Equal arguments give equal crowds. */
export function crowd({ count, moving = count, giants = 0, hasDiscs = true, density = 1 / 7 }) {
  const random = seeded(3);
  const side = Math.sqrt(count / density);
  const shapes = times(200, (i) => {
    const size = random.range(0.6, 1.2) * (i < giants ? 8 : 1);
    if (hasDiscs && i % 4 === 3) return { radius: 0.8 * size };
    return { points: convexPolygon(random, random.int(4, 8), size, random.range(0.6, 1) * size) };
  });
  const poses = Float64Array.from({ length: 3 * count }, (_, i) => random.range(0, i % 3 < 2 ? side : 6));
  const speeds = poses.map(() => random.range(-0.07, 0.07));
  const prepare = () => drift(poses, speeds, { moving, stride: 3, dimension: 2, side });
  return { side, moving, shapes, picks: times(count, () => random.int(0, 199)), poses, prepare };
}

/** A frame poses each moving body and reads every pair's depth and normal. Its answer is the sum of the depths. */
export function ourWorld({ moving, shapes, picks, poses, prepare }, options) {
  const world = new World(options);
  const made = shapes.map(({ points, radius }) => (points ? polygon(points) : circle(radius)));
  const bodies = picks.map((pick, i) => {
    const place = { position: [poses[3 * i], poses[3 * i + 1]], angle: poses[3 * i + 2] };
    return new Collider(made[pick], { ...place, static: i >= moving });
  });
  for (const body of bodies) world.add(body);
  const sum = new Float64Array(2);
  const visit = (_, __, hit) => {
    sum[0] += hit.depth;
    sum[1] += hit.normal.x;
  };
  const frame = () => {
    sum[0] = 0;
    for (let i = 0; i < moving; i++) bodies[i].setPosition(poses[3 * i], poses[3 * i + 1]).setAngle(poses[3 * i + 2]);
    return world.collide(visit);
  };
  return { world, bodies, prepare, frame, run: () => (frame(), sum[0]) };
}

/** Colliders with no rigid bodies, so that Rapier's step does nothing but find contacts. */
export function rapierWorld(RAPIER, descriptions, moving) {
  const { ActiveCollisionTypes, ActiveEvents, EventQueue } = RAPIER;
  const [world, queue, touching] = [new RAPIER.World({ x: 0, y: 0, z: 0 }), new EventQueue(true), new Map()];
  const bodies = descriptions.map((description, i) => {
    if (i < moving) description.setActiveCollisionTypes(ActiveCollisionTypes.ALL | ActiveCollisionTypes.FIXED_FIXED);
    return world.createCollider(description.setActiveEvents(ActiveEvents.COLLISION_EVENTS));
  });
  const numbers = new Map(bodies.map(({ handle }, i) => [handle, i]));
  const track = (a, b, hasBegun) => {
    const [i, j] = [numbers.get(a), numbers.get(b)];
    const key = Math.min(i, j) * bodies.length + Math.max(i, j);
    if (hasBegun) touching.set(key, [bodies[i], bodies[j]]);
    else touching.delete(key);
  };
  const total = { depth: 0, count: 0, normal: 0 };
  const measure = (manifold) => {
    let depth = 0;
    for (let i = manifold.numContacts() - 1; i >= 0; i--) depth = Math.max(depth, -manifold.contactDist(i));
    total.depth += depth;
    total.normal += manifold.normal().x;
    total.count += +(depth > 0);
  };
  const collide = () => {
    total.depth = total.count = 0;
    world.step(queue);
    queue.drainCollisionEvents(track);
    for (const [a, b] of touching.values()) world.contactPair(a, b, measure);
    return total;
  };
  return { world, bodies, collide };
}

export function rapierCrowd(RAPIER, { moving, shapes, picks, poses, prepare }) {
  const { ColliderDesc } = RAPIER;
  const descriptions = picks.map((pick, i) => {
    const { points, radius } = shapes[pick];
    const shape = points ? ColliderDesc.convexPolyline(Float32Array.from(points.flat())) : ColliderDesc.ball(radius);
    return shape.setTranslation(poses[3 * i], poses[3 * i + 1]).setRotation(poses[3 * i + 2]);
  });
  const { world, bodies, collide } = rapierWorld(RAPIER, descriptions, moving);
  const spot = { x: 0.5, y: 0.5 };
  const frame = () => {
    for (let i = 0; i < moving; i++) {
      spot.x = poses[3 * i];
      spot.y = poses[3 * i + 1];
      bodies[i].setTranslation(spot);
      bodies[i].setRotation(poses[3 * i + 2]);
    }
    return collide();
  };
  return { world, prepare, frame, run: () => frame().depth };
}

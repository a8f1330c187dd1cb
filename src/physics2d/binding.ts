// The plane, as the dynamics need it.
import { checkCollider, Collider } from '../2d/collider.js';
import { type Point, readPoint } from '../2d/math/vector.js';
import { writeFacing } from '../2d/placement.js';
import { massProperties } from '../2d/shapes/mass-properties.js';
import type { Shape } from '../2d/shapes/shape.js';
import { Tiles } from '../2d/shapes/tiles.js';
import { World } from '../2d/world/index.js';
import { checkNumber } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { sinCos } from '../core/trig.js';
import type { Binding, MassProperties } from '../dynamics/binding.js';
import { vec } from '../dynamics/transforms.js';
import type { Vec } from '../world/vec.js';
import { kernel } from './kernel.generated.js';
import { NarrowPhase } from './narrow.js';
import { PieceLoader, piecesOf, wholeOf } from './pieces.js';

const masses = /* @__PURE__ */ new WeakMap<object, MassProperties>();

function turn(vector: Vec, cos: number, sin: number): Vec {
  const { x, y } = vector;
  vector.x = cos * x - sin * y;
  vector.y = sin * x + cos * y;
  return vector;
}

export const BINDING: Readonly<Binding> = {
  dimension: 2,
  kernel,
  identity: [0],

  isCollider: (value) => value instanceof Collider,
  checkCollider,
  readPoint(call, name, point: Point, out) {
    readPoint(call, name, point, out);
    out.z = 0;
    return out;
  },
  readSpin(call, name, spin, out) {
    out.z = checkNumber(call, name, spin);
    out.x = out.y = 0;
    return out;
  },
  vector: ({ x, y }) => ({ x: x + 0, y: y + 0 }),
  spin: ({ z }) => z + 0,
  inertia: (tensor) => tensor?.[8] ?? Infinity,
  pose: ({ position: { x, y }, rotation: [angle] }) => ({ position: { x: x + 0, y: y + 0 }, angle }),

  rotate([angle], vector) {
    const { cos, sin } = sinCos(angle);
    return turn(vector, cos, sin);
  },
  compose: ([outer], [inner]) => [outer + inner],
  invert: ([angle]) => [0 - angle],
  blend: ([from], [to], share) => [from + share * (to - from)],
  twist: ([angle]) => angle,

  toWorld({ pose }: Collider, point) {
    turn(point, pose.cos, pose.sin);
    point.x += pose.x;
    point.y += pose.y;
    return point;
  },
  toLocal({ pose }: Collider, point) {
    point.x -= pose.x;
    point.y -= pose.y;
    return turn(point, pose.cos, -pose.sin);
  },
  rotationOf: ({ pose }: Collider) => [pose.angle],
  place(collider: Collider, numbers, position, rotation) {
    const { pose } = collider;
    if (pose.x === numbers[position] && pose.y === numbers[position + 1] && pose.angle === numbers[rotation]) return;
    pose.x = numbers[position];
    pose.y = numbers[position + 1];
    pose.angle = numbers[rotation];
    pose.turn();
    collider.owner?.moved(collider.slot);
  },
  facingOf(collider: Collider) {
    const facing = vec();
    return writeFacing(collider, facing) ? turn(facing, collider.pose.cos, -collider.pose.sin) : null;
  },
  reshape(collider: Collider, shape: Shape, scale: Point) {
    collider.setScale(1).setShape(shape).scale = scale;
  },

  massOf(call, { geometry }: Collider) {
    if (geometry instanceof Tiles) {
      throw new OneshadowError(
        'unsupported',
        `${call}: a TileGrid has no mass. Make it static or kinematic, or use its shape.`,
      );
    }
    let mass = masses.get(geometry);
    if (!mass) {
      const { measure, x, y, inertia } = massProperties(geometry);
      masses.set(geometry, (mass = { measure, center: vec(x, y), inertia: [0, 0, 0, 0, 0, 0, 0, 0, inertia] }));
    }
    return mass;
  },
  piecesOf,
  wholeOf,
  createPieceLoader: () => new PieceLoader(),
  createNarrowPhase: () => new NarrowPhase(),
  createWorld: () => new World(),
};

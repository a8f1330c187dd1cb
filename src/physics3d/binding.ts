// Space, as the dynamics need it.
import { checkCollider, Collider } from '../3d/collider.js';
import { isBeneath } from '../3d/composite/beneath.js';
import { meshesOf } from '../3d/composite/composite.js';
import { Penetration } from '../3d/convex/penetration.js';
import { type Point, readPoint } from '../3d/math/vector.js';
import { Heightfield } from '../3d/mesh/heightfield.js';
import { writeFacing } from '../3d/placement.js';
import { inertiaOf } from '../3d/shapes/mass-properties.js';
import type { Shape } from '../3d/shapes/shape.js';
import { World } from '../3d/world/index.js';
import type { Binding, MassProperties } from '../dynamics/binding.js';
import { vec } from '../dynamics/transforms.js';
import type { Vec } from '../world/vec.js';
import { kernel } from './kernel.generated.js';
import { NarrowPhase } from './narrow.js';
import { PieceLoader, piecesOf, wholeOf } from './pieces.js';
import { blend, compose, invert, rotate, twist } from './quaternions.js';
import { solidOf } from './solids.js';

const masses = /* @__PURE__ */ new WeakMap<object, MassProperties>();
const beneath = /* @__PURE__ */ new Penetration();

const vector = ({ x, y, z }: Vec): object => ({ x: x + 0, y: y + 0, z: z + 0 });

function readVector(call: string, name: string, point: Point, out: Vec): Vec {
  readPoint(call, name, point, out);
  return out;
}

export const BINDING: Readonly<Binding> = {
  dimension: 3,
  kernel,
  identity: [0, 0, 0, 1],

  isCollider: (value) => value instanceof Collider,
  checkCollider,
  readPoint: readVector,
  readSpin: readVector,
  vector,
  spin: vector,
  inertia: (tensor) => tensor?.map((value) => value + 0) ?? [Infinity, 0, 0, 0, Infinity, 0, 0, 0, Infinity],
  pose: ({ position, rotation: [x, y, z, w] }) => ({ position: vector(position), rotation: { x, y, z, w } }),

  rotate,
  compose,
  invert,
  blend,
  twist,

  toWorld: ({ pose }: Collider, point) => pose.toWorld(point) as Vec,
  toLocal: ({ pose }: Collider, point) => pose.toLocal(point) as Vec,
  rotationOf: ({ pose }: Collider) => [pose.qx, pose.qy, pose.qz, pose.qw],
  place(collider: Collider, numbers, position, rotation) {
    const { pose } = collider;
    const isTurned =
      pose.qw !== numbers[rotation + 3] ||
      pose.qx !== numbers[rotation] ||
      pose.qy !== numbers[rotation + 1] ||
      pose.qz !== numbers[rotation + 2];
    if (
      !isTurned &&
      pose.x === numbers[position] &&
      pose.y === numbers[position + 1] &&
      pose.z === numbers[position + 2]
    )
      return;
    pose.x = numbers[position];
    pose.y = numbers[position + 1];
    pose.z = numbers[position + 2];
    pose.qx = numbers[rotation];
    pose.qy = numbers[rotation + 1];
    pose.qz = numbers[rotation + 2];
    pose.qw = numbers[rotation + 3];
    pose.turn();
    collider.owner?.moved(collider.slot);
  },
  facingOf(collider: Collider) {
    const facing = vec();
    return writeFacing(collider, facing) ? (collider.pose.unrotate(facing) as Vec) : null;
  },
  reshape(collider: Collider, shape: Shape, scale: Point) {
    collider.setScale(1).setShape(shape).scale = scale;
  },

  massOf(call, { geometry, shape, factors }: Collider) {
    let mass = masses.get(geometry);
    if (!mass) {
      const properties = solidOf(call, shape).massProperties(factors);
      const { volume, x, y, z } = properties;
      const measure = volume || 2 * geometry.outerRadius || 1;
      masses.set(geometry, (mass = { measure, center: vec(x, y, z), inertia: [...inertiaOf(properties)] }));
    }
    return mass;
  },
  piecesOf,
  wholeOf,
  createPieceLoader: () => new PieceLoader(),
  createNarrowPhase: () => new NarrowPhase(),
  createWorld: () => new World(),

  terrain: {
    isTerrain: ({ geometry }: Collider) => meshesOf(geometry).some(({ source }) => source instanceof Heightfield),
    lift({ geometry, pose }: Collider, point, collider: Collider) {
      if (!isBeneath(geometry, pose, point, beneath)) return;
      const height = beneath.depth + collider.geometry.outerRadius;
      const { x, y, z } = collider.pose;
      collider.setPosition(x + height * beneath.x, y + height * beneath.y, z + height * beneath.z);
    },
  },
};

// What the bytes of a snapshot cannot hold: the objects themselves. With these, a restore also undoes what was added,
// removed or reshaped since.
import type { AnyCollider, TileVersion } from '../binding.js';
import type { BodyState, Fixture } from '../body-state.js';
import type { Host } from '../host.js';
import type { JointState } from '../joints/joint-state.js';

interface Role {
  fixture: Fixture;
  geometry: object;
  shape: unknown;
  scale: unknown;
  /** A tile grid has this in place of a shape. */
  tiles: TileVersion | undefined;
}

export interface Members {
  bodies: BodyState[];
  joints: JointState[];
  /** In the order in which they came, and once it is needed, the place of each. */
  colliders: AnyCollider[];
  places?: Map<unknown, number>;
  /** For each body, its colliders as they were. */
  roles: Role[][];
  /** The kernel's records of the bodies and then of the joints, for as long as these are the present members. */
  addresses: Int32Array;
}

export function membersOf(host: Host): Members {
  const [bodies, joints] = [[...host.bodies.keys()], [...host.joints]];
  const roleOf = (fixture: Fixture): Role => {
    const { collider } = fixture;
    const tiles = collider.markTiles?.();
    return { fixture, geometry: collider.geometry, shape: tiles ? null : collider.shape, scale: collider.scale, tiles };
  };
  const addresses = Int32Array.from([...bodies, ...joints], ({ record }) => record?.at ?? 0);
  return {
    bodies,
    joints,
    colliders: [...host.fixtures.keys()],
    roles: bodies.map(({ fixtures }) => fixtures.map(roleOf)),
    addresses,
  };
}

/** Makes the bodies, their colliders and the joints these members. Bodies that need not move keep their records. */
export function recall(host: Host, { bodies, joints, colliders, roles }: Members): void {
  for (const body of bodies) if (body.host !== host) host.checkNewBody('restore', body);
  const [present, presentJoints] = [[...host.bodies.keys()], [...host.joints]];
  const hasItsFixtures = ({ fixtures }: BodyState, i: number): boolean =>
    fixtures.length === roles[i].length && fixtures.every((fixture, k) => fixture === roles[i][k].fixture);
  let kept = 0;
  while (kept < bodies.length && bodies[kept] === present[kept] && hasItsFixtures(bodies[kept], kept)) kept++;
  for (const body of present.slice(kept).reverse()) host.removeBody(body);
  let keptJoints = 0;
  while (keptJoints < joints.length && joints[keptJoints] === presentJoints[keptJoints] && joints[keptJoints].host)
    keptJoints++;
  for (const joint of presentJoints.slice(keptJoints).reverse()) if (joint.host) host.removeJoint(joint);

  bodies.forEach((body, i) => {
    if (i >= kept) {
      for (const { collider } of body.fixtures) collider.observer = null;
      body.fixtures.splice(0, Infinity, ...roles[i].map(({ fixture }) => fixture));
      for (const { collider } of body.fixtures) collider.observer = body;
      body.edit(true);
      host.addBody(body);
    }
    for (const { fixture, geometry, shape, scale, tiles } of roles[i]) {
      const { collider } = fixture;
      if (tiles) collider.revertTiles?.(tiles);
      if (collider.geometry === geometry) continue;
      if (tiles) Reflect.set(collider, 'scale', scale);
      else host.binding.reshape(collider, shape, scale);
    }
  });
  host.reorder(colliders);
  for (const joint of joints.slice(keptJoints)) host.addJoint(joint);
}

// The peers, each at its own default quality, with the friction and damping of ours.
import { rapier } from '../kit.js';
import { FRICTION, STEP } from './ours.js';

const quaternionOf = (angle) => ({ x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) });

export async function box2d() {
  const b2 = await (await import('box2d3-wasm')).default();
  const vector = ([x, y] = [0, 0]) => new b2.b2Vec2(x, y);
  function addPart(id, settings, { box, ball, rod, offset }) {
    if (box) {
      const polygon = b2.b2MakeOffsetBox(box[0] / 2, box[1] / 2, vector(offset), b2.b2MakeRot(0));
      return b2.b2CreatePolygonShape(id, settings, polygon);
    }
    if (ball)
      return b2.b2CreateCircleShape(id, settings, Object.assign(new b2.b2Circle(), { center: vector(), radius: ball }));
    const capsule = { center1: vector([0, -rod[0]]), center2: vector([0, rod[0]]), radius: rod[1] };
    return b2.b2CreateCapsuleShape(id, settings, Object.assign(new b2.b2Capsule(), capsule));
  }
  return ({ gravity, sleep, bodies, joints }) => {
    const world = b2.b2CreateWorld(
      Object.assign(b2.b2DefaultWorldDef(), { gravity: vector([0, gravity]), enableSleep: sleep }),
    );
    const ids = bodies.map(
      ({ parts, position, angle, velocity, isStatic, density = 1, restitution = 0, group = 0 }) => {
        const [body, shape] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
        body.type = b2.b2BodyType[isStatic ? 'b2_staticBody' : 'b2_dynamicBody'];
        Object.assign(body, {
          position: vector(position),
          rotation: b2.b2MakeRot(angle),
          linearVelocity: vector(velocity),
        });
        shape.density = density;
        shape.filter.groupIndex = -group;
        Object.assign(shape.material, { friction: FRICTION, restitution });
        const id = b2.b2CreateBody(world, body);
        for (const part of parts) addPart(id, shape, part);
        return id;
      },
    );
    for (const { a, b, anchor, limits, ...motor } of joints) {
      const hinge = Object.assign(b2.b2DefaultRevoluteJointDef(), motor, { enableMotor: 'motorSpeed' in motor });
      for (const [side, i] of Object.entries({ A: a, B: b })) {
        hinge.base[`bodyId${side}`] = ids[i];
        hinge.base[`localFrame${side}`].p = b2.b2Body_GetLocalPoint(ids[i], vector(anchor));
        hinge.base[`localFrame${side}`].q = b2.b2MakeRot(-bodies[i].angle);
      }
      if (limits) [hinge.enableLimit, hinge.lowerAngle, hinge.upperAngle] = [true, ...limits];
      b2.b2CreateRevoluteJoint(world, hinge);
    }
    return {
      step: () => b2.b2World_Step(world, STEP, 4),
      positions: () => ids.map((id) => b2.b2Body_GetPosition(id)),
      free: () => b2.b2DestroyWorld(world),
    };
  };
}

export async function rapier3d() {
  const { ColliderDesc, JointData, RigidBodyDesc, World } = await rapier('rapier3d-simd');
  function describe({ box, ball, rod, hull, mesh }) {
    if (box) return ColliderDesc.cuboid(...box.map((side) => side / 2));
    if (ball) return ColliderDesc.ball(ball);
    if (rod) return ColliderDesc.capsule(...rod);
    if (hull) return ColliderDesc.convexHull(new Float32Array(hull.flat()));
    return ColliderDesc.trimesh(new Float32Array(mesh.positions), new Uint32Array(mesh.indices));
  }
  function toLocal({ position, angle }, point) {
    const [x, y, z] = point.map((value, axis) => value - position[axis]);
    return { x: x * Math.cos(angle) + y * Math.sin(angle), y: y * Math.cos(angle) - x * Math.sin(angle), z };
  }
  return ({ gravity, sleep, bodies, joints }) => {
    const world = new World({ x: 0, y: gravity, z: 0 });
    const made = bodies.map(({ parts: [part], position, angle, isStatic, group = 0 }) => {
      const settings = isStatic ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic().setCanSleep(sleep);
      const body = world.createRigidBody(settings.setTranslation(...position).setRotation(quaternionOf(angle)));
      const groups = (0x10000 << group) | (group ? 0xffff ^ (1 << group) : 0xffff);
      world.createCollider(describe(part).setFriction(FRICTION).setCollisionGroups(groups), body);
      return body;
    });
    for (const { a, b, anchor } of joints) {
      const ball = JointData.spherical(toLocal(bodies[a], anchor), toLocal(bodies[b], anchor));
      world.createImpulseJoint(ball, made[a], made[b], true);
    }
    return {
      step: () => world.step(),
      positions: () => made.map((body) => body.translation()),
      free: () => world.free(),
    };
  };
}

export async function jolt() {
  const J = await (await import('jolt-physics')).default();
  /** A moving body's object layer is its group. */
  const STILL = 5;
  function describe({ box, ball, rod, hull, mesh }) {
    if (box) return new J.BoxShapeSettings(new J.Vec3(...box.map((side) => side / 2)));
    if (ball) return new J.SphereShapeSettings(ball);
    if (rod) return new J.CapsuleShapeSettings(...rod);
    if (hull) {
      const settings = new J.ConvexHullShapeSettings();
      for (const point of hull) settings.mPoints.push_back(new J.Vec3(...point));
      return settings;
    }
    const [{ positions, indices }, vertices, triangles] = [mesh, new J.VertexList(), new J.IndexedTriangleList()];
    for (let i = 0; i < positions.length; i += 3) vertices.push_back(new J.Float3(...positions.slice(i, i + 3)));
    for (let i = 0; i < indices.length; i += 3)
      triangles.push_back(new J.IndexedTriangle(...indices.slice(i, i + 3), 0));
    return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList());
  }
  function start() {
    const settings = new J.JoltSettings();
    const [pairs, trees] = [
      new J.ObjectLayerPairFilterTable(STILL + 1),
      new J.BroadPhaseLayerInterfaceTable(STILL + 1, 2),
    ];
    pairs.EnableCollision(0, 0);
    for (let layer = 0; layer <= STILL; layer++) {
      trees.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer === STILL ? 0 : 1));
      for (let other = 0; other < layer; other++) pairs.EnableCollision(layer, other);
    }
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = trees;
    settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, STILL + 1);
    return new J.JoltInterface(settings);
  }
  return ({ gravity, sleep, bodies, joints }) => {
    const engine = start();
    const system = engine.GetPhysicsSystem();
    const manager = system.GetBodyInterface();
    system.SetGravity(new J.Vec3(0, gravity, 0));
    const made = bodies.map(({ parts: [part], position, angle, isStatic, group = 0 }) => {
      const pose = [new J.RVec3(...position), new J.Quat(...Object.values(quaternionOf(angle)))];
      const kind = isStatic ? [J.EMotionType_Static, STILL] : [J.EMotionType_Dynamic, group];
      const settings = new J.BodyCreationSettings(describe(part).Create().Get(), ...pose, ...kind);
      Object.assign(settings, { mFriction: FRICTION, mLinearDamping: 0, mAngularDamping: 0, mAllowSleeping: sleep });
      const body = manager.CreateBody(settings);
      manager.AddBody(body.GetID(), J.EActivation_Activate);
      return body;
    });
    for (const { a, b, anchor } of joints) {
      const ball = new J.PointConstraintSettings();
      ball.mPoint1 = ball.mPoint2 = new J.RVec3(...anchor);
      system.AddConstraint(ball.Create(made[a], made[b]));
    }
    system.OptimizeBroadPhase();
    const read = (point) => ({ x: point.GetX(), y: point.GetY(), z: point.GetZ() });
    return {
      step: () => engine.Step(STEP, 1),
      positions: () => made.map((body) => read(body.GetPosition())),
      free: () => J.destroy(engine),
    };
  };
}

// The peers of `plane-cliffs`. `make` gives a peer's form of one of our shapes, or nothing if it has none. Each query
// gives a number, so that a peer counts only where its answer agrees with ours.
import * as planck from 'planck';
import SAT from 'sat';
import { rapier } from './kit.js';

const R = await rapier('rapier2d-simd');
const vector = ([x, y]) => ({ x, y });
const STILL = { x: 0, y: 0 };
/** Every sweep and ray starts this far off in x, and comes back as far. */
export const AFAR = 4;
const BACK = { x: -AFAR, y: 0 };
/** The angle of a turning sweep. */
export const TURN = 2;

/** The corners of a convex shape with no radius. */
function cornersOf({ type, points, radius, width, height, a, b }) {
  if (type === 'box') return [-1, 1, 1, -1].map((sign, i) => [(sign * width) / 2, ((i < 2 ? -1 : 1) * height) / 2]);
  return type === 'segment' ? [a, b] : type === 'hull' && radius === 0 ? points : null;
}

const world = new R.World(STILL);

function describe({ definition, cells }, scale) {
  const { type, radius, points } = definition;
  const flat = (list) => Float32Array.from(list.flat(), (value) => scale * value);
  if (cells)
    return R.ColliderDesc.voxels(
      Int32Array.from(cells.solid.flat()),
      vector([cells.size, cells.size].map((side) => scale * side)),
    );
  if (type === 'circle') return R.ColliderDesc.ball(scale * radius);
  if (type === 'box') return R.ColliderDesc.cuboid((scale * definition.width) / 2, (scale * definition.height) / 2);
  if (type === 'segment') return R.ColliderDesc.segment(vector(flat(definition.a)), vector(flat(definition.b)));
  if (type === 'capsule') return R.ColliderDesc.capsule(scale * definition.b[1], scale * radius);
  if (type === 'hull' && radius > 0) return R.ColliderDesc.roundConvexPolyline(flat(points), scale * radius);
  if (type === 'hull') return R.ColliderDesc.convexPolyline(flat(points));
  if (type === 'polyline') return R.ColliderDesc.polyline(flat(points));
  if (type !== 'polygon') return null;
  // The sweep's outlines are all in full view of their origins, so a fan fills them.
  const fan = points.flatMap((_, i) => [points.length, i, (i + 1) % points.length]);
  return R.ColliderDesc.trimesh(flat([...points, [0, 0]]), Uint32Array.from(fan));
}

const withRapier = {
  make(source, scale) {
    const description = describe(source, scale);
    return description && world.createCollider(description);
  },
  free: (collider) => world.removeCollider(collider, false),
  place(collider, x, y, angle) {
    collider.setTranslation({ x, y });
    collider.setRotation(angle);
  },
  relate: (a, b) => +(a.contactCollider(b, 0) !== null),
  penetration: (a, b) => -(a.contactCollider(b, 0)?.distance ?? 0),
  closest: (a, b) => Math.max(a.contactCollider(b, 2 * AFAR)?.distance ?? NaN, 0),
  sweep: (a, b) => a.castCollider(BACK, b, STILL, 0, 1, true)?.time_of_impact ?? 1,
  closestPoint(a, _, x, y) {
    const { point, isInside } = a.projectPoint({ x, y }, false);
    return (isInside ? -1 : 1) * Math.hypot(point.x - x, point.y - y);
  },
  raycast: (a, _, x, y) =>
    AFAR * (a.castRayAndGetNormal(new R.Ray({ x: x + AFAR, y }, BACK), 9, true)?.timeOfImpact ?? 0),
};

const response = new SAT.Response();
const satTests = [SAT.testPolygonPolygon, SAT.testPolygonCircle, SAT.testCirclePolygon, SAT.testCircleCircle];
const testSat = (a, b, out) => satTests[2 * (a.r !== undefined) + (b.r !== undefined)](a, b, out);

const withSat = {
  make({ definition }, scale) {
    if (definition.type === 'circle') return new SAT.Circle(new SAT.Vector(), scale * definition.radius);
    const corners = cornersOf(definition)?.map(([x, y]) => new SAT.Vector(scale * x, scale * y));
    return corners && new SAT.Polygon(new SAT.Vector(), corners);
  },
  place(shape, x, y, angle) {
    shape.pos = new SAT.Vector(x, y);
    shape.setAngle?.(angle);
  },
  relate: (a, b) => +testSat(a, b),
  penetration: (a, b) => (testSat(a, b, response.clear()) ? response.overlap : 0),
};

const [distanceInput, distanceOutput] = [new planck.DistanceInput(), new planck.DistanceOutput()];
const [impactInput, impactOutput] = [new planck.TOIInput(), new planck.TOIOutput()];
const [simplex, manifold, inWorld] = [new planck.SimplexCache(), new planck.Manifold(), new planck.WorldManifold()];

function timeOfImpact(a, b, turn) {
  const { proxyA, proxyB, sweepA, sweepB } = impactInput;
  proxyA.set(a.shape, 0);
  proxyB.set(b.shape, 0);
  sweepA.setTransform(a.pose);
  sweepB.setTransform(b.pose);
  sweepA.c.x -= AFAR;
  sweepA.a += turn;
  impactInput.tMax = 1;
  planck.TimeOfImpact(impactOutput, impactInput);
  return impactOutput.t;
}

const withPlanck = {
  make({ definition }, scale) {
    const pose = planck.Transform.identity();
    if (definition.type === 'circle') return { shape: new planck.Circle(scale * definition.radius), pose };
    const corners = cornersOf(definition)?.map(([x, y]) => ({ x: scale * x, y: scale * y }));
    if (!(corners?.length <= 4)) return null;
    return { shape: corners.length === 2 ? new planck.Edge(...corners) : new planck.Polygon(corners), pose };
  },
  place: ({ pose }, x, y, angle) => pose.set({ x, y }, angle),
  relate: (a, b) => +planck.testOverlap(a.shape, 0, b.shape, 0, a.pose, b.pose),
  contacts(a, b) {
    if (a.shape.m_type !== 'polygon' || b.shape.m_type !== 'polygon') return NaN;
    planck.CollidePolygons(manifold, a.shape, a.pose, b.shape, b.pose);
    return +(manifold.pointCount > 0 && manifold.getWorldManifold(inWorld, a.pose, 0, b.pose, 0) !== undefined);
  },
  closest(a, b) {
    distanceInput.proxyA.set(a.shape, 0);
    distanceInput.proxyB.set(b.shape, 0);
    distanceInput.transformA.set(a.pose);
    distanceInput.transformB.set(b.pose);
    distanceInput.useRadii = true;
    simplex.count = 0;
    planck.Distance(distanceOutput, simplex, distanceInput);
    return distanceOutput.distance;
  },
  sweep: (a, b) => timeOfImpact(a, b, 0),
  'turning sweep': (a, b) => timeOfImpact(a, b, TURN),
};

/** `agreement` is how far an answer may be from ours. planck keeps a skin of 0.01 on each polygon. */
export const peers = [
  { name: 'Rapier', agreement: 1e-3, ...withRapier },
  { name: 'sat', agreement: 1e-9, ...withSat },
  { name: 'planck', agreement: 0.025, ...withPlanck },
];

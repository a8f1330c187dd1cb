// A ray against a mesh's triangles. It is watertight, and it hits what it only grazes, to within rounding.
import { ROUNDOFF } from '../../core/tolerances.js';
import { copy, load, normalize, perpendicular, Scratch, store, cross, type Vector } from '../math/vector.js';
import { LineWalk } from './line-walk.js';
import type { MeshSite } from './mesh.js';
import { leafEnd, leafStart } from './tree.js';

/** What a cast needs of a ray, and fills in. */
export interface Line {
  readonly origin: Vector;
  readonly direction: Vector;
  distance: number;
  readonly normal: Vector;
}

/** A triangle whose normal has a smaller cosine with the ray is met edge on. */
const EDGE_ON = 1e-12;

const walk = /* @__PURE__ */ new LineWalk();
const normal = /* @__PURE__ */ new Scratch();
const across = /* @__PURE__ */ new Scratch();
const upward = /* @__PURE__ */ new Scratch();
/** The ray's frame among the soup's positions: its origin, then axes across it, upward and along it, in world units. */
const frame = /* @__PURE__ */ new Float64Array(12);
/** A triangle in that frame, so that the ray is the z axis. */
const seen = /* @__PURE__ */ new Float64Array(9);
const found = /* @__PURE__ */ new (class {
  distance = NaN;
  nearest = NaN;
  error = NaN;
})();

function aim(site: MeshSite, { origin, direction }: Line): void {
  const { line } = walk;
  const { tree, mesh } = site;
  store(line, 0, origin);
  store(line, 3, direction);
  site.bringIn(line, 0, frame, 0);
  store(frame, 3, perpendicular(across, direction));
  store(frame, 6, cross(upward, direction, across));
  store(frame, 9, direction);
  for (let at = 3; at < 12; at += 3) site.turnIn(frame, at, frame, at);
  for (let at = 3; at < 12; at++) frame[at] *= mesh.map.stretch;
  for (let k = 0; k < 3; k++) frame[k] = tree.origin[k] + tree.unit * frame[k];
  const distance = Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z);
  found.error = site.error / 8 + 16 * ROUNDOFF * distance;
}

function look(positions: Float32Array | Float64Array, indices: Uint32Array | null, slot: number): void {
  for (let corner = 0; corner < 3; corner++) {
    const at = 3 * (indices === null ? 3 * slot + corner : indices[3 * slot + corner]);
    const x = positions[at] - frame[0];
    const y = positions[at + 1] - frame[1];
    const z = positions[at + 2] - frame[2];
    seen[3 * corner] = frame[3] * x + frame[4] * y + frame[5] * z;
    seen[3 * corner + 1] = frame[6] * x + frame[7] * y + frame[8] * z;
    seen[3 * corner + 2] = frame[9] * x + frame[10] * y + frame[11] * z;
  }
}

/** Whether the ray meets the triangle that was last looked at. If so, sets `found.distance`. */
function meetsSeen(): boolean {
  const first = seen[3] * seen[7] - seen[4] * seen[6];
  const second = seen[6] * seen[1] - seen[7] * seen[0];
  const third = seen[0] * seen[4] - seen[1] * seen[3];
  const area = first + second + third;
  const total = Math.abs(first) + Math.abs(second) + Math.abs(third);
  const width = Math.abs(seen[0] - seen[3]) + Math.abs(seen[3] - seen[6]) + Math.abs(seen[6] - seen[0]);
  const height = Math.abs(seen[1] - seen[4]) + Math.abs(seen[4] - seen[7]) + Math.abs(seen[7] - seen[1]);
  const slack = 2 * found.error * (width + height);
  if (total - Math.abs(area) > 2 * slack) return false;
  if (total > Math.abs(area) || total <= slack) return grazesSeen();
  found.distance = (first * seen[2] + second * seen[5] + third * seen[8]) / area;
  return found.distance >= -found.error;
}

/** The same where the ray runs by an edge or in the triangle's plane, or the triangle has no area. */
function grazesSeen(): boolean {
  const { error } = found;
  let enter = Infinity;
  let leave = -Infinity;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const x = seen[to] - seen[from];
    const y = seen[to + 1] - seen[from + 1];
    // Each end counts by itself too, for an edge that runs along the ray.
    for (let pass = 0; pass < 2; pass++) {
      const nearest = pass === 0 ? 0 : -(seen[from] * x + seen[from + 1] * y) / (x * x + y * y);
      const missX = seen[from] + nearest * x;
      const missY = seen[from + 1] + nearest * y;
      if (!(nearest >= 0 && nearest <= 1 && missX * missX + missY * missY <= error * error)) continue;
      const distance = seen[from + 2] + nearest * (seen[to + 2] - seen[from + 2]);
      enter = Math.min(enter, distance);
      leave = Math.max(leave, distance);
    }
  }
  found.distance = enter;
  return leave >= -error;
}

/** Sets `normal`, in the ray's frame, for the triangle last looked at. It is zero if that has no area. */
function findFacing(): void {
  load(across, seen, 3);
  load(upward, seen, 6);
  across.x -= seen[0];
  across.y -= seen[1];
  across.z -= seen[2];
  upward.x -= seen[0];
  upward.y -= seen[1];
  upward.z -= seen[2];
  normalize(cross(normal, across, upward));
}

/** The first triangle within the ray's `distance`, or -1. A hit lowers that, and sets the normal against the ray. */
export function castAtTriangles(site: MeshSite, ray: Line): number {
  const { soup } = site.mesh;
  const upright = soup.treeForRay();
  const positions = upright === null ? soup.positions : upright.corners;
  const indices = upright === null ? soup.sorted() : null;
  const { order } = upright ?? site.tree;
  let nearest = -1;
  aim(site, ray);
  const tie = 4 * found.error;
  walk.limit = ray.distance + tie;
  for (walk.start(site, true, upright); walk.next();) {
    for (let slot = leafStart(walk.leaf), end = leafEnd(walk.leaf); slot < end; slot++) {
      look(positions, indices, slot);
      if (!meetsSeen() || found.distance > walk.limit) continue;
      findFacing();
      // At an edge, the triangle that faces the ray best is the one hit, in whatever order they come.
      const gain = Math.abs(normal.z) - Math.abs(ray.normal.z) || nearest - order[slot];
      if (nearest >= 0 && found.distance > found.nearest - tie && gain < 0) continue;
      nearest = order[slot];
      copy(ray.normal, normal);
      found.nearest = found.distance;
      walk.limit = found.distance + tie;
    }
  }
  if (nearest < 0) return nearest;
  ray.distance = found.nearest > found.error ? Math.min(found.nearest, ray.distance) : 0;
  turnOut(ray, Math.abs(ray.normal.z) > EDGE_ON);
  return nearest;
}

/** Takes the normal from the ray's frame to the world's. A triangle met edge on gives only the ray's own line. */
function turnOut({ normal: result, direction }: Line, hasFace: boolean): void {
  const sign = result.z > 0 ? -1 : 1;
  const x = hasFace ? sign * result.x : 0;
  const y = hasFace ? sign * result.y : 0;
  const z = hasFace ? sign * result.z : -1;
  cross(upward, direction, perpendicular(across, direction));
  result.x = x * across.x + y * upward.x + z * direction.x;
  result.y = x * across.y + y * upward.y + z * direction.y;
  result.z = x * across.z + y * upward.z + z * direction.z;
}

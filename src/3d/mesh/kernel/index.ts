// A ray against a BVH with four children to a node, in single precision, as in Wald, Benthin and Boulos, "Getting Rid of
// Packets", 2008. It decides nothing: it lists the triangles that the ray may meet, nearer ones roughly first.
import {
  addressOf,
  at,
  bit,
  f32x4,
  type Floats,
  type i32,
  type Lanes,
  lanesAtLeast,
  local,
  type Ref,
  type Refs,
  type Run,
  type Struct,
} from '../../../wide/kernel/dialect.js';

/** A ray's speed along an axis is taken as at least this. The margin covers that bend. */
const LEAST_SPEED = 1e-8;

/** The ray in the space of the boxes. It starts within 5 units of the origin, and its direction has length 1. */
export interface WideRay extends Struct {
  x: number;
  y: number;
  z: number;
  directionX: number;
  directionY: number;
  directionZ: number;
  /** How far from a box or a triangle it may pass. That must cover the rounding of single precision. */
  margin: number;
  /** How far it goes. It may be lowered between calls. */
  limit: number;
}

/** Four AABBs: the x, y and z of their centres, then of their half sizes. */
interface WideNode extends Struct {
  boxes: Floats<24>;
  /** Four links: the address of a node, or the complement of a leaf's. */
  links: Floats<4>;
}

/** Up to four triangles: the x, y and z of their first corners, of their second, and of their third. */
interface WideLeaf extends Struct {
  corners: Floats<36>;
  /** Their numbers, and -1 for an empty lane. */
  triangles: Floats<4>;
}

interface Pending extends Struct {
  link: i32;
  /** When the ray enters it: the bits of a float, which sort as the float does, since it is not negative. */
  time: i32;
}

interface Walk extends Struct {
  /** For each axis, in every lane: the ray's start, the time for one unit, and that without its sign. */
  slabs: Floats<36>;
  /** The frame in which the ray is the last axis, in every lane: two shears, three shifts, and the time for one unit. */
  frame: Floats<24>;
  /** Where that frame's axes are among a corner's twelve floats. */
  across: i32;
  upward: i32;
  along: i32;
  /** The current leaf, and a bit for each of its triangles that is still to be listed. */
  leaf: Ref<WideLeaf>;
  unlisted: i32;
  top: i32;
  times: Floats<4>;
  /** Three for each level of the deepest tree, and one more. */
  pending: Run<Pending, 388>;
}

const walk = local<Walk>();

/** Four floats, read as whole numbers. */
function bitsOf(floats: Floats): Refs<i32> {
  return at<Refs<i32>>(addressOf(floats));
}

export function startRay(ray: WideRay, root: i32): void {
  const starts = at<Run<number>>(addressOf(ray));
  const speeds = at<Run<number>>(addressOf(ray) + 24);
  for (let k = 0; k < 3; k++) {
    const pace = 1 / (Math.abs(speeds[k]) < LEAST_SPEED ? LEAST_SPEED : speeds[k]);
    f32x4.store(walk.slabs, 12 * k, f32x4.splat(starts[k]));
    f32x4.store(walk.slabs, 12 * k + 4, f32x4.splat(pace));
    f32x4.store(walk.slabs, 12 * k + 8, f32x4.splat(Math.abs(pace)));
  }
  const faster = bit(Math.abs(speeds[1]) > Math.abs(speeds[0]));
  const along = faster + (2 - faster) * bit(Math.abs(speeds[2]) > Math.abs(speeds[faster]));
  const across = bit(along === 0);
  const upward = 3 - along - across;
  const pace = 1 / speeds[along];
  f32x4.store(walk.frame, 0, f32x4.splat(speeds[across] * pace));
  f32x4.store(walk.frame, 4, f32x4.splat(speeds[upward] * pace));
  f32x4.store(walk.frame, 8, f32x4.splat(starts[across] - speeds[across] * pace * starts[along]));
  f32x4.store(walk.frame, 12, f32x4.splat(starts[upward] - speeds[upward] * pace * starts[along]));
  f32x4.store(walk.frame, 16, f32x4.splat(starts[along]));
  f32x4.store(walk.frame, 20, f32x4.splat(pace));
  walk.across = 4 * across;
  walk.upward = 4 * upward;
  walk.along = 4 * along;
  walk.unlisted = 0;
  walk.top = 1;
  walk.pending[0].link = root;
  walk.pending[0].time = 0;
}

/** The address of the first float of the next triangle that the ray may meet, or 0. */
export function nextTriangle(ray: WideRay): i32 {
  const { pending, times } = walk;
  const margin = f32x4.splat(ray.margin);
  const limit = f32x4.splat(ray.limit);
  f32x4.store(times, 0, limit);
  const latest = bitsOf(times)[0];
  let { top, unlisted } = walk;
  while (unlisted === 0 && top > 0) {
    top--;
    if (pending[top].time > latest) continue;
    let { link } = pending[top];
    while (link > 0) {
      const node = at<WideNode>(link);
      let entered = enterBoxes(node.boxes, margin, limit);
      if (entered === 0) break;
      let lane = 31 - Math.clz32(entered);
      let time = bitsOf(times)[lane];
      link = bitsOf(node.links)[lane];
      // The nearest child goes next. The others wait.
      for (entered ^= 1 << lane; entered !== 0; entered ^= 1 << lane) {
        lane = 31 - Math.clz32(entered);
        const isNearer = -bit(bitsOf(times)[lane] < time);
        const timeSwap = (bitsOf(times)[lane] ^ time) & isNearer;
        const linkSwap = (bitsOf(node.links)[lane] ^ link) & isNearer;
        pending[top].time = bitsOf(times)[lane] ^ timeSwap;
        pending[top].link = bitsOf(node.links)[lane] ^ linkSwap;
        time ^= timeSwap;
        link ^= linkSwap;
        top++;
      }
    }
    if (link > 0) continue;
    walk.leaf = at<WideLeaf>(~link);
    unlisted = screenTriangles(walk.leaf, f32x4.add(margin, margin), limit);
  }
  walk.top = top;
  if (unlisted === 0) return 0;
  const listed = 31 - Math.clz32(unlisted);
  walk.unlisted = unlisted ^ (1 << listed);
  return addressOf(walk.leaf) + 4 * listed;
}

/** The slab test: a bit for each box that the ray enters in time. It writes the times to `walk.times`. @inline */
function enterBoxes(boxes: Floats, margin: Lanes, limit: Lanes): i32 {
  const middleX = middleTime(boxes, 0);
  const middleY = middleTime(boxes, 1);
  const middleZ = middleTime(boxes, 2);
  const halfX = halfTime(boxes, 0, margin);
  const halfY = halfTime(boxes, 1, margin);
  const halfZ = halfTime(boxes, 2, margin);
  const enter = f32x4.pmax(
    f32x4.pmax(f32x4.splat(0), f32x4.sub(middleX, halfX)),
    f32x4.pmax(f32x4.sub(middleY, halfY), f32x4.sub(middleZ, halfZ)),
  );
  const leave = f32x4.pmin(
    f32x4.pmin(limit, f32x4.add(middleX, halfX)),
    f32x4.pmin(f32x4.add(middleY, halfY), f32x4.add(middleZ, halfZ)),
  );
  f32x4.store(walk.times, 0, enter);
  return f32x4.atMost(enter, leave);
}

function middleTime(boxes: Floats, axis: i32): Lanes {
  const offset = f32x4.sub(f32x4.load(boxes, 4 * axis), f32x4.load(walk.slabs, 12 * axis));
  return f32x4.mul(offset, f32x4.load(walk.slabs, 12 * axis + 4));
}

function halfTime(boxes: Floats, axis: i32, margin: Lanes): Lanes {
  return f32x4.mul(f32x4.add(f32x4.load(boxes, 12 + 4 * axis), margin), f32x4.load(walk.slabs, 12 * axis + 8));
}

/**
 * A bit for each triangle that the ray may meet in time. Seen along the ray, its edges all turn one way about a point
 * inside it. Moving the corners by `error` changes a turn by less than that times the sum of their coordinates.
 * @inline
 */
function screenTriangles(leaf: WideLeaf, error: Lanes, limit: Lanes): i32 {
  const { corners } = leaf;
  const ax = sheared(corners, 0, walk.across, 0);
  const ay = sheared(corners, 0, walk.upward, 4);
  const bx = sheared(corners, 12, walk.across, 0);
  const by = sheared(corners, 12, walk.upward, 4);
  const cx = sheared(corners, 24, walk.across, 0);
  const cy = sheared(corners, 24, walk.upward, 4);
  const first = f32x4.sub(f32x4.mul(bx, cy), f32x4.mul(by, cx));
  const second = f32x4.sub(f32x4.mul(cx, ay), f32x4.mul(cy, ax));
  const third = f32x4.sub(f32x4.mul(ax, by), f32x4.mul(ay, bx));
  const sum = f32x4.add(
    f32x4.add(magnitude(ax, ay), magnitude(bx, by)),
    f32x4.add(magnitude(cx, cy), magnitude(error, error)),
  );
  const slack = f32x4.mul(error, sum);
  const zero = f32x4.splat(0);
  const inside =
    f32x4.atMost(zero, f32x4.add(least(first, second, third), slack)) | f32x4.atMost(most(first, second, third), slack);
  const a = timeOf(corners, 0);
  const b = timeOf(corners, 12);
  const c = timeOf(corners, 24);
  const inTime =
    f32x4.atMost(zero, f32x4.add(most(a, b, c), error)) & f32x4.atMost(least(a, b, c), f32x4.add(limit, error));
  return inside & inTime & lanesAtLeast(bitsOf(leaf.triangles), 0, 0);
}

/** A corner's coordinate across the ray. `row` is 0 for the frame's first axis, and 4 for its second. */
function sheared(corners: Floats, corner: i32, axis: i32, row: i32): Lanes {
  const shear = f32x4.mul(f32x4.load(walk.frame, row), f32x4.load(corners, corner + walk.along));
  return f32x4.sub(f32x4.sub(f32x4.load(corners, corner + axis), shear), f32x4.load(walk.frame, 8 + row));
}

function timeOf(corners: Floats, corner: i32): Lanes {
  const offset = f32x4.sub(f32x4.load(corners, corner + walk.along), f32x4.load(walk.frame, 16));
  return f32x4.mul(offset, f32x4.load(walk.frame, 20));
}

function magnitude(x: Lanes, y: Lanes): Lanes {
  return f32x4.add(f32x4.abs(x), f32x4.abs(y));
}

function least(a: Lanes, b: Lanes, c: Lanes): Lanes {
  return f32x4.pmin(f32x4.pmin(a, b), c);
}

function most(a: Lanes, b: Lanes, c: Lanes): Lanes {
  return f32x4.pmax(f32x4.pmax(a, b), c);
}

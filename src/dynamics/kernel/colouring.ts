// The order of solving. Each constraint gets a colour from a hash of its bodies, and colours are solved in turn.
//
// Rows in order of height leave a large stack vibrating, and a scattered order does not. It also puts rows of different
// bodies side by side, so that they can share a pair of lanes. The rare two that cannot are parted by an empty lane,
// so the lanes give the very bits of one pass in order.
import { type i32, local, type Ref, reset, type Run, type Struct } from '../../wide/kernel/dialect.js';
import { type List, push, reserve } from '../../wide/kernel/list.js';
import { constraintAt } from './prefetch.js';
import type { BodySim, Joint, RowSet, Sim } from './records.js';
import { emptyLane, loadRow, reserveRows, rowAt, sharesBody } from './row-sets.js';

const COLOURS = 16;
const STRETCH = 256;

interface Colour extends Struct {
  start: i32;
  count: i32;
  /** The bodies of the last row that it was given. */
  a: Ref<BodySim>;
  b: Ref<BodySim>;
}

interface Palette extends Struct {
  colours: Run<Colour, typeof COLOURS>;
}

export function colourOf(a: BodySim, b: BodySim): i32 {
  return (Math.imul(a.hash ^ (b.hash >>> 7), 0x2c1b3c6d) >>> 20) & (COLOURS - 1);
}

/** Lays the colours end to end, each from a multiple of `grain`, and returns where the last ends. */
function layOut(palette: Palette, grain: i32): i32 {
  let end = 0;
  for (let i = 0; i < COLOURS; i++) {
    palette.colours[i].start = end;
    end += (palette.colours[i].count + grain - 1) & -grain;
  }
  return end;
}

/** Sorts a stretch at a time, so that the bodies of a large net stay in the cache from one colour to the next. */
export function sortByColour(out: List<Joint>, joints: List<Joint>): void {
  out.length = 0;
  reserve(out, joints.length);
  while (out.length < joints.length) sortStretch(out, joints);
}

/** A counting sort, which keeps the order within a colour. */
function sortStretch(out: List<Joint>, joints: List<Joint>): void {
  const palette = local<Palette>();
  const from = out.length;
  const to = from + STRETCH < joints.length ? from + STRETCH : joints.length;
  reset(palette);
  for (let i = from; i < to; i++) palette.colours[colourOf(joints.items[i].a, joints.items[i].b)].count++;
  layOut(palette, 1);
  for (let i = from; i < to; i++) {
    const joint = joints.items[i];
    const colour = palette.colours[colourOf(joint.a, joint.b)];
    out.items[from + colour.start] = joint;
    colour.start++;
  }
  out.length = to;
}

/** Loads the constraints that the frame began with at the present level. They are visited in order, for the cache's sake. */
export function placeRows(sim: Sim, isOnlyLevel: boolean): void {
  const moving = local<Palette>();
  const ground = local<Palette>();
  reset(moving);
  reset(ground);
  for (const constraint of sim.active) {
    if (!constraint.isActive || !(isOnlyLevel || constraint.b.level === sim.level)) continue;
    const colour = (constraint.isGrounded ? ground : moving).colours[constraint.colour];
    push(sim.constraints, constraint);
    constraint.followsGap = (colour.count & 1) === 1 && sharesBody(constraint, colour.a, colour.b);
    if (constraint.followsGap) colour.count++;
    constraint.row = colour.count;
    colour.count++;
    colour.a = constraint.a;
    colour.b = constraint.b;
  }
  openRows(sim, sim.rows, moving);
  openRows(sim, sim.groundRows, ground);
  for (let i = 0; i < sim.constraints.length; i++) {
    const constraint = constraintAt(sim, i);
    constraint.row += (constraint.isGrounded ? ground : moving).colours[constraint.colour].start;
    if (constraint.followsGap)
      emptyLane(sim, rowAt(constraint.isGrounded ? sim.groundRows : sim.rows, constraint.row - 1));
    loadRow(sim, constraint);
  }
}

function openRows(sim: Sim, set: RowSet, palette: Palette): void {
  const count = layOut(palette, 2);
  reserveRows(set, count);
  set.count = count;
  for (let i = 0; i < COLOURS; i++) {
    const colour = palette.colours[i];
    if ((colour.count & 1) === 1) emptyLane(sim, rowAt(set, colour.start + colour.count));
  }
}

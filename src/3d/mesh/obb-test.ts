// One OBB of a tree, the guest, against nodes of another, the host, in the host's space. No test here ever calls two
// boxes farther apart than they are.
import { Scratch, type Vector } from '../math/vector.js';
import { AXES, HALVES, type NodeReader, OBB_ERROR, OBB_WORDS } from './bvh.js';
import { type BvhInstance, MAP_RATIO, MAP_SHIFT } from './bvh-instance.js';

/** A mask that changes no node's index. It shows V8 that adding to one cannot overflow. */
const NODE_BITS = 0x3ffffff0;

/** What a test looks for: boxes within its reach; the same, while the reach shrinks; or boxes that a motion hits. */
export const MEETING = 0;
export const NEAREST = 1;
export const MOVING = 2;

export class ObbTest {
  mode = MEETING;
  /** How far apart boxes may be and still count, in the host's units, and the latest time that matters. */
  reach = NaN;
  until = NaN;
  /** For each of the nodes last tested that passed, a number by which they are put in order: less is nearer. */
  readonly ranks = new Float64Array(2);
  /** The map from the guest's space to the host's, and how far rounding may have moved a box there. */
  private readonly map = new Float64Array(MAP_RATIO + 1);
  private error = NaN;
  /** How the guest moves in the host's space, and its speed along each of its own axes. */
  private readonly motion = new Scratch();
  private readonly speeds = new Float64Array(3);
  /** Along the node's three axes and then the guest's: the guest's offset, and the sum of both boxes' radii. */
  private readonly offsets = new Float64Array(6);
  private readonly radii = new Float64Array(6);
  /** The sum of their radii along the line between their centres, times its length. */
  private projections = NaN;

  constructor(
    private readonly host: NodeReader,
    private readonly guest: NodeReader,
  ) {}

  /** If the mode is MOVING, the guest moves by `sign` times a motion in world space. */
  place(host: BvhInstance, guest: BvhInstance, motion: Vector, sign: number): void {
    host.writeMapFrom(guest, this.map);
    this.error = (host.error + guest.error) / host.unit;
    if (this.mode !== MOVING) return;
    this.motion.x = (sign * motion.x) / host.unit;
    this.motion.y = (sign * motion.y) / host.unit;
    this.motion.z = (sign * motion.z) / host.unit;
    host.turnIn(this.motion);
  }

  /**
   * A bit for each of `count` siblings that passes. A node's half sizes are a0 to a2, and the guest's b0 to b2; rIJ is
   * the cosine between their axes I and J, and tI the offset along the node's. It is one function because passing the
   * guest's box through memory costs a sixth of a walk.
   */
  run(guestNode: number, first: number, count: number): number {
    const { map, mode, reach, offsets, radii, speeds, motion } = this;
    const { boxes } = this.host.nodes;
    const own = this.guest.nodes.boxes;
    const guest = guestNode & NODE_BITS;
    const xx = map[0];
    const xy = map[1];
    const xz = map[2];
    const yx = map[3];
    const yy = map[4];
    const yz = map[5];
    const zx = map[6];
    const zy = map[7];
    const zz = map[8];
    const ratio = map[MAP_RATIO];
    let x = ratio * own[guest];
    let y = ratio * own[guest + 1];
    let z = ratio * own[guest + 2];
    const centerX = xx * x + xy * y + xz * z + map[MAP_SHIFT];
    const centerY = yx * x + yy * y + yz * z + map[MAP_SHIFT + 1];
    const centerZ = zx * x + zy * y + zz * z + map[MAP_SHIFT + 2];
    x = own[guest + AXES];
    y = own[guest + AXES + 1];
    z = own[guest + AXES + 2];
    const uX = xx * x + xy * y + xz * z;
    const uY = yx * x + yy * y + yz * z;
    const uZ = zx * x + zy * y + zz * z;
    x = own[guest + AXES + 3];
    y = own[guest + AXES + 4];
    z = own[guest + AXES + 5];
    const vX = xx * x + xy * y + xz * z;
    const vY = yx * x + yy * y + yz * z;
    const vZ = zx * x + zy * y + zz * z;
    // No test depends on the sign of an axis.
    const wX = uY * vZ - uZ * vY;
    const wY = uZ * vX - uX * vZ;
    const wZ = uX * vY - uY * vX;
    const b0 = ratio * own[guest + HALVES];
    const b1 = ratio * own[guest + HALVES + 1];
    const b2 = ratio * own[guest + HALVES + 2];
    const margin = OBB_ERROR * (b0 + b1 + b2 + reach) + reach + this.error;

    let passed = 0;
    for (let i = 0; i < count; i++) {
      const node = (first + i * OBB_WORDS) & NODE_BITS;
      x = centerX - boxes[node];
      y = centerY - boxes[node + 1];
      z = centerZ - boxes[node + 2];
      const a0 = boxes[node + HALVES];
      const a1 = boxes[node + HALVES + 1];
      const a2 = boxes[node + HALVES + 2];
      // It also keeps the cross product of nearly parallel edges, which is all rounding, from parting anything.
      const slack = OBB_ERROR * (a0 + a1 + a2) + margin;

      // A node's last axis is its thinnest, and parts more boxes than all the others do.
      let axisX = boxes[node + AXES + 6];
      let axisY = boxes[node + AXES + 7];
      let axisZ = boxes[node + AXES + 8];
      const t2 = axisX * x + axisY * y + axisZ * z;
      const r20 = axisX * uX + axisY * uY + axisZ * uZ;
      const r21 = axisX * vX + axisY * vY + axisZ * vZ;
      const s20 = Math.abs(r20);
      const s21 = Math.abs(r21);
      const s22 = Math.abs(axisX * wX + axisY * wY + axisZ * wZ);
      const radius2 = a2 + b0 * s20 + b1 * s21 + b2 * s22;
      if (mode !== MOVING && Math.abs(t2) > radius2 + slack) continue;
      axisX = boxes[node + AXES];
      axisY = boxes[node + AXES + 1];
      axisZ = boxes[node + AXES + 2];
      const t0 = axisX * x + axisY * y + axisZ * z;
      const r00 = axisX * uX + axisY * uY + axisZ * uZ;
      const r01 = axisX * vX + axisY * vY + axisZ * vZ;
      const s02 = Math.abs(axisX * wX + axisY * wY + axisZ * wZ);
      axisX = boxes[node + AXES + 3];
      axisY = boxes[node + AXES + 4];
      axisZ = boxes[node + AXES + 5];
      const t1 = axisX * x + axisY * y + axisZ * z;
      const r10 = axisX * uX + axisY * uY + axisZ * uZ;
      const r11 = axisX * vX + axisY * vY + axisZ * vZ;
      const s12 = Math.abs(axisX * wX + axisY * wY + axisZ * wZ);
      const s00 = Math.abs(r00);
      const s01 = Math.abs(r01);
      const s10 = Math.abs(r10);
      const s11 = Math.abs(r11);
      const radius0 = a0 + b0 * s00 + b1 * s01 + b2 * s02;
      const radius1 = a1 + b0 * s10 + b1 * s11 + b2 * s12;
      const radiusU = b0 + a0 * s00 + a1 * s10 + a2 * s20;
      const radiusV = b1 + a0 * s01 + a1 * s11 + a2 * s21;
      const radiusW = b2 + a0 * s02 + a1 * s12 + a2 * s22;
      const alongU = uX * x + uY * y + uZ * z;
      const alongV = vX * x + vY * y + vZ * z;
      const alongW = wX * x + wY * y + wZ * z;

      if (mode === MEETING) {
        // The separating axis test, without a branch, since which axis parts the boxes cannot be predicted. The five
        // cross products with either box's thinnest axis are left out: they would spare only one test in fifty.
        const isParted =
          +(Math.abs(t0) > radius0 + slack) |
          +(Math.abs(t1) > radius1 + slack) |
          +(Math.abs(alongU) > radiusU + slack) |
          +(Math.abs(alongV) > radiusV + slack) |
          +(Math.abs(alongW) > radiusW + slack) |
          +(Math.abs(t2 * r10 - t1 * r20) > a1 * s20 + a2 * s10 + b1 * s02 + b2 * s01 + slack) |
          +(Math.abs(t2 * r11 - t1 * r21) > a1 * s21 + a2 * s11 + b0 * s02 + b2 * s00 + slack) |
          +(Math.abs(t0 * r20 - t2 * r00) > a0 * s20 + a2 * s00 + b1 * s12 + b2 * s11 + slack) |
          +(Math.abs(t0 * r21 - t2 * r01) > a0 * s21 + a2 * s01 + b0 * s12 + b2 * s10 + slack);
        this.ranks[i] = x * x + y * y + z * z;
        passed |= (1 - isParted) << i;
        continue;
      }
      offsets[0] = t0;
      offsets[1] = t1;
      offsets[2] = t2;
      offsets[3] = alongU;
      offsets[4] = alongV;
      offsets[5] = alongW;
      radii[0] = radius0;
      radii[1] = radius1;
      radii[2] = radius2;
      radii[3] = radiusU;
      radii[4] = radiusV;
      radii[5] = radiusW;
      if (mode === NEAREST) {
        const ofNode = a0 * Math.abs(t0) + a1 * Math.abs(t1) + a2 * Math.abs(t2);
        this.projections = ofNode + b0 * Math.abs(alongU) + b1 * Math.abs(alongV) + b2 * Math.abs(alongW);
      } else {
        speeds[0] = motion.x * uX + motion.y * uY + motion.z * uZ;
        speeds[1] = motion.x * vX + motion.y * vY + motion.z * vZ;
        speeds[2] = motion.x * wX + motion.y * wY + motion.z * wZ;
      }
      passed |= +(mode === NEAREST ? this.mayBeNear(i) : this.mayBeHit(i, node)) << i;
    }
    return passed;
  }

  /** Whether a sibling may be nearer than the reach. Its rank is a distance that it cannot be nearer than. */
  private mayBeNear(sibling: number): boolean {
    const { offsets, radii } = this;
    // Gaps along three square axes add as a vector. The line between the centres does better for distant boxes.
    let byNode = 0;
    let byGuest = 0;
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const alongNode = Math.abs(offsets[k]);
      const nodeGap = alongNode - radii[k];
      const guestGap = Math.abs(offsets[3 + k]) - radii[3 + k];
      byNode += nodeGap * (nodeGap + Math.abs(nodeGap));
      byGuest += guestGap * (guestGap + Math.abs(guestGap));
      squared += alongNode * alongNode;
    }
    const between = Math.sqrt(squared);
    const byFaces = Math.sqrt(0.25 * (byNode + byGuest + Math.abs(byNode - byGuest)));
    const byCentres = between - this.projections / between;
    const slack = OBB_ERROR * (between + radii[0] + radii[1] + radii[2]) + this.error;
    // Boxes that meet are ranked below zero, the more so the deeper.
    const rank = (byFaces > 0 && !(byFaces < byCentres) ? byFaces : byCentres || 0) - slack;
    this.ranks[sibling] = rank;
    return rank <= this.reach;
  }

  /** Whether the moving guest may come within reach of a sibling in time. Its rank is when, at the earliest. */
  private mayBeHit(sibling: number, node: number): boolean {
    const { offsets, radii, speeds, motion, reach } = this;
    const { boxes } = this.host.nodes;
    const distance = Math.abs(offsets[0]) + Math.abs(offsets[1]) + Math.abs(offsets[2]);
    const slack = OBB_ERROR * (distance + radii[0] + radii[1] + radii[2] + reach) + reach + this.error;
    let enter = 0;
    let leave = this.until;
    for (let k = 0, at = node + AXES; k < 6; k++, at += 3) {
      const speed = k < 3 ? motion.x * boxes[at] + motion.y * boxes[at + 1] + motion.z * boxes[at + 2] : speeds[k - 3];
      // Along an axis without motion these divide by zero, and come out as always or never.
      const ahead = speed < 0 ? offsets[k] : -offsets[k];
      const from = (ahead - radii[k] - slack) / Math.abs(speed);
      const to = (ahead + radii[k] + slack) / Math.abs(speed);
      if (from > enter) enter = from;
      if (to < leave) leave = to;
    }
    this.ranks[sibling] = enter;
    return enter <= leave;
  }
}

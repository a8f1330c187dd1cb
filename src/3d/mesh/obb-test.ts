// One OBB, the probe, against the nodes of a tree, in that tree's space. No test here ever calls two boxes farther
// apart than they are.
import * as layout from './bvh.js';
import { MAP_RATIO, MAP_SHIFT } from './bvh-instance.js';

// Local constants fold into the hot loops, where V8 would check an import at every use.
const { AXES, HALVES, OBB_ERROR } = layout;
const SHIFT = MAP_SHIFT;
const RATIO = MAP_RATIO;

export class ObbProbe {
  /** Laid out as a node is. */
  readonly box = new Float64Array(15);
  /** How far apart boxes may be and still count, and how much rounding may have moved them. */
  reach = NaN;
  error = NaN;
  /** How the probe moves per unit of time, and the latest time that matters. */
  motionX = NaN;
  motionY = NaN;
  motionZ = NaN;
  until = NaN;
  /** What the last test that passed found, by which nodes are put in order: less is nearer. */
  rank = NaN;
  /** The probe's offset along the node's axes, then along its own; and the sum of both boxes' radii along each. */
  readonly offsets = new Float64Array(6);
  readonly radii = new Float64Array(6);
}

/** Makes a node of another tree the probe. */
export function loadProbe(boxes: Float32Array, node: number, map: Float64Array, { box }: ObbProbe): void {
  const xx = map[0];
  const xy = map[1];
  const xz = map[2];
  const yx = map[3];
  const yy = map[4];
  const yz = map[5];
  const zx = map[6];
  const zy = map[7];
  const zz = map[8];
  const ratio = map[RATIO];
  let x = ratio * boxes[node];
  let y = ratio * boxes[node + 1];
  let z = ratio * boxes[node + 2];
  box[0] = xx * x + xy * y + xz * z + map[SHIFT];
  box[1] = yx * x + yy * y + yz * z + map[SHIFT + 1];
  box[2] = zx * x + zy * y + zz * z + map[SHIFT + 2];
  for (let k = 0, at = AXES; k < 3; k++, at += 3) {
    x = boxes[node + at];
    y = boxes[node + at + 1];
    z = boxes[node + at + 2];
    box[HALVES + k] = ratio * boxes[node + HALVES + k];
    box[at] = xx * x + xy * y + xz * z;
    box[at + 1] = yx * x + yy * y + yz * z;
    box[at + 2] = zx * x + zy * y + zz * z;
  }
}

/**
 * The separating axis test on 15 axes: whether a node may come within reach of the probe. The node's half sizes are
 * a0 to a2, the probe's b0 to b2; rIJ is the cosine between their axes I and J, and tI the offset along the node's.
 */
export function mayMeet(boxes: Float32Array, node: number, probe: ObbProbe): boolean {
  const { box } = probe;
  const x = box[0] - boxes[node];
  const y = box[1] - boxes[node + 1];
  const z = box[2] - boxes[node + 2];
  const a0 = boxes[node + HALVES];
  const a1 = boxes[node + HALVES + 1];
  const a2 = boxes[node + HALVES + 2];
  const b0 = box[HALVES];
  const b1 = box[HALVES + 1];
  const b2 = box[HALVES + 2];
  // It also keeps the cross product of nearly parallel edges, which is all rounding, from parting anything.
  const slack = OBB_ERROR * (a0 + a1 + a2 + b0 + b1 + b2 + probe.reach) + probe.reach + probe.error;

  // A node's last axis is its thinnest, and parts more boxes than all the others do.
  let axisX = boxes[node + AXES + 6];
  let axisY = boxes[node + AXES + 7];
  let axisZ = boxes[node + AXES + 8];
  const t2 = axisX * x + axisY * y + axisZ * z;
  const r20 = axisX * box[AXES] + axisY * box[AXES + 1] + axisZ * box[AXES + 2];
  const r21 = axisX * box[AXES + 3] + axisY * box[AXES + 4] + axisZ * box[AXES + 5];
  const r22 = axisX * box[AXES + 6] + axisY * box[AXES + 7] + axisZ * box[AXES + 8];
  const s20 = Math.abs(r20);
  const s21 = Math.abs(r21);
  const s22 = Math.abs(r22);
  if (Math.abs(t2) > a2 + b0 * s20 + b1 * s21 + b2 * s22 + slack) return false;
  axisX = boxes[node + AXES];
  axisY = boxes[node + AXES + 1];
  axisZ = boxes[node + AXES + 2];
  const t0 = axisX * x + axisY * y + axisZ * z;
  const r00 = axisX * box[AXES] + axisY * box[AXES + 1] + axisZ * box[AXES + 2];
  const r01 = axisX * box[AXES + 3] + axisY * box[AXES + 4] + axisZ * box[AXES + 5];
  const r02 = axisX * box[AXES + 6] + axisY * box[AXES + 7] + axisZ * box[AXES + 8];
  axisX = boxes[node + AXES + 3];
  axisY = boxes[node + AXES + 4];
  axisZ = boxes[node + AXES + 5];
  const t1 = axisX * x + axisY * y + axisZ * z;
  const r10 = axisX * box[AXES] + axisY * box[AXES + 1] + axisZ * box[AXES + 2];
  const r11 = axisX * box[AXES + 3] + axisY * box[AXES + 4] + axisZ * box[AXES + 5];
  const r12 = axisX * box[AXES + 6] + axisY * box[AXES + 7] + axisZ * box[AXES + 8];
  const s00 = Math.abs(r00);
  const s01 = Math.abs(r01);
  const s02 = Math.abs(r02);
  const s10 = Math.abs(r10);
  const s11 = Math.abs(r11);
  const s12 = Math.abs(r12);

  // The rest are tested in two batches without a branch, since which of them parts the boxes cannot be predicted.
  const byFaces =
    +(Math.abs(t0) > a0 + b0 * s00 + b1 * s01 + b2 * s02 + slack) |
    +(Math.abs(t1) > a1 + b0 * s10 + b1 * s11 + b2 * s12 + slack) |
    +(Math.abs(t0 * r00 + t1 * r10 + t2 * r20) > b0 + a0 * s00 + a1 * s10 + a2 * s20 + slack) |
    +(Math.abs(t0 * r01 + t1 * r11 + t2 * r21) > b1 + a0 * s01 + a1 * s11 + a2 * s21 + slack) |
    +(Math.abs(t0 * r02 + t1 * r12 + t2 * r22) > b2 + a0 * s02 + a1 * s12 + a2 * s22 + slack);
  if (byFaces !== 0) return false;
  const byEdges =
    +(Math.abs(t2 * r10 - t1 * r20) > a1 * s20 + a2 * s10 + b1 * s02 + b2 * s01 + slack) |
    +(Math.abs(t2 * r11 - t1 * r21) > a1 * s21 + a2 * s11 + b0 * s02 + b2 * s00 + slack) |
    +(Math.abs(t2 * r12 - t1 * r22) > a1 * s22 + a2 * s12 + b0 * s01 + b1 * s00 + slack) |
    +(Math.abs(t0 * r20 - t2 * r00) > a0 * s20 + a2 * s00 + b1 * s12 + b2 * s11 + slack) |
    +(Math.abs(t0 * r21 - t2 * r01) > a0 * s21 + a2 * s01 + b0 * s12 + b2 * s10 + slack) |
    +(Math.abs(t0 * r22 - t2 * r02) > a0 * s22 + a2 * s02 + b0 * s11 + b1 * s10 + slack) |
    +(Math.abs(t1 * r00 - t0 * r10) > a0 * s10 + a1 * s00 + b1 * s22 + b2 * s21 + slack) |
    +(Math.abs(t1 * r01 - t0 * r11) > a0 * s11 + a1 * s01 + b0 * s22 + b2 * s20 + slack) |
    +(Math.abs(t1 * r02 - t0 * r12) > a0 * s12 + a1 * s02 + b0 * s21 + b1 * s20 + slack);
  probe.rank = x * x + y * y + z * z;
  return byEdges === 0;
}

function project(boxes: Float32Array, node: number, { box, offsets, radii }: ObbProbe): void {
  const x = box[0] - boxes[node];
  const y = box[1] - boxes[node + 1];
  const z = box[2] - boxes[node + 2];
  for (let j = 0; j < 3; j++) {
    offsets[3 + j] = box[AXES + 3 * j] * x + box[AXES + 3 * j + 1] * y + box[AXES + 3 * j + 2] * z;
  }
  let first = box[HALVES];
  let second = box[HALVES + 1];
  let third = box[HALVES + 2];
  for (let i = 0; i < 3; i++) {
    const axisX = boxes[node + AXES + 3 * i];
    const axisY = boxes[node + AXES + 3 * i + 1];
    const axisZ = boxes[node + AXES + 3 * i + 2];
    const half = boxes[node + HALVES + i];
    const s0 = Math.abs(axisX * box[AXES] + axisY * box[AXES + 1] + axisZ * box[AXES + 2]);
    const s1 = Math.abs(axisX * box[AXES + 3] + axisY * box[AXES + 4] + axisZ * box[AXES + 5]);
    const s2 = Math.abs(axisX * box[AXES + 6] + axisY * box[AXES + 7] + axisZ * box[AXES + 8]);
    offsets[i] = axisX * x + axisY * y + axisZ * z;
    radii[i] = half + box[HALVES] * s0 + box[HALVES + 1] * s1 + box[HALVES + 2] * s2;
    first += half * s0;
    second += half * s1;
    third += half * s2;
  }
  radii[3] = first;
  radii[4] = second;
  radii[5] = third;
}

/** Whether a node may be nearer than the reach. Its rank is a distance that it cannot be nearer than. */
export function mayBeNear(boxes: Float32Array, node: number, probe: ObbProbe): boolean {
  const { box, offsets, radii } = probe;
  project(boxes, node, probe);
  // Gaps along three square axes add as a vector. The line between the centres does better for distant boxes.
  let byNode = 0;
  let byProbe = 0;
  let projections = 0;
  let squared = 0;
  for (let k = 0; k < 3; k++) {
    const alongNode = Math.abs(offsets[k]);
    const alongProbe = Math.abs(offsets[3 + k]);
    const nodeGap = alongNode - radii[k];
    const probeGap = alongProbe - radii[3 + k];
    byNode += nodeGap * (nodeGap + Math.abs(nodeGap));
    byProbe += probeGap * (probeGap + Math.abs(probeGap));
    projections += alongNode * boxes[node + HALVES + k] + alongProbe * box[HALVES + k];
    squared += alongNode * alongNode;
  }
  const between = Math.sqrt(squared);
  const byFaces = Math.sqrt(0.25 * (byNode + byProbe + Math.abs(byNode - byProbe)));
  const byCentres = between - projections / between;
  const slack = OBB_ERROR * (between + radii[0] + radii[1] + radii[2]) + probe.error;
  // Boxes that meet are ranked below zero, the more so the deeper.
  probe.rank = (byFaces > 0 && !(byFaces < byCentres) ? byFaces : byCentres || 0) - slack;
  return probe.rank <= probe.reach;
}

/** Whether the moving probe may come within reach of a node in time. Its rank is when, at the earliest. */
export function mayBeHit(boxes: Float32Array, node: number, probe: ObbProbe): boolean {
  const { box, offsets, radii } = probe;
  project(boxes, node, probe);
  const { motionX, motionY, motionZ } = probe;
  const distance = Math.abs(offsets[0]) + Math.abs(offsets[1]) + Math.abs(offsets[2]);
  const slack = OBB_ERROR * (distance + radii[0] + radii[1] + radii[2] + probe.reach) + probe.reach + probe.error;
  let enter = 0;
  let leave = probe.until;
  for (let k = 0; k < 6; k++) {
    const at = AXES + 3 * (k % 3);
    const speed =
      k < 3
        ? motionX * boxes[node + at] + motionY * boxes[node + at + 1] + motionZ * boxes[node + at + 2]
        : motionX * box[at] + motionY * box[at + 1] + motionZ * box[at + 2];
    // Along an axis without motion these divide by zero, and come out as always or never.
    const ahead = speed < 0 ? offsets[k] : -offsets[k];
    const from = (ahead - radii[k] - slack) / Math.abs(speed);
    const to = (ahead + radii[k] + slack) / Math.abs(speed);
    if (from > enter) enter = from;
    if (to < leave) leave = to;
  }
  probe.rank = enter;
  return enter <= leave;
}

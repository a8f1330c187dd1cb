// What turning means for a joint and for a free body, in the plane.
import type { BodySim, ConstraintRow, Joint } from '../../dynamics/kernel/records.js';

/** The only angular row is a twist. */
export function aimAngularRow(row: ConstraintRow, joint: Joint): void {
  row.value = joint.b.pose.rotation.angle - joint.a.pose.rotation.angle - joint.restRotation.angle;
  row.jacobian.angularA.z = 1;
  row.jacobian.angularB.z = 1;
}

/** There is no gyroscopic term. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export function precess(_body: BodySim, _substep: number): void {}

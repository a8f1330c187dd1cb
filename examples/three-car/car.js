// In metres and kilograms. The car faces along -z.
import { box, Collider, sphere } from 'oneshadow/3d';
import { Body, WheelJoint } from 'oneshadow/physics3d';

export const [CHASSIS, WHEEL_RADIUS] = [[1.6, 0.45, 3.4], 0.45];
const [TOP_SPEED, DRIVE_TORQUE, BRAKE_TORQUE, MOST_STEERING] = [16, 450, 1500, 0.45];

export function addCar(simulation, height) {
  const add = (shape, position, options) => simulation.add(new Body(new Collider(shape, { position }), options));
  const chassis = add(box(...CHASSIS), [0, height + 0.25, 0], { mass: 700 });
  // A sphere meets the ground at one point, so it rolls and steers more smoothly than a cylinder.
  const wheels = [-1.2, 1.2].flatMap((z) =>
    [-1, 1].map((x) => add(sphere(WHEEL_RADIUS), [x, height, z], { mass: 40, friction: 1.6 })),
  );
  const suspension = { axis: [0, 1, 0], axle: [-1, 0, 0], hertz: 4.5, dampingRatio: 0.8, limits: [-0.25, 0.25] };
  const joints = wheels.map((wheel) => simulation.add(new WheelJoint(chassis, wheel, suspension)));

  /** Call before each step. `throttle` and `steering` are from -1 to 1, and positive ahead and to the left. */
  function drive({ throttle, steering, brake }, seconds) {
    for (const joint of joints) {
      joint.motorSpeed = brake ? 0 : (throttle * TOP_SPEED) / WHEEL_RADIUS;
      joint.maxMotorTorque = brake ? BRAKE_TORQUE : throttle ? DRIVE_TORQUE : DRIVE_TORQUE / 8;
    }
    const turn = Math.min(Math.max(steering * MOST_STEERING - joints[0].steering, -2 * seconds), 2 * seconds);
    for (const front of joints.slice(0, 2)) front.steering += turn;
  }
  return { chassis, wheels, drive };
}

export { Body, type BodyOptions, type BodyType } from './bodies/body.js';
export type { Contact, ContactEvent, ContactListener } from './contact/events.js';
export { DistanceJoint, type DistanceJointOptions } from './joints/distance.js';
export { DragJoint, type DragJointOptions } from './joints/drag.js';
export { HingeJoint, type HingeJointOptions } from './joints/hinge.js';
export type { Joint } from './joints/joint.js';
export { WeldJoint, type WeldJointOptions } from './joints/weld.js';
export { Simulation, type SimulationOptions } from './simulation.js';

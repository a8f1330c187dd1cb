export type { BodyType, Material } from '../dynamics/body.js';
export type { ContactEvent } from '../dynamics/events.js';
export { BallJoint, type BallJointOptions } from './ball-joint.js';
export { Body, type BodyOptions } from './body.js';
export { Character, type CharacterOptions } from './character.js';
export * from './joints.js';
export { type Contact, type ContactListener, Simulation, type SimulationOptions } from './simulation.js';

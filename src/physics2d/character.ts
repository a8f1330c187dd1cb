import type { Collider } from '../2d/collider.js';
import type { Point } from '../2d/math/vector.js';
import { MoverBinding2D } from '../2d/mover/binding.js';
import { BaseCharacter, type CharacterOptionsOf } from '../dynamics/character/character.js';
import { BINDING } from './binding.js';
import { Body, type Types2d } from './body.js';

export type CharacterOptions<Data = unknown> = CharacterOptionsOf<Collider<Data>, Point>;

/** A mover inside a simulation: it pushes bodies and weighs on them, and they carry and shove it. */
export class Character<Data = unknown> extends BaseCharacter<Types2d<Data>> {
  constructor(collider: Collider<Data>, options?: CharacterOptions<Data>) {
    super(BINDING, MoverBinding2D, (settings) => new Body(collider, settings), collider, options);
  }
}

import type { Collider } from '../3d/collider.js';
import type { Point } from '../3d/math/vector.js';
import { MoverBinding3D } from '../3d/mover/binding.js';
import { BaseCharacter, type CharacterOptionsOf } from '../dynamics/character/character.js';
import { BINDING } from './binding.js';
import { Body, type Types3d } from './body.js';

export type CharacterOptions<Data = unknown> = CharacterOptionsOf<Collider<Data>, Point>;

/** A mover inside a simulation: it pushes bodies and weighs on them, and they carry and shove it. */
export class Character<Data = unknown> extends BaseCharacter<Types3d<Data>> {
  constructor(collider: Collider<Data>, options?: CharacterOptions<Data>) {
    super(BINDING, MoverBinding3D, (settings) => new Body(collider, settings), collider, options);
  }
}

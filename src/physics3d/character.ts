import type { Collider } from '../3d/collider.js';
import type { Point } from '../3d/math/vector.js';
import { binding } from '../3d/mover/binding.js';
import { BaseCharacter, type CharacterOptionsOf } from '../dynamics/character/character.js';
import { SPACE } from './binding.js';
import { Body, type Space } from './body.js';

export type CharacterOptions<Data = unknown> = CharacterOptionsOf<Collider<Data>, Point>;

/** A mover inside a simulation: it pushes bodies and weighs on them, and they carry and shove it. */
export class Character<Data = unknown> extends BaseCharacter<Space<Data>> {
  constructor(collider: Collider<Data>, options?: CharacterOptions<Data>) {
    super(SPACE, binding, (settings) => new Body(collider, settings), collider, options);
  }
}

import type { Collider } from '../3d/collider.js';
import type { Point } from '../3d/math/vector.js';
import type { ContactListenerOf } from '../dynamics/events.js';
import type { ContactOf } from '../dynamics/reports.js';
import type { Catalogue } from '../dynamics/save/contents.js';
import { BaseSimulation, type LoadOptionsOf, type SimulationOptionsOf } from '../dynamics/simulation.js';
import { SPACE } from './binding.js';
import type { Body, Space } from './body.js';
import { CATALOGUE } from './catalogue.js';
import type { Character } from './character.js';
import type { Joint } from './joints.js';

export type SimulationOptions = SimulationOptionsOf<Point>;
export type Contact<Data = unknown> = ContactOf<Space<Data>>;
export type ContactListener<Data = unknown> = ContactListenerOf<Space<Data>>;

/** Bodies and joints that move together. */
export class Simulation<Data = unknown> extends BaseSimulation<Space<Data>> {
  constructor(options?: SimulationOptions) {
    super(SPACE, options);
  }

  /** A new simulation from the bytes of `save`. It goes on with the same bits as the one that was saved. */
  static load<Data = unknown>(bytes: Uint8Array | ArrayBuffer, options?: LoadOptionsOf<Space<Data>>): Simulation<Data> {
    return new Simulation<Data>().fill(bytes, options);
  }

  /** Adds a body, a character, or a joint between bodies that are here, and returns it. Adding it again does nothing. */
  add<Item extends Body<Data> | Character<Data> | Joint>(item: Item): Item;
  /** Adds a collider as scenery, with the material that its file gave it, and returns its static body. */
  add(collider: Collider<Data>): Body<Data>;
  add(item: Body<Data> | Character<Data> | Joint | Collider<Data>): unknown {
    return this.addItem(item);
  }

  /** @internal */
  protected get catalogue(): Catalogue {
    return CATALOGUE;
  }
}

import type { Collider } from '../3d/collider.js';
import type { Point } from '../3d/math/vector.js';
import type { ContactListenerOf } from '../dynamics/events.js';
import type { ContactOf } from '../dynamics/reports.js';
import type { Catalogue } from '../dynamics/save/contents.js';
import type { SimulationOptionsOf } from '../dynamics/settings.js';
import { BaseSimulation, type LoadOptionsOf } from '../dynamics/simulation.js';
import { BINDING } from './binding.js';
import type { Body, Types3d } from './body.js';
import { CATALOGUE } from './catalogue.js';
import type { Character } from './character.js';
import type { Joint } from './joints.js';

export type SimulationOptions = SimulationOptionsOf<Point>;
export type Contact<Data = unknown> = ContactOf<Types3d<Data>>;
export type ContactListener<Data = unknown> = ContactListenerOf<Types3d<Data>>;

/** Bodies and joints that move together. */
export class Simulation<Data = unknown> extends BaseSimulation<Types3d<Data>> {
  constructor(options?: SimulationOptions) {
    super(BINDING, options);
  }

  /** A new simulation from the bytes of `save`. It goes on with the same bits as the one that was saved. */
  static load<Data = unknown>(
    bytes: Uint8Array | ArrayBuffer,
    options?: LoadOptionsOf<Types3d<Data>>,
  ): Simulation<Data> {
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

import type { Collider } from '../3d/collider.js';
import type { Point } from '../3d/math/vector.js';
import type { ContactListenerOf } from '../dynamics/events.js';
import type { ContactOf } from '../dynamics/reports.js';
import { BaseSimulation, type SimulationOptionsOf } from '../dynamics/simulation.js';
import { SPACE } from './binding.js';
import { Body, type Space } from './body.js';
import type { Joint } from './joints.js';

export type SimulationOptions = SimulationOptionsOf<Point>;
export type Contact<Data = unknown> = ContactOf<Space<Data>>;
export type ContactListener<Data = unknown> = ContactListenerOf<Space<Data>>;

/** Bodies and joints that move together. */
export class Simulation<Data = unknown> extends BaseSimulation<Space<Data>> {
  constructor(options?: SimulationOptions) {
    super(SPACE, options);
  }

  /** Adds a body, or a joint between bodies that are here, and returns it. Adding it again does nothing. */
  add<Item extends Body<Data> | Joint>(item: Item): Item;
  /** Adds a collider as scenery, with the material that its file gave it, and returns its static body. */
  add(collider: Collider<Data>): Body<Data>;
  add(item: Body<Data> | Joint | Collider<Data>): unknown {
    return this.addItem(item);
  }

  /** @internal */
  protected createBody(collider: Collider<Data>, options: object): Body<Data> {
    return new Body(collider, options);
  }
}

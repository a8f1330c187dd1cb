// A character's body is a dynamic proxy, whose pose is never written back. Before each step it is put where the last move
// began and given the velocity that replays that move. So it bears, blocks and carries as a body does, but strikes nothing.
import { Vec } from '../../world/vec.js';
import type { BodyHost, BodyState } from '../body-state.js';
import { DYNAMIC, STATIC } from '../constants.js';
import type { BodySimView, Exports, SimView } from '../kernel.generated.js';
import { applyTensor } from '../transforms.js';
import type { CharacterState, Push } from './character-state.js';

/** A proxy is left where it is while its collider is within this many units of it. */
const STILL = 0.002;
/** It may also have sunk this far into light ground, as a soft contact lets it. */
const SINK = 0.04;
/** A proxy that pushes keeps at least this share of its mass. */
const LEAST_MASS = 1 / 32;
/** Without gravity there is no weight, so the default strength gives it this many units a second, each second. */
const WEIGHTLESS_STRENGTH = 10;

interface SteeringHost extends BodyHost {
  readonly heap: { kernel: Exports };
  readonly sim: SimView;
  /** Each body has its joints. */
  readonly bodies: Map<BodyState, Set<unknown> | null>;
}

export class Steering {
  private readonly gravity = new Vec();
  private readonly position = new Vec();
  /** The part of the walk that is replayed. */
  private readonly replay = new Vec();
  private readonly groundVelocity = new Vec();
  private readonly velocity = new Vec();
  private readonly weight = new Vec();
  private readonly force = new Vec();
  private readonly scratch = new Vec();
  private readonly arm = new Vec();
  private readonly none = new Vec();

  constructor(private readonly host: SteeringHost) {}

  steer(characters: Iterable<CharacterState>, seconds: number): void {
    const { flat, sim } = this.host;
    // So that the first motion of a new body is swept, whether or not anything has asked the world since it was added.
    const [first] = characters;
    first.mover.context.world.proxies.refresh();
    flat.readVector(sim.gravity, this.gravity);
    for (const character of characters) {
      this.steerOne(character, seconds);
      character.clearMoves(seconds);
    }
  }

  private steerOne(character: CharacterState, seconds: number): void {
    const { host, position, replay, velocity, weight, force, scratch, none } = this;
    const { body, groundNormal, pushes } = character;
    const { flat } = host;
    const record = body.record as BodySimView;
    const { mass } = body.weigh();
    const isGrounded = groundNormal.dot(groundNormal) > 0;
    record.inverseMass = 1 / mass;
    record.isDropping = character.isDropping || body.settings.dropThrough === 1;
    // It has no friction with its ground, so only the weight along the normal goes through their contact.
    weight.set(this.gravity, isGrounded ? mass * body.settings.gravityScale : 0);
    force.set(groundNormal, weight.dot(groundNormal));
    body.binding.toWorld(body.collider, position.set(none));
    const offset = flat.readVector(record.origin, scratch).add(position, -1);
    offset.add(groundNormal, Math.min(Math.max(-offset.dot(groundNormal), 0), SINK * record.unit));
    const isStill = pushes.length === 0 && offset.length() <= STILL * record.unit;
    if (isStill && !record.isAwake) return flat.writeMotion(record.load, force, none);
    if (!record.isAwake || pushes.length > 0) host.wake(body);

    const ground = character.bodyOf(character.mover.rider.ground);
    const isCarried = ground !== null && ground.settings.kind !== STATIC && ground.walker === null;
    if (isCarried) this.velocityAt(ground, character.foot, this.groundVelocity);
    else this.groundVelocity.set(none);
    this.findVelocity(character, mass, seconds);
    if (pushes.length > 0) this.push(character, mass, seconds);
    if (isCarried && ground.settings.kind === DYNAMIC) this.loadGround(ground, character.foot);
    // One who stands settles on its ground as a body does. Put back in each step, it would keep a light crate trembling.
    if (isStill && isGrounded && character.landing === null && replay.length() <= character.skin) {
      velocity.add(groundNormal, groundNormal.span(velocity, flat.readVector(record.velocity, scratch)));
    } else flat.writeVector(record.origin, position.add(replay, -1));
    flat.writeMotion(record.velocity, velocity, none);
    flat.writeMotion(record.load, force, none);
    host.heap.kernel.steerBody(record.at);
  }

  /** Sets `replay` and `velocity`. The proxy starts in touch with its ground, and with whatever it pushes. */
  private findVelocity(character: CharacterState, mass: number, seconds: number): void {
    const { replay, velocity } = this;
    const { groundNormal, pushes } = character;
    replay.set(character.walked).flatten(groundNormal);
    for (const { normal } of pushes) replay.add(normal, Math.max(-replay.dot(normal), 0));
    velocity.set(this.groundVelocity).add(replay, 1 / seconds);
    if (character.landing !== null) {
      const fall = character.landing / seconds - velocity.dot(groundNormal);
      velocity.add(groundNormal, Math.min(fall, 0));
    }
    // It goes on as it was shoved, and brakes with its strength. If it is pushing, that is spent there.
    const shoved = this.scratch.set(character.shoved).flatten(groundNormal);
    const distance = shoved.length();
    if (distance === 0) return;
    // A blow late in the step has not yet moved it far, but the proxy has the speed.
    const gained = this.host.flat
      .readVector((character.body.record as BodySimView).velocity, this.arm)
      .add(velocity, -1);
    const [mean, last] = [distance / seconds, gained.dot(shoved) / distance];
    const speed = last > 1.1 * mean ? last : mean;
    const braking = pushes.some(({ depth }) => depth > 0) ? 0 : (this.strengthOf(character, mass) * seconds) / mass;
    if (speed > braking) velocity.add(shoved, (speed - braking) / distance);
  }

  /** Makes the proxy no faster than what it pushes, and adds the force toward the speed that it wants. */
  private push(character: CharacterState, mass: number, seconds: number): void {
    const { velocity, force, scratch, host } = this;
    const { body, pushes, groundNormal } = character;
    const lack = new Vec().set(velocity);
    const start = new Vec().set(velocity);
    let [lightest, pace, mayLighten] = [Infinity, 0, !host.bodies.get(body)?.size];
    for (const push of pushes) {
      const { normal } = push;
      const pushed = character.bodyOf(push.collider);
      const wanted = push.depth / seconds;
      if (pushed === null || wanted <= 0) continue;
      lack.add(normal, Math.min(this.groundVelocity.dot(normal) - wanted - lack.dot(normal), 0));
      const [own, retreat] = [-start.dot(normal), -this.velocityAt(pushed, push.point, scratch).dot(normal)];
      const allowed = Math.min(Math.max(retreat, Math.min(own, 0)), -lack.dot(normal));
      velocity.add(normal, -allowed - velocity.dot(normal));
      pace = Math.max(pace, wanted);
      lightest = Math.min(lightest, this.massAt(pushed, push));
      // What comes at it must meet all of its mass.
      if (allowed - retreat > 0.1 * wanted) mayLighten = false;
    }
    const speed = lack.add(velocity, -1).length();
    if (pace === 0) return;
    // It is made so light that its strength could start or stop it within a step. So a pebble does not hold it up, and
    // its own momentum adds nothing much to the push when a door comes to its stop.
    const strength = this.strengthOf(character, mass);
    const own = mayLighten
      ? Math.min(Math.max((strength * seconds) / Math.max(speed, pace), LEAST_MASS * mass), mass)
      : mass;
    (body.record as BodySimView).inverseMass = 1 / own;
    if (speed === 0) return;
    // Nor does it spend its strength on lifting itself.
    if (lack.dot(groundNormal) > 0.5 * speed) force.set(this.none);
    force.add(lack, Math.min(strength / speed, (own + lightest) / seconds));
  }

  /** The ground takes whatever of the weight is not on the proxy, and the reaction to a push. */
  private loadGround(ground: BodyState, foot: Vec): void {
    const rest = this.weight.add(this.force, -1);
    if (!ground.record?.isAwake) this.host.wake(ground);
    ground.pull().force.add(rest);
    ground.torque.add(this.scratch.cross(this.armTo(ground, foot), rest));
    ground.push();
  }

  private strengthOf({ strength, body }: CharacterState, mass: number): number {
    if (strength >= 0) return strength;
    return mass * (this.gravity.length() || WEIGHTLESS_STRENGTH * (body.record as BodySimView).unit);
  }

  private armTo(body: BodyState, point: Vec): Vec {
    const { arm } = this;
    return arm.set(body.center(arm), -1).add(point);
  }

  private velocityAt(body: BodyState, point: Vec, out: Vec): Vec {
    return out.cross(body.pull().spin, this.armTo(body, point)).add(body.velocity);
  }

  /** The effective mass of a free body against a push. */
  private massAt(body: BodyState, { point, normal }: Push): number {
    const { binding, collider } = body;
    const { mass, inverseInertia } = body.weigh();
    const lever = this.scratch.cross(this.armTo(body, point), normal);
    binding.rotate(binding.invert(binding.rotationOf(collider)), lever);
    return 1 / (1 / mass + lever.dot(applyTensor(inverseInertia, this.arm.set(lever))));
  }
}

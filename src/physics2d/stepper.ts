import { sleepIslands, SLEEP_INTERVAL, stop, timeRest, wake, wakeAround } from './bodies/islands.js';
import { DYNAMIC, type Rigid, STATIC } from './bodies/rigid.js';
import { ContactSolver } from './contact/contact-solver.js';
import { Events } from './contact/events.js';
import { Graph } from './contact/graph.js';
import { Guard } from './contact/guard.js';
import type { Pair } from './contact/pair.js';
import { NO_ROW } from './contact/rows.js';
import { isGround, StepFinder } from './contact/step-finder.js';
import { Touch } from './contact/touch.js';
import { assemble } from './joints/assemble.js';
import type { Assembly } from './joints/assembly.js';
import type { Joint } from './joints/joint.js';
import { List } from './list.js';
import { MOTION, Motion } from './motion.js';
import { Settings } from './settings.js';

/** After a very short substep, impulses are mostly noise. They are scaled up to a longer one by at most this. */
const MOST_RESCALE = 4;

/** Everything that a simulation holds, and the stages of its step. */
export class Stepper {
  readonly settings = new Settings();
  /** In the order added. */
  readonly bodies: Rigid[] = [];
  readonly joints: Joint[] = [];
  /** Null once a joint has been added or removed. */
  assemblies: Assembly[] | null = null;
  readonly events = new Events();
  readonly graph = new Graph(this.events);
  readonly touch = new Touch(this.settings, this.graph.rows, this.events);
  /** The serial of the next body. */
  added = 0;
  /** Seconds since islands were last looked at. */
  sleepClock = NaN;

  private readonly motion = new Motion();
  private readonly finder = new StepFinder(this.settings, this.graph.rows, this.graph.neighbourhood);
  private readonly contacts = new ContactSolver(this.settings, this.graph.rows, this.motion);
  private readonly guard = new Guard(this.settings, this.graph);
  private readonly rescale = { factor: NaN };
  /** The bodies that can move, and the static ones that the user has changed. */
  private readonly live = new List<Rigid>();
  private readonly refitted = new List<Rigid>();
  private readonly awake = new List<Rigid>();
  private readonly working = new List<Assembly>();
  /** The pairs that may have begun or ceased to touch. */
  private readonly watched = new List<Pair>();

  constructor() {
    this.sleepClock = 0;
  }

  /** Advances by `settings.duration`. */
  step(): void {
    this.setPace();
    this.noticeChanges();
    this.findNeighbours();
    this.findAssemblies();
    this.findContacts();
    this.enlist();
    this.solve();
    this.conclude();
    this.events.deliver();
  }

  /** Keeps each force as it was when the length of a substep changes. */
  private setPace(): void {
    const { settings, rescale, joints } = this;
    const last = settings.substep;
    settings.derive();
    if (settings.substep === last) return;
    rescale.factor = Math.min(settings.substep / last, MOST_RESCALE);
    this.graph.rows.scaleImpulses(rescale);
    for (let i = 0; i < joints.length; i++) joints[i].scaleImpulses(rescale);
  }

  private noticeChanges(): void {
    const { bodies, live } = this;
    live.length = 0;
    for (let i = 0; i < bodies.length; i++) {
      const rigid = bodies[i];
      rigid.isFresh = false;
      if (rigid.hasChanged()) {
        rigid.isEdited = true;
        rigid.accept();
        wakeAround(rigid);
      } else if (rigid.kind === STATIC) continue;
      live.push(rigid.locate());
    }
  }

  /** All boxes are set before any is looked up, so that the tree catches up once. */
  private findNeighbours(): void {
    const { live, refitted, settings } = this;
    refitted.length = 0;
    for (let i = 0; i < live.length; i++) {
      const rigid = live.items[i];
      rigid.sunk = 0;
      rigid.assembly = null;
      rigid.isStruck = false;
      if (!rigid.isAwake && !rigid.isEdited) continue;
      rigid.predict(settings);
      if (rigid.isFresh && rigid.refit(settings)) {
        this.graph.neighbourhood.update(rigid);
        refitted.push(rigid);
      }
      rigid.isEdited = false;
    }
    for (let i = 0; i < refitted.length; i++) this.graph.relink(refitted.items[i]);
  }

  private findContacts(): void {
    const { live, watched, finder } = this;
    watched.length = 0;
    for (let i = 0; i < live.length; i++) {
      const { pairs, isFresh } = live.items[i];
      for (let j = 0; isFresh && j < pairs.length; j++) {
        const pair = pairs[j];
        if (isGround(pair)) pair.b.needsGround = true;
        else if (!pair.isFresh) {
          if (pair.isSensor) pair.isFresh = true;
          else finder.findPair(pair);
          this.watch(pair);
        }
      }
    }
    for (let i = 0; i < live.length; i++) {
      const rigid = live.items[i];
      if (!rigid.needsGround) continue;
      rigid.needsGround = false;
      if (rigid.kind !== DYNAMIC) continue;
      finder.findGround(rigid);
      for (let j = 0; j < rigid.pairs.length; j++) if (isGround(rigid.pairs[j])) this.watch(rigid.pairs[j]);
    }
  }

  /** Notes a pair whose contacts are new, and wakes a sleeper that the other body has come against. */
  private watch(pair: Pair): void {
    const { a, b } = pair;
    this.watched.push(pair);
    if (pair.firstRow === NO_ROW) return;
    if (!b.isAwake && (a.isAwake || a.isFresh)) wake(b);
    if (!a.isAwake && a.kind === DYNAMIC) wake(a);
  }

  /** Lists what is to be solved. */
  private enlist(): void {
    const { live, awake, watched, settings } = this;
    const { listed } = this.contacts;
    const { rows } = this.graph;
    awake.length = listed.length = 0;
    for (let i = 0; i < live.length; i++) {
      const rigid = live.items[i];
      rigid.at = 0;
      if (!rigid.isAwake) continue;
      rigid.accelerate(settings);
      awake.push(rigid);
    }
    this.motion.load(awake, settings);
    for (let i = 0; i < awake.length; i++) {
      const rigid = awake.items[i];
      const { pairs } = rigid;
      for (let j = 0; j < pairs.length; j++) {
        const pair = pairs[j];
        if (pair.b !== rigid || pair.firstRow === NO_ROW) continue;
        if (!pair.isTouching && !pair.isFresh) watched.push(pair);
        // A blow runs along a row of balls one step at a time. Solved at once, they would all move off together.
        const mayWait = pair.a.kind === DYNAMIC && (pair.a.isStruck || rigid.isStruck);
        for (let row = pair.firstRow; row !== NO_ROW; row = rows.next(row)) {
          if (!mayWait || !rows.isIdle(row)) listed.push(row, pair.a.at, rigid.at, pair.bucket);
        }
      }
    }
  }

  private findAssemblies(): void {
    const { joints } = this;
    for (let i = 0; i < joints.length; i++) if (joints[i].isRetyped()) this.assemblies = null;
    const assemblies = (this.assemblies ??= assemble(joints));
    for (let i = 0; i < assemblies.length; i++) assemblies[i].claim();
  }

  /** Starts the assemblies that are awake, and gives each its rows with what is not dynamic. */
  private startAssemblies(): void {
    const { working, awake, contacts, settings } = this;
    const assemblies = this.assemblies as Assembly[];
    const { values } = this.motion;
    working.length = 0;
    for (let i = 0; i < assemblies.length; i++) {
      if (!assemblies[i].isAwake) continue;
      working.push(assemblies[i]);
      assemblies[i].start(contacts.values, values, settings);
    }
    const { entries, length } = contacts.all;
    for (let at = 0; working.length > 0 && at < length; at += 4) {
      if (values[entries[at | 1] | MOTION.INVERSE_MASS] > 0) continue;
      const rigid = awake.items[Motion.indexAt(entries[at | 2])];
      rigid.assembly?.supports.add(entries, at, rigid.unknown);
    }
  }

  private solve(): void {
    const { settings, motion, contacts } = this;
    contacts.start();
    this.startAssemblies();
    const { items: assemblies, length } = this.working;
    for (let i = 0; i < length; i++) assemblies[i].solve(settings);
    for (let substep = 0; substep < settings.substepCount; substep++) {
      if (substep > 0) motion.advance(settings);
      contacts.solve();
      for (let i = 0; i < length; i++) assemblies[i].revise(settings);
    }
    motion.finish(settings);
    contacts.finish();
    for (let i = 0; i < length; i++) assemblies[i].finish(settings);
  }

  private conclude(): void {
    const { awake, watched, settings } = this;
    for (let i = 0; i < awake.length; i++) this.motion.store(awake.items[i]);
    for (let i = 0; i < awake.length; i++) {
      const rigid = awake.items[i];
      if (rigid.kind === DYNAMIC) {
        this.guard.check(rigid);
        if (settings.maySleep) timeRest(rigid, settings);
      } else if (rigid.velocityX === 0 && rigid.velocityY === 0 && rigid.spin === 0) stop(rigid);
    }
    for (let i = 0; i < watched.length; i++) {
      watched.items[i].isFresh = false;
      this.touch.update(watched.items[i]);
    }
    this.sleepClock += settings.duration;
    if (this.sleepClock < SLEEP_INTERVAL) return;
    this.sleepClock = 0;
    if (settings.maySleep) sleepIslands(awake);
  }
}

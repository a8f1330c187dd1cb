// Takes and restores the snapshots of one simulation.
import type { Fixture } from '../body-state.js';
import { READING, VERIFYING, WRITING } from '../constants.js';
import type { Host } from '../host.js';
import type { ArchiveView } from '../kernel.generated.js';
import { damaged, pack, type Sections } from './container.js';
import { applyDefinitions, checkRanges, checkSameScene, decode, definitionsOf, encode } from './definitions.js';
import { recall, type Members, membersOf } from './members.js';

/** The simulation's own part of a snapshot. */
export interface Head {
  write(members: Members): number[];
  /** Throws if it cannot be read. */
  check(call: string, head: Float64Array): void;
  /** Throws if it does not fit the members. Else gives what to do before the bodies are placed, and after. */
  read(call: string, head: Float64Array, members: Members): { before(): void; after?(): void };
}

/** What is kept of a snapshot for as long as its array is held. */
interface Memory {
  members: Members;
  definitions: Float64Array;
  /** The pairs whose ends had yet to be raised. */
  parted: [Fixture, Fixture][];
}

export class Snapshots {
  private readonly memories = new WeakMap<Uint8Array, Memory>();
  // These serve until the host's versions change.
  private members: Members | null = null;
  private definitions: Float64Array | null = null;
  private membersVersion = -1;
  private settingsVersion = -1;
  /** How much room the last one took. */
  private numberCount = 0;
  private wordCount = 0;

  constructor(
    private readonly host: Host,
    private readonly head: Head,
  ) {}

  present(): Members {
    const { host } = this;
    host.flush();
    if (this.membersVersion !== host.membersVersion) this.members = this.definitions = null;
    if (this.settingsVersion !== host.settingsVersion) this.definitions = null;
    this.membersVersion = host.membersVersion;
    this.settingsVersion = host.settingsVersion;
    return (this.members ??= membersOf(host));
  }

  private presentDefinitions(): Float64Array {
    const { bodies, joints } = this.present();
    return (this.definitions ??= encode(definitionsOf(bodies, joints)));
  }

  private open(members: Members, numberCount: number, wordCount: number): ArchiveView {
    const { heap, binding } = this.host;
    const archive = new binding.kernel.views.Archive(
      heap,
      heap.kernel.openArchive(members.bodies.length, members.joints.length, numberCount, wordCount),
    );
    heap.i32.set(members.addresses, archive.members >> 2);
    return archive;
  }

  take(): Uint8Array {
    const { heap, sim, binding, events } = this.host;
    const members = this.present();
    let archive;
    do {
      archive = this.open(members, Math.ceil(1.25 * this.numberCount), Math.ceil(1.25 * this.wordCount));
      archive.hasPrevious = this.host.blend < 1;
      heap.kernel.transferState(sim.at, archive.at, WRITING);
      this.numberCount = archive.numberCount;
      this.wordCount = archive.wordCount;
    } while (archive.isDamaged);
    const definitions = this.presentDefinitions();
    const bytes = pack(binding.dimension, {
      head: new Float64Array(this.head.write(members)),
      definitions,
      numbers: heap.f64.subarray(archive.numbers >> 3, (archive.numbers >> 3) + archive.numberCount),
      words: heap.i32.subarray(archive.words >> 2, (archive.words >> 2) + archive.wordCount),
    });
    this.memories.set(bytes, { members, definitions, parted: events.parted() });
    return bytes;
  }

  /** `bytes` are what `sections` came from. Whatever is refused changes nothing. */
  restore(call: string, bytes: Uint8Array, sections: Sections): void {
    const { host } = this;
    const { heap, sim } = host;
    const memory = this.memories.get(bytes);
    this.head.check(call, sections.head);
    if (memory && memory.members !== this.present()) recall(host, memory.members);
    const here = this.presentDefinitions();
    const isSame =
      here === memory?.definitions ||
      (here.length === sections.definitions.length && here.every((value, i) => value === sections.definitions[i]));
    const saved = isSame ? null : decode(call, sections.definitions);
    const members = this.present();
    if (saved) {
      checkSameScene(call, decode(call, here), saved);
      checkRanges(call, saved);
    }
    const head = this.head.read(call, sections.head, members);
    const archive = this.open(members, sections.numbers.length, sections.words.length);
    heap.f64.set(sections.numbers, archive.numbers >> 3);
    heap.i32.set(sections.words, archive.words >> 2);
    // What this simulation wrote itself has passed its checksum.
    if (!memory) heap.kernel.transferState(sim.at, archive.at, VERIFYING);
    if (!memory && archive.isDamaged) throw damaged(call);

    if (saved) applyDefinitions(members.bodies, members.joints, saved);
    head.before();
    host.flush();
    heap.kernel.transferState(sim.at, archive.at, READING);
    host.placeAll(members.addresses, 0, members.bodies.length);
    head.after?.();
    if (sim.wantsEvents) host.events.reset(host.touching(), memory?.parted ?? []);
  }
}

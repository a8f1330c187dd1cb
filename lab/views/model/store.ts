// The state of the model view, kept in step with the worker.
import { batch, computed, signal } from '@preact/signals';
import type { Vector } from 'oneshadow/3d';
import { messageOf } from '../../ui/format.js';
import { Client } from './client.js';
import type { ModelView, Origin, Row, TreeView } from './session.js';

const deepestFirst = (rows: Row[]): Row[] =>
  rows.sort((m, n) => n.depth - m.depth || m.parts[0] - n.parts[0] || m.parts[1] - n.parts[1]);

export class ModelStore {
  readonly model = signal<ModelView | null>(null);
  readonly rows = signal<Row[]>([]);
  /** What the worker is busy with, and what fraction of it is done if that is known. */
  readonly work = signal<{ words: string; done?: number } | null>(null);
  readonly isBusy = computed(() => this.work.value !== null);
  readonly problem = signal<string | null>(null);
  /** The parts in the foreground: none, one, or the two of a row. The sliders move the last. */
  readonly chosen = signal<number[]>([]);
  /** Where the parts that have been moved are now. */
  readonly moved = signal<ReadonlyMap<number, Vector>>(new Map());
  /** The level of the tree on show, if any. */
  readonly level = signal<number | null>(null);
  readonly tree = signal<TreeView | null>(null);
  private client: Client | undefined;
  /** The worker of a file that is being read. The model on show stays until that has succeeded. */
  private opening: Client | undefined;
  /** Only the latest place of a part is worth checking, so moves wait here while the worker is busy. */
  private readonly unsent = new Map<number, Vector>();
  private isTreeStale = false;
  private busyClient: Client | undefined;

  async open(origin: Origin): Promise<void> {
    this.opening?.close();
    const client = (this.opening = new Client());
    this.problem.value = null;
    this.work.value = { words: 'Reading and building' };
    const model = await client.call('open', origin).catch((error) => this.report(error));
    this.opening = undefined;
    if (!model) return client.close();
    this.client?.close();
    this.client = client;
    this.unsent.clear();
    batch(() => {
      this.model.value = model;
      [this.rows.value, this.chosen.value, this.moved.value, this.tree.value] = [[], [], new Map(), null];
    });
    await this.checkAll(client).catch((error) => this.report(error));
  }

  close(): void {
    this.opening?.close();
    this.client?.close();
  }

  async pick(origin: Vector, direction: Vector): Promise<{ part: number; point: Vector } | null> {
    return (
      (await this.client?.call('pick', origin, direction, this.chosen.value).catch((error) => this.report(error))) ??
      null
    );
  }

  choose(parts: number[]): void {
    batch(() => ([this.chosen.value, this.tree.value] = [parts, null]));
    this.showLevel(this.level.value);
  }

  showLevel(level: number | null): void {
    this.level.value = level;
    this.isTreeStale = true;
    void this.catchUp();
  }

  positionOf(part: number): Vector {
    return this.moved.value.get(part) ?? (this.model.value as ModelView).parts[part].position;
  }

  move(part: number, position: Vector): void {
    this.moved.value = new Map(this.moved.value).set(part, position);
    this.unsent.set(part, position);
    this.showLevel(this.level.value);
  }

  putBack(): void {
    for (const part of this.moved.value.keys()) this.move(part, (this.model.value as ModelView).parts[part].position);
    this.moved.value = new Map();
  }

  private report(error: unknown): null {
    [this.problem.value, this.work.value] = [messageOf(error), null];
    return null;
  }

  private async checkAll(client: Client): Promise<void> {
    for (let done = 0; done < 1;) {
      if (!this.opening) this.work.value = { words: 'Checking', done };
      const slice = await client.call('checkSome');
      if (slice.rows.length > 0) this.rows.value = deepestFirst([...this.rows.value, ...slice.rows]);
      done = slice.done;
    }
    if (!this.opening) this.work.value = null;
  }

  private async catchUp(): Promise<void> {
    const { client } = this;
    if (!client || client === this.busyClient) return;
    this.busyClient = client;
    try {
      while (this.unsent.size > 0 || this.isTreeStale) {
        for (const [part, position] of [...this.unsent]) {
          if (this.unsent.get(part) === position) this.unsent.delete(part);
          const rows = await client.call('move', part, position);
          this.rows.value = deepestFirst([...this.rows.value.filter(({ parts }) => !parts.includes(part)), ...rows]);
        }
        this.isTreeStale = false;
        const [part, level] = [this.chosen.value.at(-1), this.level.value];
        this.tree.value = part === undefined || level === null ? null : await client.call('tree', part, level);
      }
    } catch (error) {
      this.report(error);
    }
    this.busyClient = undefined;
  }
}

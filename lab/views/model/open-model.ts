// An open model on the page, kept in step with its worker.
import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Bounds, Vector } from 'oneshadow/3d';
import type { ClashDefect } from 'oneshadow/check';
import { Box3, Vector3 } from 'three';
import type { FileSet } from '../../files/file-set.js';
import type { Reading } from '../../files/intake.js';
import { boxAround, diagonalOf } from '../../three/drawing.js';
import type { Surface } from '../../three/surface.js';
import { magnitudeOf, messageOf } from '../../ui/format.js';
import { Client } from './client.js';
import { kindOf, shortNames } from './names.js';
import type { ModelView, PartView, Row, TreeView } from './session.js';

export type Offset = [number, number, number];

/** What the user has done with a model. Parts go by their ids, which outlast an edit of the file. */
export interface Handling {
  moved: ReadonlySignal<[id: string, offset: Offset][]>;
  chosen: ReadonlySignal<string[]>;
  treeLevel: ReadonlySignal<number | null>;
}

const deepestFirst = (rows: Row[]): Row[] =>
  rows.sort((m, n) => n.depth - m.depth || m.parts[0] - n.parts[0] || m.parts[1] - n.parts[1]);

export class OpenModel {
  readonly parts: PartView[];
  readonly surfaces: Surface[];
  readonly unit: string | null;
  /** For each part, as much of its id as tells it from the others, and what kind of part it is. */
  readonly names: string[];
  readonly kinds: string[];
  /** As the files have it, with no part moved. */
  readonly bounds: Box3;
  readonly size: number;
  /** Null until the check has ended. */
  readonly rows = signal<Row[] | null>(null);
  readonly defects = signal<ClashDefect[]>([]);
  readonly tree = signal<TreeView | null>(null);
  readonly problem = signal<string | null>(null);
  /** The parts in the foreground: none, one, or the two of a row. The sliders move the last. */
  readonly chosen = computed(() => this.handling.chosen.value.flatMap((id) => this.numbers.get(id) ?? []));
  readonly offsets = computed(() => new Map(this.handling.moved.value));
  private readonly numbers: Map<string, number>;
  /** The offsets that the worker has been told of. */
  private readonly sent = new Map<string, Offset | undefined>();
  private isStale = false;
  private isCatchingUp = false;
  private stopWatching = (): void => undefined;

  private constructor(
    readonly client: Client,
    view: ModelView,
    private readonly handling: Handling,
  ) {
    ({ parts: this.parts, surfaces: this.surfaces, unit: this.unit } = view);
    this.numbers = new Map(this.parts.map(({ id }, i) => [id, i]));
    this.names = shortNames(this.parts);
    this.kinds = this.parts.map((part) => part.class || kindOf(part));
    this.bounds = boxAround(this.parts.map(({ bounds }) => bounds));
    this.size = magnitudeOf(this.bounds);
    this.check().catch((error) => (this.problem.value = messageOf(error)));
  }

  static async read(set: FileSet, request: AbortSignal, handling: Handling): Promise<Reading<OpenModel>> {
    const client = new Client();
    request.addEventListener('abort', () => client.close());
    let view;
    try {
      const reading = await client.call('open', set);
      view = reading.scene;
      return { ...reading, scene: view && new OpenModel(client, view, handling) };
    } finally {
      if (!view) client.close();
    }
  }

  close(): void {
    this.stopWatching();
    this.client.close();
  }

  offsetOf(part: number): Offset {
    return this.offsets.value.get(this.parts[part].id) ?? [0, 0, 0];
  }

  positionOf(part: number): Vector {
    return { ...new Vector3(...this.offsetOf(part)).add(this.parts[part].position) };
  }

  boundsOf(part: number): Box3 {
    return boxAround([this.parts[part].bounds]).translate(new Vector3(...this.offsetOf(part)));
  }

  /** What to frame in order to see a row: where its parts' AABBs meet, but never as much as the whole model. */
  surroundingsOf({ parts, point }: Row): Bounds {
    const [a, b] = parts.map((part) => this.boundsOf(part));
    const least = 1.5 * Math.min(diagonalOf(a), diagonalOf(b));
    const wanted = Math.min(
      Math.max(1.5 * a.intersect(b).getSize(new Vector3()).length(), least),
      0.6 * diagonalOf(this.bounds),
    );
    return new Box3().expandByPoint(new Vector3().copy(point)).expandByScalar(wanted / Math.sqrt(12));
  }

  private async check(): Promise<void> {
    const { rows, defects } = await this.client.call('check');
    batch(() => {
      this.rows.value = deepestFirst(rows);
      this.defects.value = defects;
    });
    this.stopWatching = effect(() => {
      void [this.offsets.value, this.chosen.value, this.handling.treeLevel.value];
      this.isStale = true;
      if (!this.isCatchingUp) queueMicrotask(() => void this.catchUp());
    });
  }

  /** Only the latest place of a part is worth checking, so changes pile up while the worker is busy. */
  private async catchUp(): Promise<void> {
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    try {
      while (this.isStale) {
        this.isStale = false;
        for (const id of new Set([...this.sent.keys(), ...this.offsets.value.keys()])) await this.sendMove(id);
        const [part, level] = [this.chosen.value.at(-1), this.handling.treeLevel.value];
        this.tree.value = part === undefined || level === null ? null : await this.client.call('tree', part, level);
      }
    } catch (error) {
      this.problem.value = messageOf(error);
    }
    this.isCatchingUp = false;
  }

  private async sendMove(id: string): Promise<void> {
    const [part, offset] = [this.numbers.get(id), this.offsets.value.get(id)];
    if (part === undefined || offset === this.sent.get(id)) return;
    this.sent.set(id, offset);
    const rows = await this.client.call('move', part, this.positionOf(part));
    this.rows.value = deepestFirst([...(this.rows.value ?? []).filter(({ parts }) => !parts.includes(part)), ...rows]);
  }
}

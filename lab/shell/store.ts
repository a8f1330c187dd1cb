import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import * as v from 'valibot';
import { decodeLink, encodeLink } from './link.js';

/** Where a camera is, as numbers that only it reads. Null means that everything is fitted into view. */
export type Viewpoint = Signal<number[] | null>;

interface StoreOptions<State> {
  schema: v.GenericSchema<unknown, State>;
  initial: NoInfer<State>;
  /** It goes into links beside the state, and undo leaves it alone. */
  viewpoint?: Viewpoint;
  /** Called when the state was replaced from outside the view. */
  onRestore?: (cause: 'link' | 'history') => void;
}

/** What the shell needs of a store, whatever its state. */
export type AnyStore = Omit<Store<object>, 'field' | 'edit' | 'commit' | 'show'>;

const MOST_UNDO_STEPS = 500;
const cameraSchema = v.object({ camera: v.optional(v.array(v.pipe(v.number(), v.finite()))) });

/** A view's state with its undo history. It lives in the view's module, so it outlives navigation. */
export class Store<State extends object> {
  readonly viewpoint: Viewpoint;
  private readonly current: Signal<State>;
  private readonly past = signal<State[]>([]);
  private readonly future = signal<State[]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);
  private isStepOpen = false;

  constructor(private readonly options: StoreOptions<State>) {
    this.current = signal(options.initial);
    this.viewpoint = options.viewpoint ?? signal(null);
  }

  get state(): State {
    return this.current.value;
  }

  get isInitial(): boolean {
    return this.state === this.options.initial && this.viewpoint.value === null;
  }

  /** One field, whose readers are not woken by changes to the others. */
  field<Key extends keyof State>(key: Key): ReadonlySignal<State[Key]> {
    return computed(() => this.state[key]);
  }

  /** An edit. All edits until the next `endStep`, such as those of one drag, are undone together. */
  edit(changes: Partial<State>): void {
    batch(() => {
      if (!this.isStepOpen) this.past.value = [...this.past.peek(), this.current.peek()].slice(-MOST_UNDO_STEPS);
      this.isStepOpen = true;
      this.future.value = [];
      this.show(changes);
    });
  }

  /** An edit that is an undo step by itself. */
  commit(changes: Partial<State>): void {
    this.endStep();
    this.edit(changes);
    this.endStep();
  }

  /** A change to what is looked at, such as a tab or a selection. It makes no undo step. */
  show(changes: Partial<State>): void {
    this.current.value = { ...this.current.peek(), ...changes };
  }

  endStep(): void {
    this.isStepOpen = false;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  link(view: string): string {
    return encodeLink(view, { ...this.state, camera: this.viewpoint.value ?? undefined });
  }

  /** Takes the state of a link, if it has one. Throws a message for the user if it cannot be read. */
  open(link: string): void {
    const state = decodeLink(link, this.options.schema);
    if (state) this.replace(state, decodeLink(link, cameraSchema)?.camera ?? null);
  }

  reset(): void {
    this.replace(this.options.initial, null);
  }

  private replace(state: State, viewpoint: number[] | null): void {
    batch(() => {
      // The initial state is no one's work, so a link that replaces it leaves nothing to undo.
      const before = this.current.peek();
      if (before !== this.options.initial && JSON.stringify(before) !== JSON.stringify(state)) this.commit({});
      this.current.value = state;
      this.options.onRestore?.('link');
      this.viewpoint.value = viewpoint;
    });
  }

  private travel(from: Signal<State[]>, to: Signal<State[]>): void {
    const state = from.peek().at(-1);
    if (!state) return;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.current.peek()];
      this.current.value = state;
      this.endStep();
      this.options.onRestore?.('history');
    });
  }
}

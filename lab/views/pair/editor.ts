import { batch, type Signal, signal } from '@preact/signals';
import type { Bounds } from 'oneshadow';
import { Camera } from '../../stage/camera.js';
import { regionOf } from './analysis.js';
import type { Corner } from './corners.js';
import { type Body, type Pair, powerOfTenBelow, type Recipe, type Side } from './model.js';

/** Room around the shapes for their shadows. */
const PADDING = 0.17;

/** The pair, and what the user has hold of. */
export class Editor {
  readonly selected = signal<Side>('b');
  readonly corner = signal<Corner | null>(null);
  /** What was last framed. The sliders take their ranges from it, so that these hold still during a drag. */
  readonly home: Signal<{ region: Bounds; pair: Pair }>;
  readonly camera: Camera;

  constructor(readonly pair: Signal<Pair>) {
    this.home = signal({ region: regionOf(pair.peek()), pair: pair.peek() });
    this.camera = new Camera(this.home.peek().region, PADDING);
  }

  get body(): Body {
    return this.pair.value[this.selected.value];
  }

  /** How far an arrow key moves: a round length of a few pixels. */
  get keyStep(): number {
    return powerOfTenBelow(8 / this.camera.zoom);
  }

  select(side: Side): void {
    if (side !== this.selected.value) this.corner.value = null;
    this.selected.value = side;
  }

  update(changes: Partial<Pair>): void {
    this.pair.value = { ...this.pair.value, ...changes };
  }

  change(side: Side, changes: Partial<Body>): void {
    this.update({ [side]: { ...this.pair.value[side], ...changes } });
  }

  /** Edits the selected shape. */
  reshape(edit: (recipe: Recipe) => Recipe): void {
    this.change(this.selected.value, { shape: edit(this.body.shape) });
  }

  open({ a, b }: Pick<Pair, Side>): void {
    batch(() => {
      this.update({ a, b, axis: null });
      this.corner.value = null;
      this.fit();
    });
  }

  fit(): void {
    this.home.value = { region: regionOf(this.pair.value), pair: this.pair.value };
    this.camera.frame(this.home.value.region);
  }
}

import { batch, signal } from '@preact/signals';
import { Store } from '../../shell/store.js';
import { Camera, sizeOf, union } from '../../stage/camera.js';
import { powerOfTenBelow } from '../../ui/round.js';
import { regionOf } from './analysis.js';
import { changeType, type Corner } from './corners.js';
import { EXAMPLES, REFERENCE } from './examples.js';
import { type Body, type Pair, pairSchema, type Recipe, type Side } from './model.js';
import type { Sprite } from './sprite.js';

/** Room around the shapes for their shadows. */
const PADDING = 0.17;
const WITH_CORNERS = ['polygon', 'hull', 'polyline'];

type Shapes = Pick<Pair, Side>;

/** The pair, and what the user has hold of. */
export class Editor {
  readonly corner = signal<Corner | null>(null);
  /** What was last framed. The sliders take their ranges from it, so that these hold still during a drag. */
  readonly home = signal({ region: regionOf(REFERENCE), pair: REFERENCE });
  readonly camera = new Camera(this.home.peek().region, PADDING);
  readonly store = new Store({
    schema: pairSchema,
    initial: REFERENCE,
    viewpoint: this.camera.viewpoint,
    onRestore: (cause) => {
      this.corner.value = null;
      if (cause === 'link') this.startOver();
      else this.keepInSight();
    },
  });
  /** The user's own pair, while an example is on show. */
  readonly ownPair = signal<Shapes | null>(null);
  /** The pictures that have been traced, by name. Links do not hold them. */
  readonly sprites = new Map<string, Sprite>();
  /** The shapes that were left by changing Type, the latest last, so that changing it back loses nothing. */
  private earlier: Record<Side, Recipe[]> = { a: [], b: [] };
  /** Shapes that a change of Type made, and that nobody has edited. */
  private readonly converted = new WeakSet<Recipe>();

  get pair(): Pair {
    return this.store.state;
  }

  get body(): Body {
    return this.pair[this.pair.side];
  }

  /** How far an arrow key moves: a round length of a few pixels. */
  get keyStep(): number {
    return powerOfTenBelow(8 / this.camera.zoom);
  }

  /** The name of the example on show, unless it has been edited. */
  get example(): string | undefined {
    return Object.keys(EXAMPLES).find((name) => EXAMPLES[name].a === this.pair.a && EXAMPLES[name].b === this.pair.b);
  }

  /** Whether Type can lead to a compound, which only a file or a picture makes. */
  get hasCompound(): boolean {
    return [this.body.shape, ...this.earlier[this.pair.side]].some(({ type }) => type === 'compound');
  }

  spriteOf({ id = '', tracing }: Body): Sprite | undefined {
    return tracing && this.sprites.get(id);
  }

  select(side: Side): void {
    if (side === this.pair.side) return;
    this.corner.value = null;
    this.store.show({ side });
  }

  change(side: Side, changes: Partial<Body>): void {
    this.store.edit({ [side]: { ...this.pair[side], ...changes }, step: 0 });
  }

  /** Edits the selected shape. */
  reshape(edit: (recipe: Recipe) => Recipe): void {
    const shape = edit(this.body.shape);
    if (shape !== this.body.shape) this.change(this.pair.side, { shape });
  }

  retype(type: Recipe['type']): void {
    const [{ shape }, { side }] = [this.body, this.pair];
    if (!this.converted.has(shape)) this.earlier[side] = [...this.earlier[side].filter((old) => old !== shape), shape];
    const fits = (old: Recipe): boolean => old.type === type || ('points' in old && WITH_CORNERS.includes(type));
    const source = this.earlier[side].findLast(fits) ?? this.earlier[side].at(-1) ?? shape;
    const next = source.type === type ? source : changeType(source, type);
    if (next !== source) this.converted.add(next);
    this.corner.value = null;
    this.store.endStep();
    this.reshape(() => next);
  }

  open({ a, b }: Shapes): void {
    batch(() => {
      if (!this.example) this.ownPair.value = this.pair;
      this.store.commit({ a, b, axis: null, step: 0 });
      this.corner.value = null;
      this.startOver();
    });
  }

  fit(): void {
    this.home.value = { region: regionOf(this.pair), pair: this.pair };
    this.camera.setHome(this.home.value.region);
    this.camera.fit();
  }

  /** Fits the pair into view if it has become much larger or smaller than what was framed, or gone elsewhere. */
  keepInSight(): void {
    const [region, home] = [regionOf(this.pair), this.home.value.region];
    if (sizeOf(union([region, home])) > 1.25 * sizeOf(home) || sizeOf(region) < sizeOf(home) / 2) this.fit();
  }

  private startOver(): void {
    this.earlier = { a: [], b: [] };
    this.fit();
  }
}

// Makes a save: a snapshot, and the shapes, ids and data that a snapshot lacks.
import { show } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import type { AnyCollider } from '../binding.js';
import type { Fixture } from '../body-state.js';
import type { CharacterState } from '../character/character-state.js';
import { DYNAMIC } from '../constants.js';
import type { Host } from '../host.js';
import {
  type AnyGrid,
  type Catalogue,
  checkCost,
  type ColliderEntry,
  type Contents,
  type GridEntry,
  type ShapeEntry,
} from './contents.js';
import { CONTENTS, joinSections } from './sections.js';

interface AnyShape {
  definition: { type: string; parts?: { shape: AnyShape }[]; heights?: ArrayLike<number> };
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Whether JSON gives a value back as it was, apart from what is inside it. */
function isPlain(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return value === undefined || typeof value === 'string' || typeof value === 'boolean';
  if (value === null || Array.isArray(value)) return true;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

class Writer {
  readonly contents: Contents = { shapes: [], colliders: [] };
  private readonly shapePlaces = new Map<AnyShape, number>();
  /** The collider in hand, for messages. */
  private subject = '';

  constructor(
    private readonly catalogue: Catalogue,
    readonly sections: Uint8Array[],
    private readonly colliders: AnyCollider[],
  ) {}

  collider({ collider, body, local }: Fixture, place: number, data: unknown): void {
    const { id } = collider;
    const scale = Object.values(collider.scale) as number[];
    this.subject = id === undefined ? `a collider of body ${place}` : `collider ${show(id)}`;
    this.checkData(data);
    this.contents.colliders.push({
      body: place,
      ...(collider.markTiles
        ? { grid: this.grid(collider as AnyGrid) }
        : { shape: this.shape(collider.shape as never) }),
      scale: scale.every((factor) => factor === 1) ? undefined : scale,
      id,
      data,
      character: body.walker && !local ? this.character(body.walker as CharacterState) : undefined,
    });
  }

  private refuse(problem: string, remedy: string): never {
    throw new OneshadowError('unsupported', `save: ${this.subject} ${problem}. ${remedy}.`);
  }

  private checkData(data: unknown): void {
    if (data === undefined) return;
    try {
      JSON.stringify(data, function (this: Record<string, unknown>, key, value) {
        if (isPlain(this[key])) return value;
        throw new TypeError(`${key ? `its field ${show(key)}` : 'it'} is ${show(this[key])}`);
      });
    } catch (error) {
      const reason = (error as Error).message.split('\n')[0];
      this.refuse(`has data that is not JSON: ${reason}`, 'Pass { data: (collider) => ... } to say what to keep');
    }
  }

  private section(view: ArrayBufferView): number {
    return this.sections.push(bytesOf(view)) - 1;
  }

  private shape(shape: AnyShape): number {
    let place = this.shapePlaces.get(shape);
    if (place === undefined) this.shapePlaces.set(shape, (place = this.contents.shapes.push(this.entryOf(shape)) - 1));
    return place;
  }

  private entryOf(shape: AnyShape): ShapeEntry {
    const { type } = shape.definition;
    if (type === 'convex') this.refuse('is made from a support function, which bytes cannot hold', 'Use a hull()');
    const mesh = type === 'mesh' ? this.catalogue.saveMesh?.(shape as never) : undefined;
    if (mesh) return { type, mesh: this.section(new Uint8Array(mesh)) };
    const { parts, heights, ...rest } = shape.definition;
    if (parts) return { type, parts: parts.map((part) => ({ ...part, shape: this.shape(part.shape) })) };
    if (!heights) return rest;
    const isSingle = heights instanceof Float32Array;
    return { ...rest, isSingle, heights: this.section(isSingle ? heights : Float64Array.from(heights)) };
  }

  private grid(grid: AnyGrid): GridEntry {
    const { columns, rows, cellSize } = grid;
    const runs: number[] = [];
    let last: unknown = null;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const tile = grid.get(column, row);
        if (tile === last) runs[runs.length - 2]++;
        else runs.push(1, typeof tile === 'boolean' ? +tile : 2 + this.shape(tile as AnyShape));
        last = tile;
      }
    }
    return { columns, rows, cellSize, runs: this.section(Uint32Array.from(runs)) };
  }

  private character({ mover: { filter } }: CharacterState): ColliderEntry['character'] {
    if (filter === null) return {};
    const { mask, ignore, test } = filter;
    if (test) this.refuse('is a character with a filter, which bytes cannot hold', 'Use mask, ignore or a group');
    const ignored = !ignore ? [] : Symbol.iterator in ignore ? [...ignore] : [ignore];
    return {
      mask,
      ignore: ignored.map((other) => this.colliders.indexOf(other as never)).filter((place) => place >= 0),
    };
  }
}

export function writeSave(
  host: Host,
  catalogue: Catalogue,
  snapshot: Uint8Array,
  dataOf: (collider: AnyCollider) => unknown,
): Uint8Array {
  const bodies = [...host.bodies.keys()];
  const places = new Map(bodies.map((body, i) => [body, i]));
  const writer = new Writer(catalogue, [snapshot, new Uint8Array(0)], [...host.fixtures.keys()]);
  const { contents, sections } = writer;
  for (const fixture of host.fixtures.values())
    writer.collider(fixture, places.get(fixture.body) as number, dataOf(fixture.collider));
  sections[CONTENTS] = new TextEncoder().encode(JSON.stringify(contents));
  // What could not be loaded is refused now, while the simulation is still there.
  checkCost('save', contents, sections, (body) => bodies[body].settings.kind === DYNAMIC);
  return joinSections(sections);
}

import { show } from '../../core/checks.js';
import { type Fields, isRecord, type Raw } from '../fields.js';
import { UniqueIds } from '../ids.js';
import { type ShapeDefect, turning } from '../level/outline.js';
import { checkLimit, Totals } from '../limits.js';
import { invalid } from '../refusals.js';
import type { Defect, Scene, SceneData, SceneLayer, SceneOf, ReadOptions } from '../scene.js';
import { type Candidate, Selection } from '../selection.js';
import { conversion } from '../units.js';
import { type Factory, numbersOf } from './factory.js';
import type { ColliderEntry, DataEntry, Numbers, PartEntry, Point, SceneEntry, ShapeEntry } from './schema.js';
import { validate } from './validate.js';

interface Made<Shape> {
  shape: Shape;
  /** The first, if any. */
  defect: ShapeDefect | undefined;
  /** About how many corners a compound or a scale copies from it. */
  corners: number;
}

const countOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

function dataOf(entry: DataEntry, factor = 1): SceneData {
  if ('userData' in entry) return entry.userData as SceneData;
  const data = { name: '', layer: '', class: '', properties: {}, ...entry.data };
  for (const key of ['precision', 'faceting'] as const) if (typeof data[key] === 'number') data[key] *= factor;
  return data;
}

/** What selectors see of an entry. User data may hold anything under these names. */
function labelsOf({ data, userData }: DataEntry): Candidate & { layer: string } {
  const fields: Raw = data ?? (isRecord(userData) ? userData : {});
  const [level, layer, kind] = [fields.level, fields.layer, fields.class].map((text) =>
    typeof text === 'string' ? text : '',
  );
  const properties = isRecord(fields.properties) ? fields.properties : {};
  return { layer, layers: [level, layer].filter(Boolean), classes: [kind], properties };
}

const times = (factor: number, point: Point): Numbers => numbersOf(point).map((value) => factor * value);

/** An entry in a unit of which `factor` make one of the file's. */
function converted(entry: ColliderEntry, factor: number): ColliderEntry {
  if (factor === 1) return entry;
  const { position, scale = 1 } = entry;
  const grown = typeof scale === 'number' ? factor * scale : times(factor, scale);
  return { ...entry, position: position && times(factor, position), scale: grown };
}

function placeDefect(defect: ShapeDefect, { position = [0, 0], angle = 0 }: PartEntry): ShapeDefect {
  const [[x, y], [left, top]] = [turning(angle)(defect.point), numbersOf(position)];
  return { ...defect, point: [x + left, y + top] };
}

class ShapeMaker<Shape> {
  readonly shared: Made<Shape>[] = [];

  constructor(
    private readonly factory: Factory<Shape, unknown, unknown>,
    readonly totals: Totals,
  ) {}

  make(entry: ShapeEntry): Made<Shape> {
    if (entry.type === 'compound') return this.makeCompound(entry.parts);
    if (entry.type === 'shared') {
      if (entry.shape < this.shared.length) return this.shared[entry.shape];
      const problem = `shape is ${entry.shape}, but only ${this.shared.length} entries of "shapes" come before this`;
      throw invalid(`${problem}. Refer to one of those, counting from 0.`);
    }
    const defects: ShapeDefect[] = [];
    const points = (entry.points?.length ?? 0) + (entry.holes?.flat().length ?? 0);
    const shape = this.factory.shape(entry, defects, this.totals);
    return { shape, defect: defects[0], corners: Math.max(4, points, (entry.positions?.length ?? 0) / 3) };
  }

  private makeCompound(entries: PartEntry[]): Made<Shape> {
    let [corners, defect] = [0, undefined as ShapeDefect | undefined];
    const shapes = entries.map((entry) => {
      const made = this.make(entry);
      corners += made.corners;
      defect ??= made.defect && placeDefect(made.defect, entry);
      return made.shape;
    });
    this.totals.add('placedCorners', corners);
    return { shape: this.factory.compound(entries, shapes, this.totals), defect, corners };
  }
}

function layersIn(file: SceneEntry): SceneLayer[] {
  const paths = new Set(file.colliders.map((entry) => labelsOf(entry).layer).filter(Boolean));
  return Array.from(paths, (path) => ({
    name: path.slice(path.lastIndexOf('/') + 1),
    path,
    kind: 'objects',
    solid: false,
  }));
}

/** Keeps every id that the file gives, and makes one for each collider that has none. */
function idsOf(root: Fields, { colliders }: SceneEntry): (string | number)[] {
  const ids = new UniqueIds();
  colliders.forEach(({ id }, i) => {
    if (id === undefined || ids.take(String(id)) === String(id)) return;
    throw root.source.error('invalid-file', `colliders[${i}]`, `the id ${show(id)} is used twice. Give each its own.`);
  });
  return colliders.map(({ id, type }, i) => id ?? ids.take(`${type}#${i + 1}`));
}

function build<Shape, C, V>(
  root: Fields,
  file: SceneEntry,
  options: ReadOptions,
  factory: Factory<Shape, C, V>,
): Omit<SceneOf<never, C, V>, 'dimension'> {
  const { source } = root;
  const maker = new ShapeMaker(factory, new Totals());
  const { unit, factor } = conversion(file.unit, options.unit);
  const layers = layersIn(file);
  const selection = new Selection(options, layers);
  const [colliders, defects]: [C[], Defect<V>[]] = [[], []];
  const solidLayers = new Set<string>();
  file.shapes?.forEach((entry, i) => maker.shared.push(source.at(`shapes[${i}]`, () => maker.make(entry))));
  idsOf(root, file).forEach((id, i) => {
    const entry = converted(file.colliders[i], factor);
    const labels = labelsOf(entry);
    if (!selection.selects(labels)) return;
    solidLayers.add(labels.layer);
    source.at(`colliders[${i}] (${show(id)})`, () => {
      const settings = { ...entry, id, data: dataOf(entry, factor) };
      if (entry.type === 'tileGrid' && factory.tileGrid) {
        const tiles = (entry.tiles ?? []).map((tile) => maker.make(tile).shape);
        colliders.push(factory.tileGrid(tiles, settings, maker.totals));
        return;
      }
      const { shape, defect, corners } = maker.make(entry);
      if ('scale' in entry && typeof entry.scale !== 'number') maker.totals.add('placedCorners', corners);
      if ('scale' in entry) maker.totals.add('boxedPieces', factory.boxedPieces(shape));
      const collider = factory.collider(shape, settings);
      colliders.push(collider);
      if (defect && factory.defect) defects.push(factory.defect(String(id), defect, collider));
    });
  });
  if (selection.isGiven && colliders.length === 0)
    throw root.error(selection.whyEmpty(layers.map(({ path }) => path)), 'nothing-solid');
  for (const layer of layers) layer.solid = solidLayers.has(layer.path);
  const markers = (file.markers ?? []).map((marker) => {
    return { id: marker.id, position: factory.vector(times(factor, marker.position)), data: dataOf(marker) };
  });
  return {
    unit,
    colliders,
    markers,
    defects: [...defects, ...selection.unmatched],
    layers,
    matched: selection.matched,
  };
}

export function layersOf(root: Fields): SceneLayer[] {
  return layersIn(validate(root));
}

export async function read(root: Fields, options: ReadOptions): Promise<Scene> {
  root.at(() => checkLimit('colliders', countOf(root.raw.colliders) + countOf(root.raw.markers)));
  const file = validate(root);
  if (file.dimension === 2)
    return { dimension: 2, ...build(root, file, options, (await import('./factory-2d.js')).factory) };
  return { dimension: 3, ...build(root, file, options, (await import('./factory-3d.js')).factory) };
}

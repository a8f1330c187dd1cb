// Turns the parts of a model into colliders.
import { Collider, type MeshOptions, mesh } from '../../3d/index.js';
import { asSolid } from '../../3d/mesh/public.js';
import { compose, IDENTITY, type Matrix, multiply, poseOf } from '../../adapters/matrix.js';
import { type Placement, SharedShape } from '../../adapters/shared-shape.js';
import { getOrInsert, groupBy } from '../../core/maps.js';
import type { ModelFormat } from '../document.js';
import { UniqueIds } from '../ids.js';
import { within } from '../refusals.js';
import type { ReadOptions, Scene3D, SceneData } from '../scene.js';
import { Selection } from '../selection.js';
import type { Source } from '../source.js';
import { conversion } from '../units.js';
import { choose } from './choose.js';
import { type Geometry, join, type Model, type Part } from './model.js';
import { parseObj } from './obj.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

async function parse(source: Source, format: ModelFormat): Promise<Model> {
  const { bytes, stem, extension } = source;
  if (format === 'gltf') return (await import('./gltf/index.js')).parseGltf(source);
  if (format === 'cad') return (await import('./cad/index.js')).parseCad(bytes, stem, extension);
  return { obj: parseObj, stl: parseStl, ply: parsePly }[format](bytes, stem);
}

/** One shape for each geometry, which its instances share. */
class SharedShapes {
  private readonly made = { mesh: new Map<Geometry, SharedShape>(), hull: new Map<Geometry, SharedShape>() };

  constructor(private readonly solid: MeshOptions['solid']) {}

  place({ geometry, fit = 'mesh', primitive }: Part, matrix: Matrix): Placement {
    const pose = primitive && poseOf(matrix);
    const shape = pose && primitive[new Set(pose.scale.map(Math.abs)).size === 1 ? 'even' : 'uneven'];
    if (shape) return { ...pose, shape };
    return getOrInsert(this.made[fit], geometry, () => new SharedShape(geometry, fit, this.solid)).place(matrix);
  }
}

/** Exporters make a group of each material or face of an object. Where those close up, they are one part again. */
function rejoin(parts: Part[]): Part[] {
  const isOpen = ({ path, geometry }: Part): boolean =>
    within(path.join('/'), () => !asSolid(mesh(geometry.positions, geometry.indices)));
  const objects = groupBy(parts, ({ object, fit }) => (fit ? undefined : object));
  const replacements = new Map<Part, Part[]>();
  for (const [object, groups] of objects) {
    const patches = object && groups.length > 1 ? groups.filter(isOpen) : [];
    if (patches.length < 2) continue;
    const geometry = join(patches.map((patch) => patch.geometry));
    const precision = patches.reduce((most, patch) => Math.max(most, patch.precision), 0);
    const whole = { path: patches[0].path.slice(0, 1), geometry, precision };
    if (!isOpen(whole)) patches.forEach((patch, i) => replacements.set(patch, i === 0 ? [whole] : []));
  }
  return parts.flatMap((part) => replacements.get(part) ?? part);
}

function dataOf(
  { path, class: kind = '', properties, precision, faceting, authored }: Part,
  factor: number,
): SceneData {
  return {
    name: path[path.length - 1],
    layer: path.slice(0, -1).join('/'),
    class: kind,
    properties: { ...properties },
    ...(authored?.material && { material: { ...authored.material } }),
    ...(precision > 0 && { precision: factor * precision }),
    ...(faceting && { faceting: factor * faceting }),
  };
}

/** A file gives the mass of a whole body, and a simulation takes the density of each collider. */
function setDensities(parts: Part[], colliders: Collider<SceneData>[]): void {
  const volumes = new Map<object, number>();
  const massive = parts.flatMap(({ authored }, i) => {
    const { shape, scale, data, sensor } = colliders[i];
    const body = authored?.motion;
    if (!body?.mass || sensor) return [];
    volumes.set(body, (volumes.get(body) ?? 0) + shape.volume * Math.abs(scale.x * scale.y * scale.z));
    return [{ data, body, mass: body.mass }];
  });
  for (const { data, body, mass } of massive) {
    const volume = volumes.get(body);
    if (volume) data.material = { ...data.material, density: mass / volume };
  }
}

function sceneOf(model: Model, selection: Selection, options: ReadOptions): Scene3D {
  const { unit, factor } = conversion(model.unit, options.unit);
  const toUnit = compose([0, 0, 0], [0, 0, 0, 1], [factor, factor, factor]);
  const { chosen, matched } = choose(model, selection, options.allParts ?? false);
  const [ids, shapes] = [new UniqueIds(), new SharedShapes(options.solid)];
  const parts = rejoin(chosen);
  const colliders = parts.map((part) => {
    const { path, instance, matrix = IDENTITY, authored } = part;
    const id = ids.take((instance === undefined ? path : [...path, instance]).join('/'));
    const { motion, sensor, category, mask } = authored ?? {};
    return within(id, () => {
      const { shape, ...pose } = shapes.place(part, multiply(toUnit, matrix));
      return new Collider(shape, { ...pose, id, data: dataOf(part, factor), static: !motion, sensor, category, mask });
    });
  });
  setDensities(parts, colliders);
  const defects = [...model.defects, ...selection.unmatched];
  return { dimension: 3, unit, colliders, markers: [], defects, layers: [], matched };
}

export function readModel(source: Source, format: ModelFormat, options: ReadOptions): Promise<Scene3D> {
  const selection = new Selection(options);
  return source.at('', async () => sceneOf(await parse(source, format), selection, options));
}

// Turns the parts of a model into colliders.
import { Collider, type MeshOptions, mesh } from '../../3d/index.js';
import { asSolid } from '../../3d/mesh/public.js';
import { compose, IDENTITY, type Matrix, multiply, poseOf } from '../../adapters/matrix.js';
import { type Placement, SharedShape } from '../../adapters/shared-shape.js';
import { OneshadowError } from '../../core/errors.js';
import type { ModelFormat } from '../document.js';
import { UniqueIds } from '../ids.js';
import type { ReadOptions, Scene3D, SceneData } from '../scene.js';
import { Selection } from '../selection.js';
import type { Source } from '../source.js';
import { unitFactor } from '../units.js';
import { choose } from './choose.js';
import { type Geometry, join, type Model, type Part } from './model.js';
import { parseObj } from './obj.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

async function parse(source: Source, format: ModelFormat): Promise<Model> {
  const { bytes, stem, extension } = source;
  if (format === 'gltf') return (await import('./gltf/index.js')).parseGltf(source);
  if (format !== 'cad')
    return source.at('', () => ({ obj: parseObj, stl: parseStl, ply: parsePly })[format](bytes, stem));
  const { parseCad } = await import('./cad/index.js');
  return parseCad(bytes, stem, extension).catch((error) => {
    throw error instanceof OneshadowError ? source.blame(error) : error;
  });
}

/** One shape for each geometry, which its instances share. */
class SharedShapes {
  private readonly made = { mesh: new Map<Geometry, SharedShape>(), hull: new Map<Geometry, SharedShape>() };

  constructor(private readonly solid: MeshOptions['solid']) {}

  place({ geometry, fit = 'mesh', primitive }: Part, matrix: Matrix): Placement {
    const pose = primitive && poseOf(matrix);
    const shape = pose && primitive[new Set(pose.scale.map(Math.abs)).size === 1 ? 'even' : 'uneven'];
    if (shape) return { ...pose, shape };
    const shared = this.made[fit].get(geometry) ?? new SharedShape(geometry, fit, this.solid);
    this.made[fit].set(geometry, shared);
    return shared.place(matrix);
  }
}

/** Exporters make a group of each material or face of an object. Where those close up, they are one part again. */
function rejoin(source: Source, parts: Part[]): Part[] {
  const isOpen = ({ path, geometry }: Part): boolean =>
    source.at(path.join('/'), () => !asSolid(mesh(geometry.positions, geometry.indices)));
  const groupsOf = new Map<object, Part[]>();
  for (const part of parts) {
    if (!part.object || part.fit) continue;
    if (!groupsOf.has(part.object)) groupsOf.set(part.object, []);
    groupsOf.get(part.object)?.push(part);
  }
  const replacements = new Map<Part, Part[]>();
  for (const groups of groupsOf.values()) {
    const patches = groups.length > 1 ? groups.filter(isOpen) : [];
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

export async function readModel(source: Source, format: ModelFormat, options: ReadOptions): Promise<Scene3D> {
  const selection = new Selection(options);
  const model = await parse(source, format);
  const unit = model.unit ? (options.unit ?? model.unit) : null;
  const factor = model.unit && unit ? unitFactor(model.unit, unit) : 1;
  const toUnit = compose([0, 0, 0], [0, 0, 0, 1], [factor, factor, factor]);
  const { chosen, matched } = source.at('', () => choose(model, selection, options.allParts ?? false));
  const [ids, shapes] = [new UniqueIds(), new SharedShapes(options.solid)];
  const parts = rejoin(source, chosen);
  const colliders = parts.map((part) => {
    const { path, instance, matrix = IDENTITY, authored } = part;
    const id = ids.take((instance === undefined ? path : [...path, instance]).join('/'));
    const { motion, sensor, category, mask } = authored ?? {};
    return source.at(id, () => {
      const { shape, ...pose } = shapes.place(part, multiply(toUnit, matrix));
      return new Collider(shape, { ...pose, id, data: dataOf(part, factor), static: !motion, sensor, category, mask });
    });
  });
  setDensities(parts, colliders);
  const defects = [...model.defects, ...selection.unmatched];
  return { dimension: 3, unit, colliders, markers: [], defects, layers: [], matched };
}

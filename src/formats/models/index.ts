// glTF, GLB, OBJ, STL and PLY as scenes: one static collider for each part.
import { Collider, type MeshOptions } from '../../3d/index.js';
import { compose, IDENTITY, multiply } from '../../adapters/matrix.js';
import { Template } from '../../adapters/template.js';
import { UniqueIds } from '../ids.js';
import { BYTES } from '../memory.js';
import type { ReadOptions, Scene3D } from '../scene.js';
import { Selection } from '../selection.js';
import type { Source } from '../source.js';
import { unitFactor } from '../units.js';
import { type Geometry, join, type Model, type Part } from './model.js';
import { parseObj } from './obj.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

/** Godot's marks for what collides. Blender numbers a copy after the mark. */
const COLLISION_SUFFIX = /-((?:conv)?col(?:only)?)(?:\.\d+)?$/i;

const nameOf = ({ path }: Part): string => path[path.length - 1];
const classOf = (part: Part): string => COLLISION_SUFFIX.exec(nameOf(part))?.[1].toLowerCase() ?? '';

async function parse(source: Source): Promise<Model> {
  const { bytes, stem, extension } = source;
  const isPly = extension === 'ply' || /^ply\s/.test(new TextDecoder().decode(bytes.subarray(0, 7)));
  const parser = extension === 'obj' ? parseObj : extension === 'stl' ? parseStl : isPly ? parsePly : undefined;
  if (parser) return source.at('', () => parser(bytes, stem));
  const { parseGltf } = await import('./gltf/index.js');
  return parseGltf(source);
}

function choose(
  source: Source,
  parts: Part[],
  selection: Selection,
  allParts = false,
): { chosen: Part[]; matched: string[] } {
  if (parts.length === 0) {
    throw source.error('nothing-solid', '', 'it has no triangles: only points, lines or empty nodes. Export a mesh.');
  }
  const marked = parts.filter(classOf);
  if (!selection.isGiven && !allParts && marked.length > 0) {
    const words = `names that end in -col, -colonly, -convcol or -convcolonly (${marked.length} of ${parts.length} parts)`;
    return { chosen: marked, matched: [words] };
  }
  const chosen = parts.filter((part) =>
    selection.selects({ layers: part.path, classes: [classOf(part)], properties: part.properties ?? {} }),
  );
  if (chosen.length > 0) return { chosen, matched: selection.matched };
  const { code, message } = selection.nothingSolid(parts.map(({ path }) => path.join('/')));
  throw source.error(code, '', message);
}

/** One template for each geometry, so that instances share their shape. */
class Templates {
  private readonly made = { mesh: new Map<Geometry, Template>(), hull: new Map<Geometry, Template>() };

  constructor(
    private readonly solid: MeshOptions['solid'],
    private readonly allParts = false,
  ) {}

  of(part: Part): Template {
    const fit = !this.allParts && classOf(part).startsWith('conv') ? 'hull' : 'mesh';
    const template = this.made[fit].get(part.geometry) ?? new Template(part.geometry, fit, this.solid);
    this.made[fit].set(part.geometry, template);
    return template;
  }

  isOpen(part: Part): boolean {
    const { definition } = this.of(part).shape;
    return definition.type === 'mesh' && !definition.solid;
  }
}

/** Exporters make a group of each material or face of an object. Where those close up, they are one solid again. */
function rejoin(source: Source, parts: Part[], templates: Templates): Part[] {
  const isOpen = (part: Part): boolean => source.at(part.path.join('/'), () => templates.isOpen(part));
  const patchesOf = new Map<object, Part[]>();
  for (const part of parts) {
    if (!part.object || !isOpen(part)) continue;
    if (!patchesOf.has(part.object)) patchesOf.set(part.object, []);
    patchesOf.get(part.object)?.push(part);
  }
  const replacements = new Map<Part, Part[]>();
  for (const patches of patchesOf.values()) {
    const geometry = join(patches.map((patch) => patch.geometry));
    const precision = patches.reduce((most, patch) => Math.max(most, patch.precision), 0);
    const whole = { path: patches[0].path.slice(0, 1), geometry, precision };
    if (!isOpen(whole)) patches.forEach((patch, i) => replacements.set(patch, i === 0 ? [whole] : []));
  }
  return parts.flatMap((part) => replacements.get(part) ?? part);
}

export async function readModel(source: Source, options: ReadOptions): Promise<Scene3D> {
  const selection = new Selection(options);
  const { parts, defects, unit: stated } = await parse(source);
  const unit = stated ? (options.unit ?? stated) : null;
  const factor = stated && unit ? unitFactor(stated, unit) : 1;
  const toUnit = compose([0, 0, 0], [0, 0, 0, 1], [factor, factor, factor]);
  const { chosen, matched } = choose(source, parts, selection, options.allParts);
  const shapes = new Set(chosen.map(({ geometry }) => geometry)).size;
  source.at('', () => source.memory.spend(BYTES.collider * chosen.length + BYTES.mesh * shapes));
  const [ids, templates] = [new UniqueIds(), new Templates(options.solid, options.allParts)];
  const isAuto = (options.solid ?? 'auto') === 'auto';
  const colliders = rejoin(source, chosen, isAuto ? templates : new Templates('auto', options.allParts)).map((part) => {
    const { path, instance, matrix = IDENTITY, properties, precision } = part;
    const id = ids.take((instance === undefined ? path : [...path, instance]).join('/'));
    const data = {
      name: nameOf(part),
      layer: path.slice(0, -1).join('/'),
      class: classOf(part),
      properties: { ...properties },
      ...(precision > 0 && { precision: factor * precision }),
    };
    return source.at(id, () => {
      const { shape, ...pose } = templates.of(part).place(multiply(toUnit, matrix));
      return new Collider(shape, { ...pose, id, data, static: true });
    });
  });
  return {
    dimension: 3,
    unit,
    colliders,
    markers: [],
    defects: [...defects, ...selection.unmatched],
    layers: [],
    matched,
  };
}

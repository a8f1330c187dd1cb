// STEP, meshed by Open CASCADE. It gives doubles in millimetres, with every instance moved to its place.
import { nextCorner } from '../../../3d/mesh/triangle-source.js';
import { MATRIX_ROUNDING } from '../../../adapters/matrix.js';
import { OneshadowError } from '../../../core/errors.js';
import { Totals } from '../../limits.js';
import { lengthOf, magnitudesOf, precisionOf } from '../../precision.js';
import { malformed, nothingSolid } from '../../refusals.js';
import { unitFactor } from '../../units.js';
import { fetchFile, importScript } from '../decoders.js';
import type { Model } from '../model.js';
import { CongruentMeshes } from './congruent.js';
import type { ExchangeFile } from './exchange-file.js';
import { loadPeer } from './peers.js';
import { checkAssembly, countSolids } from './step-products.js';

interface OcctNode {
  name: string;
  meshes: number[];
  children: OcctNode[];
}

interface OcctMesh {
  name: string;
  attributes: { position: { array: number[] }; normal?: { array: number[] } };
  index: { array: number[] };
  /** The first and the last triangle of each face. */
  brep_faces: { first: number; last: number }[];
}

interface Occt {
  ReadStepFile(bytes: Uint8Array, settings: object): { success: boolean; root: OcctNode; meshes: OcctMesh[] };
}

type StartOcct = (settings: object) => Promise<Occt>;

/** 49 facets to a circle, whose sagitta is 0.2% of its radius. The linear bound, of the model's size, is for large arcs. */
const MESHING = { angularDeflection: 0.26, linearDeflection: 1e-3, linearDeflectionType: 'bounding_box_ratio' };
/** Open CASCADE takes points this near, in millimetres, for the same. */
const CONFUSION = 1e-7;
/** The names that it gives to what has none. */
const PLACEHOLDER = /^(SOLID|SHELL|COMPOUND|Open CASCADE STEP translator.*)?$/;

/** A new module for each file, since its memory never shrinks. */
function startOcct(log: string[]): Promise<Occt> {
  const settings = { print: (line: string) => log.push(line), printErr: (line: string) => log.push(line) };
  return loadPeer(
    'occt-import-js',
    'STEP',
    (start: StartOcct) => start(settings),
    async (script, wasm) => {
      const start = await importScript<StartOcct>(script, 'occtimportjs');
      return start({ ...settings, wasmBinary: await (await fetchFile(wasm)).arrayBuffer() });
    },
  );
}

/** An arc stands over its chord by the chord times the angle between the normals at its ends, over 8. */
function greatestSagitta({ attributes, index: { array: indices } }: OcctMesh): number {
  const [points, normals] = [attributes.position.array, attributes.normal?.array ?? []];
  let most = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [3 * indices[corner], 3 * indices[nextCorner(corner)]];
    let bend = 0;
    for (let k = 0; k < 3; k++) bend += (normals[to + k] - normals[from + k]) * (points[to + k] - points[from + k]);
    if (Math.abs(bend) > most) most = Math.abs(bend);
  }
  // The normals are averages of the facets', which bend less than the surface does at the border of a face.
  return (1.5 * most) / 8;
}

function* meshesBelow(node: OcctNode, above: string[], meshes: OcctMesh[]): Generator<[string[], OcctMesh]> {
  const named = (name: string): string[] => (PLACEHOLDER.test(name.trim()) ? [] : [name.trim()]);
  const path = [...above, ...named(node.name)];
  for (const mesh of node.meshes.map((index) => meshes[index])) {
    // The name of a part's only solid adds nothing.
    yield [node.meshes.length > 1 || path.length === 0 ? [...path, ...named(mesh.name)] : path, mesh];
  }
  for (const child of node.children) yield* meshesBelow(child, path, meshes);
}

export async function parseStep(file: ExchangeFile, fileName: string): Promise<Model> {
  checkAssembly(file);
  const log: string[] = [];
  const occt = await startOcct(log);
  let result;
  try {
    result = occt.ReadStepFile(file.bytes, MESHING);
  } catch (cause) {
    const problem = 'Open CASCADE failed on it, as it does on damaged geometry and past 2 GB of memory';
    throw new OneshadowError('damaged-data', `${problem}. Export it again, or in parts.`, { cause });
  }
  const fault = log
    .find((line) => /ERR StepFile/.test(line))
    ?.replace(/\*|ERR StepFile :/g, '')
    .trim();
  if (fault) throw malformed(`it is not valid STEP (${fault.slice(0, 200)})`);
  if (!result.success || result.meshes.length === 0) {
    throw nothingSolid('it has no solids or surfaces. Export it as AP203, AP214 or AP242, with its bodies.');
  }
  const unit = file.unitIn('GLOBAL_UNIT_ASSIGNED_CONTEXT') ?? 'mm';
  const factor = unitFactor('mm', unit);
  const { rounding } = file.digitsOf('CARTESIAN_POINT');
  const tilt = Math.min(file.digitsOf('DIRECTION').rounding(1), MATRIX_ROUNDING);
  const model: Model = { unit, isCad: true, parts: [], defects: [] };
  const lost = countSolids(file) - result.meshes.length;
  if (lost > 0) {
    const message = `Solids that could not be read, or belong to no product, were left out: at least ${lost}.`;
    model.defects.push({ code: 'unmeshed-element', id: fileName, message });
  }
  const [congruent, totals] = [new CongruentMeshes(), new Totals()];
  for (const [steps, mesh] of meshesBelow(result.root, [], result.meshes)) {
    const path = steps.length > 0 ? steps : [fileName];
    const failed = mesh.brep_faces.filter(({ first, last }) => last < first).length;
    const message = `Faces that could not be meshed were left out: ${failed}. Repair the part, and export it again.`;
    if (failed > 0) model.defects.push({ code: 'unmeshed-face', id: path.join('/'), message });
    if (mesh.index.array.length === 0) continue;
    totals.add('triangles', mesh.index.array.length / 3);
    const positions = Float64Array.from(mesh.attributes.position.array).map((value) => factor * value);
    const precision = factor * CONFUSION + precisionOf(positions, rounding) + tilt * lengthOf(magnitudesOf(positions));
    const faceting = factor * greatestSagitta(mesh);
    const shared = congruent.share({ positions, indices: Uint32Array.from(mesh.index.array) });
    totals.add('parts');
    model.parts.push({ path, ...shared, precision, faceting: faceting > precision ? faceting : 0 });
  }
  return model;
}

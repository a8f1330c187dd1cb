// IFC, meshed by web-ifc. It gives each solid in float32 about its own centre, with a matrix to metres with y up.
import { inverse, type Matrix, MATRIX_ROUNDING, multiply, positionOf, stretched } from '../../../adapters/matrix.js';
import { OneshadowError } from '../../../core/errors.js';
import { getOrInsert, groupBy } from '../../../core/maps.js';
import { checkLimit, Totals } from '../../limits.js';
import { float32, lengthOf, magnitudesOf } from '../../precision.js';
import { nothingSolid, wrongVersion } from '../../refusals.js';
import { unitFactor } from '../../units.js';
import { type Geometry, join, type Model, moved, type Part } from '../model.js';
import { CongruentMeshes } from './congruent.js';
import { checkInstances, type ExchangeFile } from './exchange-file.js';
import { arcSagitta } from './ifc-faceting.js';
import { loadPeer } from './peers.js';

interface List<Item> {
  size(): number;
  get(index: number): Item;
}

/** An attribute of an entity: text, a reference, a list of references, or none. */
type Argument = { value: string | number } | { value: number }[] | null;

type TakeMesh = (mesh: {
  expressID: number;
  geometries: List<{ geometryExpressID: number; flatTransformation: number[] }>;
}) => void;

/** The part of web-ifc's `IfcAPI` that is used. Its own types would have to be installed by every user. */
interface IfcApi {
  Init(locate: (() => string) | undefined, isSingleThreaded: boolean): Promise<void>;
  SetLogLevel(level: number): void;
  OpenModel(bytes: Uint8Array, settings: object): number;
  GetTypeCodeFromName(name: string): number;
  GetNameFromTypeCode(code: number): string;
  GetLineIDsWithType(model: number, code: number, withSubtypes: boolean): List<number>;
  GetRawLineData(model: number, id: number): { type: number; arguments: Argument[] };
  /** In 0.0.78 the browser's `StreamMeshes` passes one argument more than its WebAssembly takes, so this is called. */
  wasmModule: {
    StreamMeshes: ((model: number, ids: number[], take: TakeMesh, inMetres?: true) => void) & { argCount: number };
  };
  GetGeometry(model: number, id: number): Record<`Get${'Vertex' | 'Index'}Data${'' | 'Size'}` | 'delete', () => number>;
  GetVertexArray(pointer: number, size: number): Float32Array;
  GetIndexArray(pointer: number, size: number): Uint32Array;
}

type WebIfc = { IfcAPI: new () => IfcApi };

const CIRCLE_SEGMENTS = 48;
const LOG_NOTHING = 6;
/** The precision that building models usually declare, in metres. */
const MODEL_PRECISION = 1e-5;
/** The places of attributes, which are the same in every version of the schema. */
const [GLOBAL_ID, NAME, REPRESENTATION] = [0, 2, 6];
/** Elements that take up no room. Spaces and sites are not elements at all. */
const IMMATERIAL = ['IFCFEATUREELEMENTSUBTRACTION', 'IFCVIRTUALELEMENT', 'IFCSURFACEFEATURE'];

const itemsOf = <Item>(list: List<Item>): Item[] => Array.from({ length: list.size() }, (_, i) => list.get(i));
const valuesOf = (argument: Argument | undefined): (string | number)[] =>
  [argument ?? []].flat().map(({ value }) => value);

async function startWebIfc(): Promise<IfcApi> {
  const start = async ({ IfcAPI }: WebIfc, wasm?: URL): Promise<IfcApi> => {
    const api = new IfcAPI();
    await api.Init(wasm && (() => wasm.href), true);
    // It logs to standard output, where a report may be going.
    api.SetLogLevel(LOG_NOTHING);
    return api;
  };
  return loadPeer('web-ifc', 'IFC', start, async (script, wasm) =>
    start(await import(/* @vite-ignore */ /* webpackIgnore: true */ script.href), wasm),
  );
}

class IfcModel {
  private readonly parents = new Map<number, number>();

  constructor(
    private readonly api: IfcApi,
    private readonly model: number,
  ) {
    // The two relations list their ends in opposite orders. A whole outranks the storey that holds its parts.
    for (const [type, parentAt, childrenAt] of [
      ['IFCRELCONTAINEDINSPATIALSTRUCTURE', 5, 4],
      ['IFCRELAGGREGATES', 4, 5],
    ] as const) {
      for (const id of this.idsOf(type)) {
        const { arguments: values } = api.GetRawLineData(model, id);
        for (const child of valuesOf(values[childrenAt]))
          this.parents.set(Number(child), Number(valuesOf(values[parentAt])[0]));
      }
    }
  }

  /** The elements that should have a solid. */
  elements(): number[] {
    const immaterial = new Set(IMMATERIAL.flatMap((type) => this.idsOf(type)));
    const ids = [...this.idsOf('IFCELEMENT'), ...this.idsOf('IFCPROXY')].sort((a, b) => a - b);
    return ids.filter((id) => !immaterial.has(id) && this.api.GetRawLineData(this.model, id).arguments[REPRESENTATION]);
  }

  describe(id: number): { name: string; kind: string; globalId: string } {
    const { type, arguments: values } = this.api.GetRawLineData(this.model, id);
    const [name, globalId] = [NAME, GLOBAL_ID].map((at) => String(valuesOf(values[at])[0] ?? '').trim());
    const kind = this.api.GetNameFromTypeCode(type);
    return { name: name || kind, kind, globalId };
  }

  /** The names from below the project down to an entity. */
  pathOf(id: number | undefined, depth = 1): string[] {
    checkLimit('nesting', depth);
    const own = id ? this.describe(id) : undefined;
    return !own || own.kind === 'IfcProject'
      ? []
      : [...this.pathOf(this.parents.get(id as number), depth + 1), own.name];
  }

  /** Gives each element that has any the geometries of its solids, with their matrices, and whether none failed. */
  forEachMesh(ids: number[], take: (id: number, solids: [Geometry, Matrix][], isWhole: boolean) => void): void {
    const { api, model } = this;
    const takeMesh: TakeMesh = ({ expressID, geometries }) => {
      const solids = itemsOf(geometries).map(({ geometryExpressID, flatTransformation }): [Geometry, Matrix] => {
        const handle = api.GetGeometry(model, geometryExpressID);
        // Each vertex is a point and then a normal.
        const vertices = api.GetVertexArray(handle.GetVertexData(), handle.GetVertexDataSize());
        const positions = new Float64Array(vertices.length / 2).map((_, i) => vertices[2 * i - (i % 3)]);
        const indices = api.GetIndexArray(handle.GetIndexData(), handle.GetIndexDataSize());
        handle.delete();
        return [{ positions, indices }, flatTransformation];
      });
      const filled = solids.filter(
        ([{ positions, indices }]) => indices.length > 0 && positions.every(Number.isFinite),
      );
      if (filled.length > 0) take(expressID, filled, filled.length === solids.length);
    };
    const { StreamMeshes } = api.wasmModule;
    if (StreamMeshes.argCount === 3) StreamMeshes(model, ids, takeMesh);
    else StreamMeshes(model, ids, takeMesh, true);
  }

  private idsOf(type: string): number[] {
    return itemsOf(this.api.GetLineIDsWithType(this.model, this.api.GetTypeCodeFromName(type), true));
  }
}

/** Two exports must give an element the same id, so names that repeat are told apart by GlobalId and not by order. */
function distinguish(parts: Part[]): void {
  for (const namesakes of groupBy(parts, ({ path }) => path.join('/')).values()) {
    if (namesakes.length > 1) for (const part of namesakes) part.instance = String(part.properties?.GlobalId);
  }
}

function readParts(ifc: IfcModel, file: ExchangeFile): Model {
  const unit = file.unitIn('IFCUNITASSIGNMENT') ?? 'm';
  const factor = unitFactor('m', unit);
  const toFileAxes = [factor, 0, 0, 0, 0, 0, factor, 0, 0, -factor, 0, 0, 0, 0, 0, 1];
  const { rounding } = file.digitsOf('IFCCARTESIANPOINT|IFCCARTESIANPOINTLIST3D');
  const tilt = Math.min(file.digitsOf('IFCDIRECTION').rounding(1), MATRIX_ROUNDING);
  const [congruent, totals, sagittas] = [new CongruentMeshes(), new Totals(), new Map<Geometry, number>()];
  const [parts, unmeshed] = [[] as Part[], new Set(ifc.elements())];
  checkLimit('parts', unmeshed.size);
  ifc.forEachMesh([...unmeshed], (id, solids, isWhole) => {
    if (isWhole) unmeshed.delete(id);
    for (const [{ indices }] of solids) totals.add('triangles', indices.length / 3);
    // An element is one part, in the frame of its first solid.
    const [[first, frame], ...others] = solids;
    const whole = join([first, ...others.map(([solid, matrix]) => moved(solid, multiply(inverse(frame), matrix)))]);
    const { geometry, matrix: motion } = congruent.share(whole);
    const [placed, reach] = [multiply(toFileAxes, frame), magnitudesOf(whole.positions)];
    const size = stretched(placed, reach);
    const ofText = lengthOf(positionOf(placed).map((value) => rounding(Math.abs(value) + size)));
    const precision = factor * MODEL_PRECISION + ofText + tilt * size + stretched(placed, reach.map(float32));
    const sagitta = getOrInsert(sagittas, geometry, () => arcSagitta(geometry, (2 * Math.PI) / (CIRCLE_SEGMENTS - 1)));
    const faceting = (sagitta * size) / lengthOf(reach);
    const { kind, globalId } = ifc.describe(id);
    const labels = { path: ifc.pathOf(id), class: kind, properties: { GlobalId: globalId } };
    parts.push({ ...labels, geometry, matrix: multiply(placed, motion), precision, faceting });
  });
  distinguish(parts);
  const defects = Array.from(unmeshed, (id) => {
    const { kind, globalId } = ifc.describe(id);
    const message = `The ${kind} ${globalId} has a body that could not be meshed, which was left out.`;
    return { code: 'unmeshed-element', id: ifc.pathOf(id).join('/'), message };
  });
  if (parts.length > 0) return { unit, isCad: true, parts, defects };
  throw nothingSolid('none of its elements has a body. Export it with 3D geometry.');
}

export async function parseIfc(file: ExchangeFile): Promise<Model> {
  // A mapped item refers to a map, that to a representation, and that to its items.
  const mapped = new Set(file.ofType('IFCMAPPEDITEM'));
  const itemsIn = (id: number): number[] => file.references(file.references(file.references(id)[0])[1]).slice(1);
  checkInstances(mapped, (id) => (mapped.has(id) ? itemsIn(id) : []));
  const api = await startWebIfc();
  try {
    const model = api.OpenModel(file.bytes, { CIRCLE_SEGMENTS });
    if (model >= 0) return readParts(new IfcModel(api, model), file);
  } catch (cause) {
    if (cause instanceof OneshadowError) throw cause;
    const problem = 'web-ifc failed on it, as it does on damaged entities and past its memory';
    throw new OneshadowError('damaged-data', `${problem}. Export it again, or in parts.`, { cause });
  }
  throw wrongVersion('web-ifc does not know its schema. Export it as IFC2X3, IFC4 or IFC4X3.');
}

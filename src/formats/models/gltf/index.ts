import { compose, hasVanished, IDENTITY, type Matrix, multiply } from '../../../adapters/matrix.js';
import { show } from '../../../core/checks.js';
import { getOrInsert } from '../../../core/maps.js';
import { isRecord } from '../../fields.js';
import { Totals } from '../../limits.js';
import { float32, magnitudesOf, type Rounding } from '../../precision.js';
import { malformed, nothingSolid, within } from '../../refusals.js';
import type { Source } from '../../source.js';
import { type Frame, nested, precisionIn } from '../frame.js';
import { join, type Model, moved, type Part } from '../model.js';
import { Accessors } from './accessors.js';
import { Buffers } from './buffers.js';
import { unpack } from './container.js';
import { countInstances, NodeTrees, type PlacedNode, readInstances } from './nodes.js';
import { type NodeCollider, Physics } from './physics.js';
import { countTriangles, isSkinned, PrimitiveReader, type RoundedGeometry } from './primitives.js';
import { entry, type Gltf, type Node, parseGltfJson, type Primitive } from './schema.js';

const extrasOf = ({ extras }: { extras?: unknown }): Record<string, unknown> => (isRecord(extras) ? extras : {});

/** The primitives of a mesh that have triangles, and how many they have. */
interface Surface {
  primitives: Primitive[];
  triangles: number;
}

interface MeshGeometry extends RoundedGeometry {
  /** The largest magnitude of a point on each axis. */
  reach: number[];
  /** A skinned mesh is in world space: it follows its joints, and not its own node. */
  isSkinned: boolean;
}

function merge(pieces: RoundedGeometry[], isSkinned: boolean): MeshGeometry {
  const geometry = join(pieces.map((piece) => piece.geometry));
  const roundings = [...new Set(pieces.map((piece) => piece.rounding))];
  const rounding: Rounding = (magnitude) => roundings.reduce((most, each) => Math.max(most, each(magnitude)), 0);
  return { geometry, rounding, reach: magnitudesOf(geometry.positions), isSkinned };
}

const frameOf = (placed: PlacedNode, read: MeshGeometry): Frame =>
  read.isSkinned ? { ...placed, matrix: IDENTITY } : placed;

function partAt({ path, isHidden }: PlacedNode, { geometry, reach, rounding }: MeshGeometry, frame: Frame): Part {
  return { path, geometry, matrix: frame.matrix, precision: precisionIn(frame, reach, rounding), isHidden };
}

class GltfReader {
  readonly trees: NodeTrees;
  private readonly accessors: Accessors;
  private readonly primitives: PrimitiveReader;
  private readonly physics: Physics;
  private readonly surfaces = new Map<number, Surface>();
  private readonly geometries = new Map<string, Promise<MeshGeometry>>();
  private readonly totals = new Totals();

  constructor(
    private readonly file: Gltf,
    buffers: Buffers,
  ) {
    this.trees = new NodeTrees(file);
    this.accessors = new Accessors(file, buffers);
    this.primitives = new PrimitiveReader(file, this.accessors);
    this.physics = new Physics(file.extensions ?? {});
  }

  /** Checks the limits on declared counts, before anything is decoded. */
  declare(node: Pick<Node, 'mesh'>, instances: number): void {
    const triangles = this.trianglesOf(node);
    if (triangles === 0) return;
    this.totals.add('triangles', triangles * instances);
    this.totals.add('parts', instances);
  }

  async partsOf(placed: PlacedNode): Promise<Part[]> {
    const colliders = this.physics.collidersOf(placed);
    const hasCollider = colliders.some(({ authored }) => !authored.sensor);
    const parts = (await this.meshParts(placed)).map((part): Part => ({ ...part, hasCollider }));
    for (const collider of colliders) parts.push(...(await this.colliderParts(placed, collider)));
    return parts.filter(({ matrix = IDENTITY }) => !hasVanished(matrix));
  }

  private async meshParts(placed: PlacedNode): Promise<Part[]> {
    const { node } = placed;
    if (this.trianglesOf(node) === 0) return [];
    const read = await this.readMesh(node);
    const mesh = this.file.meshes[node.mesh as number];
    const labels = { meshName: mesh.name, properties: { ...extrasOf(mesh), ...extrasOf(node) } };
    const frame = frameOf(placed, read);
    const instances = await readInstances(this.file, this.accessors, node);
    if (!instances) return [{ ...partAt(placed, read, frame), ...labels }];
    // The transforms of instances are float32.
    return instances.map((local, instance) => {
      return { ...partAt(placed, read, nested(frame, local, float32, float32)), instance, ...labels };
    });
  }

  private async colliderParts(placed: PlacedNode, collider: NodeCollider): Promise<Part[]> {
    const { authored, implicit, isConvex } = collider;
    const common = { authored, properties: extrasOf(placed.node), fit: isConvex ? ('hull' as const) : undefined };
    if (implicit) {
      this.totals.add('parts');
      // A negative scale does not mirror an implicit shape.
      const signs = (placed.node.scale ?? [1, 1, 1]).map((factor) => (factor < 0 ? -1 : 1));
      const matrix = multiply(placed.matrix, compose([0, 0, 0], [0, 0, 0, 1], signs));
      return [{ ...common, ...implicit, path: placed.path, matrix, precision: placed.drift }];
    }
    const read = await this.readCollisionMesh(collider);
    return read ? [{ ...partAt(placed, read, frameOf(placed, read)), ...common }] : [];
  }

  /** A mesh by its number, or all the meshes at and below a node, in that node's frame. */
  private async readCollisionMesh({ mesh, node }: NodeCollider): Promise<MeshGeometry | undefined> {
    const all: [Partial<Node>, Matrix][] = node === undefined ? [[{ mesh }, IDENTITY]] : this.trees.below(node);
    const sources = all.filter(([source]) => this.trianglesOf(source) > 0);
    for (const [source] of sources) this.declare(source, 1);
    const pieces = [];
    for (const [source, matrix] of sources) {
      const read = await this.readMesh(source);
      pieces.push(matrix === IDENTITY || read.isSkinned ? read : { ...read, geometry: moved(read.geometry, matrix) });
    }
    return pieces.length > 0 ? merge(pieces, pieces[0].isSkinned) : undefined;
  }

  private readMesh(node: Partial<Node>): Promise<MeshGeometry> {
    const { primitives } = this.surface(node.mesh as number);
    const skin = node.skin !== undefined && primitives.some(isSkinned) ? node.skin : undefined;
    const weights = node.weights ?? this.file.meshes[node.mesh as number].weights ?? [];
    const key = `${node.mesh} ${skin} ${weights.some((weight) => weight !== 0) ? weights.join() : ''}`;
    return getOrInsert(this.geometries, key, async () => {
      const joints = skin === undefined ? undefined : await this.readJoints(skin);
      const pieces = [];
      for (const primitive of primitives) pieces.push(await this.primitives.read(primitive, { weights, joints }));
      return merge(pieces, skin !== undefined);
    });
  }

  private trianglesOf({ mesh }: Pick<Node, 'mesh'>): number {
    return mesh === undefined ? 0 : this.surface(mesh).triangles;
  }

  private surface(mesh: number): Surface {
    const { file } = this;
    return getOrInsert(this.surfaces, mesh, () => {
      const primitives = entry(file, 'meshes', mesh).primitives.filter((one) => countTriangles(file, one) > 0);
      return { primitives, triangles: primitives.reduce((sum, one) => sum + countTriangles(file, one), 0) };
    });
  }

  private async readJoints(skin: number): Promise<Matrix[]> {
    const { joints, inverseBindMatrices } = entry(this.file, 'skins', skin);
    const inverses =
      inverseBindMatrices === undefined ? undefined : await this.accessors.read(inverseBindMatrices, 'MAT4');
    if (inverses && inverses.length < 16 * joints.length) {
      throw malformed(`skins.${skin} has fewer inverse bind matrices than joints`);
    }
    return joints.map((joint, i) =>
      multiply(this.trees.place(joint).matrix, inverses?.subarray(16 * i, 16 * i + 16) ?? IDENTITY),
    );
  }
}

/** Why a file that has meshes gave no part. */
function whyEmpty(file: Gltf, inScene: PlacedNode[]): string | undefined {
  if (inScene.some(({ node, matrix }) => node.mesh !== undefined && hasVanished(matrix))) {
    return 'its meshes are hidden by a scale of zero. Give them a size.';
  }
  if (file.meshes.length === 0 || inScene.some(({ node }) => node.mesh !== undefined)) return undefined;
  const nameOf = (index: number): string => show(file.scenes[index]?.name || index);
  const other = file.scenes.findIndex(({ nodes }, i) => nodes.length > 0 && i !== (file.scene ?? 0));
  const remedy = other < 0 ? 'Add the meshes to it' : `Make the scene ${nameOf(other)} the active one`;
  return `its default scene, ${nameOf(file.scene ?? 0)}, has no meshes. ${remedy}, and export again.`;
}

export async function parseGltf(source: Source): Promise<Model> {
  const { json, binary } = unpack(source);
  const file = parseGltfJson(json);
  const reader = new GltfReader(file, new Buffers(file, source, binary));
  const inScene = reader.trees.inScene();
  for (const { node } of inScene) reader.declare(node, countInstances(file, node));
  const found = [];
  for (const placed of inScene)
    found.push(await within(`nodes.${placed.index} (${placed.path.join('/')})`, () => reader.partsOf(placed)));
  const parts = found.flat();
  const problem = parts.length === 0 && whyEmpty(file, inScene);
  if (problem) throw nothingSolid(problem);
  return { unit: 'm', parts, defects: [] };
}

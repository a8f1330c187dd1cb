import {
  compose,
  hasVanished,
  IDENTITY,
  type Matrix,
  multiply,
  positionOf,
  stretched,
} from '../../../adapters/matrix.js';
import { show } from '../../../core/checks.js';
import { OneshadowError } from '../../../core/errors.js';
import { isRecord } from '../../fields.js';
import { float32, magnitudesOf } from '../../precision.js';
import type { Source } from '../../source.js';
import { checkLimit } from '../../limits.js';
import { invalid, join, type Model, moved, type Part } from '../model.js';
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
  const errors = magnitudesOf(pieces.flatMap((piece) => piece.errors));
  return { geometry, errors, reach: magnitudesOf(geometry.positions), isSkinned };
}

function partAt({ path, drift, tilt, isHidden }: PlacedNode, read: MeshGeometry, matrix: Matrix): Part {
  const precision = drift + stretched(matrix, read.errors) + tilt * stretched(matrix, read.reach);
  return { path, geometry: read.geometry, matrix, precision, isHidden };
}

class GltfReader {
  readonly trees: NodeTrees;
  private readonly accessors: Accessors;
  private readonly primitives: PrimitiveReader;
  private readonly physics: Physics;
  private readonly surfaces = new Map<number, Surface>();
  private readonly geometries = new Map<string, MeshGeometry>();
  private readonly declared = { parts: 0, triangles: 0 };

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
    checkLimit('triangles', (this.declared.triangles += triangles * instances));
    checkLimit('parts', (this.declared.parts += instances));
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
    const properties = { ...extrasOf(this.file.meshes[node.mesh as number]), ...extrasOf(node) };
    const frame = read.isSkinned ? IDENTITY : placed.matrix;
    const instances = await readInstances(this.file, this.accessors, node);
    if (!instances) return [{ ...partAt(placed, read, frame), properties }];
    // The transforms of instances are float32.
    return instances.map((local, instance) => {
      const drift = placed.drift + stretched(frame, positionOf(local).map(Math.abs).map(float32));
      const tilt = placed.tilt + 4 * float32(1);
      return { ...partAt({ ...placed, drift, tilt }, read, multiply(frame, local)), instance, properties };
    });
  }

  private async colliderParts(placed: PlacedNode, collider: NodeCollider): Promise<Part[]> {
    const { authored, implicit, isConvex } = collider;
    const common = { authored, properties: extrasOf(placed.node), fit: isConvex ? ('hull' as const) : undefined };
    if (implicit) {
      checkLimit('parts', ++this.declared.parts);
      // A negative scale does not mirror an implicit shape.
      const signs = (placed.node.scale ?? [1, 1, 1]).map((factor) => (factor < 0 ? -1 : 1));
      const matrix = multiply(placed.matrix, compose([0, 0, 0], [0, 0, 0, 1], signs));
      return [{ ...common, ...implicit, path: placed.path, matrix, precision: placed.drift }];
    }
    const read = await this.readCollisionMesh(collider);
    return read ? [{ ...partAt(placed, read, read.isSkinned ? IDENTITY : placed.matrix), ...common }] : [];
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

  private async readMesh(node: Partial<Node>): Promise<MeshGeometry> {
    const { primitives } = this.surface(node.mesh as number);
    const skin = node.skin !== undefined && primitives.some(isSkinned) ? node.skin : undefined;
    const weights = node.weights ?? this.file.meshes[node.mesh as number].weights ?? [];
    const key = `${node.mesh} ${skin} ${weights.some((weight) => weight !== 0) ? weights.join() : ''}`;
    if (!this.geometries.has(key)) {
      const joints = skin === undefined ? undefined : await this.readJoints(skin);
      const pieces = [];
      for (const primitive of primitives) pieces.push(await this.primitives.read(primitive, { weights, joints }));
      this.geometries.set(key, merge(pieces, skin !== undefined));
    }
    return this.geometries.get(key) as MeshGeometry;
  }

  private trianglesOf({ mesh }: Pick<Node, 'mesh'>): number {
    return mesh === undefined ? 0 : this.surface(mesh).triangles;
  }

  private surface(mesh: number): Surface {
    const { file, surfaces } = this;
    if (!surfaces.has(mesh)) {
      const primitives = entry(file, 'meshes', mesh).primitives.filter((one) => countTriangles(file, one) > 0);
      surfaces.set(mesh, {
        primitives,
        triangles: primitives.reduce((sum, one) => sum + countTriangles(file, one), 0),
      });
    }
    return surfaces.get(mesh) as Surface;
  }

  private async readJoints(skin: number): Promise<Matrix[]> {
    const { joints, inverseBindMatrices } = entry(this.file, 'skins', skin);
    const inverses =
      inverseBindMatrices === undefined ? undefined : await this.accessors.read(inverseBindMatrices, 'MAT4');
    if (inverses && inverses.length < 16 * joints.length) {
      throw invalid(`skins.${skin} has fewer inverse bind matrices than joints. Export the model again.`);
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
  const file = source.at('', () => parseGltfJson(json));
  const reader = source.at('', () => new GltfReader(file, new Buffers(file, source, binary)));
  const inScene = source.at('', () => reader.trees.inScene());
  source.at('', () => inScene.forEach(({ node }) => reader.declare(node, countInstances(file, node))));
  const found = [];
  for (const placed of inScene) {
    try {
      found.push(await reader.partsOf(placed));
    } catch (error) {
      // A refusal to open a buffer has its place already.
      const needsPlace = error instanceof OneshadowError && !error.message.startsWith(`${source.path}: `);
      const place = `nodes.${placed.index} (${placed.path.join('/')})`;
      throw needsPlace ? source.error(error.code, place, error.message) : error;
    }
  }
  const parts = found.flat();
  const problem = parts.length === 0 && whyEmpty(file, inScene);
  if (problem) throw source.error('nothing-solid', '', problem);
  return { unit: 'm', parts, defects: [] };
}

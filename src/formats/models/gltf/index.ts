import { IDENTITY, type Matrix, multiply, positionOf, stretched } from '../../../adapters/matrix.js';
import { OneshadowError } from '../../../core/errors.js';
import { float32, magnitudesOf } from '../../precision.js';
import type { Source } from '../../source.js';
import { checkPartCount, checkTriangleCount, invalid, join, type Model, type Part } from '../model.js';
import { Accessors } from './accessors.js';
import { Buffers } from './buffers.js';
import { unpack } from './container.js';
import { countInstances, NodeTrees, type PlacedNode, readInstances } from './nodes.js';
import { countTriangles, isSkinned, PrimitiveReader, type RoundedGeometry } from './primitives.js';
import { entry, type Gltf, parseGltfJson, type Primitive } from './schema.js';

function asRecord(extras: unknown): Record<string, unknown> {
  return typeof extras === 'object' && !Array.isArray(extras) ? { ...extras } : {};
}

/** The primitives of a mesh that have triangles, and how many they have. */
interface Surface {
  primitives: Primitive[];
  triangles: number;
}

class GltfReader {
  private readonly file: Gltf;
  private readonly trees: NodeTrees;
  private readonly accessors: Accessors;
  private readonly primitives: PrimitiveReader;
  private readonly surfaces = new Map<number, Surface>();
  private readonly geometries = new Map<string, RoundedGeometry & { reach: number[] }>();

  constructor(file: Gltf, buffers: Buffers) {
    this.file = file;
    this.trees = new NodeTrees(file);
    this.accessors = new Accessors(file, buffers);
    this.primitives = new PrimitiveReader(file, this.accessors);
  }

  /** The nodes that have triangles. The limits are checked on declared counts, before anything is decoded. */
  solidNodes(): PlacedNode[] {
    let [parts, triangles] = [0, 0];
    return this.trees.inScene().filter(({ node }) => {
      const each = node.mesh === undefined ? 0 : this.surface(node.mesh).triangles;
      if (each === 0) return false;
      const instances = countInstances(this.file, node);
      checkTriangleCount((triangles += each * instances));
      checkPartCount((parts += instances));
      return true;
    });
  }

  async partsOf({ node, path, matrix, drift, tilt }: PlacedNode): Promise<Part[]> {
    const mesh = this.file.meshes[node.mesh as number];
    const { primitives } = this.surface(node.mesh as number);
    const skin = node.skin !== undefined && primitives.some(isSkinned) ? node.skin : undefined;
    const weights = node.weights ?? mesh.weights ?? [];
    const key = `${node.mesh} ${skin} ${weights.some((weight) => weight !== 0) ? weights.join() : ''}`;
    let read = this.geometries.get(key);
    if (!read) {
      const joints = skin === undefined ? undefined : await this.readJoints(skin);
      const pieces = [];
      for (const primitive of primitives) pieces.push(await this.primitives.read(primitive, { weights, joints }));
      const geometry = join(pieces.map((piece) => piece.geometry));
      const errors = magnitudesOf(pieces.flatMap((piece) => piece.errors));
      this.geometries.set(key, (read = { geometry, errors, reach: magnitudesOf(geometry.positions) }));
    }
    const { geometry, errors, reach } = read;
    const properties = { ...asRecord(mesh.extras), ...asRecord(node.extras) };
    // A skinned mesh follows its joints, and not its own node.
    const frame = skin === undefined ? matrix : IDENTITY;
    const partAt = (world: Matrix): Part => {
      const precision = drift + stretched(world, errors) + tilt * stretched(world, reach);
      return { path, geometry, properties, matrix: world, precision };
    };
    const instances = await readInstances(this.file, this.accessors, node);
    if (!instances) return [partAt(frame)];
    return instances.map((local, instance) => {
      const part = partAt(multiply(frame, local));
      const ownDrift = stretched(frame, positionOf(local).map(Math.abs).map(float32));
      const ownTilt = 4 * float32(1) * stretched(part.matrix as Matrix, reach);
      return { ...part, instance, precision: part.precision + ownDrift + ownTilt };
    });
  }

  private surface(mesh: number): Surface {
    let surface = this.surfaces.get(mesh);
    if (!surface) {
      const primitives = entry(this.file, 'meshes', mesh).primitives.filter(
        (one) => countTriangles(this.file, one) > 0,
      );
      surface = { primitives, triangles: primitives.reduce((sum, one) => sum + countTriangles(this.file, one), 0) };
      this.surfaces.set(mesh, surface);
    }
    return surface;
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

export async function parseGltf(source: Source): Promise<Model> {
  const { json, binary } = unpack(source);
  const file = source.at('', () => parseGltfJson(json));
  const reader = source.at('', () => new GltfReader(file, new Buffers(file, source, binary)));
  const parts = [];
  for (const placed of source.at('', () => reader.solidNodes())) {
    const place = `nodes.${placed.index} (${placed.path.join('/')})`;
    try {
      parts.push(await reader.partsOf(placed));
    } catch (error) {
      // A refusal to open a buffer has its place already.
      const needsPlace = error instanceof OneshadowError && !error.message.startsWith(`${source.path}: `);
      throw needsPlace ? source.error(error.code, place, error.message) : error;
    }
  }
  return { unit: 'm', parts: parts.flat(), defects: [] };
}

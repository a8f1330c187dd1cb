// The node trees of a glTF file: names, world matrices and instances.
import { compose, IDENTITY, type Matrix, MATRIX_ROUNDING, multiply, stretched } from '../../../adapters/matrix.js';
import { checkLimit } from '../../limits.js';
import { Digits } from '../../precision.js';
import { invalid } from '../model.js';
import type { Accessors } from './accessors.js';
import { entry, type Gltf, type Node } from './schema.js';

export interface PlacedNode {
  index: number;
  node: Node;
  parent?: PlacedNode;
  path: string[];
  /** By KHR_node_visibility, on it or on an ancestor. */
  isHidden: boolean;
  matrix: Matrix;
  /** How far the rounding of its own and its ancestors' transforms may have moved its origin. */
  drift: number;
  /** By what angle the same may have turned it. */
  tilt: number;
}

const translationOf = (node: Node): number[] => node.matrix?.slice(12, 15) ?? node.translation ?? [];
const rotationOf = (node: Node): number[] => node.matrix?.slice(0, 11) ?? node.rotation ?? [];

/** Whether it takes axes to axes, which no rounding spoils. A quaternion then has only equal components and zeros. */
function isQuarterTurn(node: Node): boolean {
  const sizes = rotationOf(node).filter(Boolean).map(Math.abs);
  return node.matrix ? sizes.length <= 3 : new Set(sizes).size <= 1;
}

function composeParts(
  place: string,
  position?: ArrayLike<number>,
  rotation?: ArrayLike<number>,
  scale?: ArrayLike<number>,
): Matrix {
  const matrix = compose(position ?? [0, 0, 0], rotation ?? [0, 0, 0, 1], scale ?? [1, 1, 1]);
  if (Array.from(matrix).every(Number.isFinite)) return matrix;
  throw invalid(`${place} has a rotation of zero, or a number that is not finite. Export the model again.`);
}

export class NodeTrees {
  private readonly file: Gltf;
  private readonly parents = new Map<number, number>();
  private readonly placed = new Map<number, PlacedNode>();
  private readonly digits = { translation: new Digits(), rotation: new Digits() };

  constructor(file: Gltf) {
    this.file = file;
    for (const node of file.nodes) {
      this.digits.translation.addNumbers(translationOf(node));
      if (!isQuarterTurn(node)) this.digits.rotation.addNumbers(rotationOf(node));
    }
    file.nodes.forEach(({ children }, parent) => {
      for (const child of children) {
        if (this.parents.has(child)) {
          throw invalid(
            `nodes.${child} is listed as a child twice, but nodes must form trees. Export the model again.`,
          );
        }
        this.parents.set(child, parent);
      }
    });
  }

  /** The nodes of the default scene, parents first. A file with no scene is read as all its nodes. */
  inScene(): PlacedNode[] {
    const { file } = this;
    const hasScene = file.scene !== undefined || file.scenes.length > 0;
    const roots = hasScene ? entry(file, 'scenes', file.scene ?? 0).nodes : file.nodes.keys();
    const found = new Set<PlacedNode>();
    const visit = (index: number): void => {
      const placed = this.place(index);
      if (found.has(placed)) return;
      found.add(placed);
      placed.node.children.forEach(visit);
    };
    for (const root of roots) visit(root);
    return [...found];
  }

  /** A node and its descendants, each with its matrix in that node's frame. */
  below(index: number, matrix = IDENTITY): [Node, Matrix][] {
    const { node } = this.place(index);
    return [
      [node, matrix],
      ...node.children.flatMap((child) => this.below(child, multiply(matrix, this.localMatrix(child)))),
    ];
  }

  private localMatrix(index: number): Matrix {
    const { matrix, translation, rotation, scale } = entry(this.file, 'nodes', index);
    return matrix ?? composeParts(`nodes.${index}`, translation, rotation, scale);
  }

  /** Any node, since a joint need not be in the scene. */
  place(index: number, descendants: number[] = []): PlacedNode {
    const known = this.placed.get(index);
    if (known) return known;
    if (descendants.includes(index)) {
      throw invalid(`nodes.${index} is its own ancestor, but nodes must form trees. Export the model again.`);
    }
    const node = entry(this.file, 'nodes', index);
    const parentIndex = this.parents.get(index);
    checkLimit('nesting', descendants.length + 1);
    const parent = parentIndex === undefined ? undefined : this.place(parentIndex, [...descendants, index]);
    checkLimit('nesting', (parent?.path.length ?? 0) + 1);
    const meshName = node.mesh === undefined ? '' : entry(this.file, 'meshes', node.mesh).name;
    const path = [...(parent?.path ?? []), node.name.trim() || meshName.trim() || `node${index}`];
    const local = this.localMatrix(index);
    const isHidden = parent?.isHidden || node.extensions?.KHR_node_visibility?.visible === false;
    const { matrix = IDENTITY, drift = 0, tilt = 0 } = parent ?? {};
    const offset = translationOf(node).map(Math.abs);
    const ownTilt = isQuarterTurn(node) ? 0 : Math.min(4 * this.digits.rotation.rounding(1), MATRIX_ROUNDING);
    const ownDrift = stretched(matrix, offset.map(this.digits.translation.rounding)) + tilt * stretched(matrix, offset);
    const placed = {
      index,
      node,
      parent,
      path,
      isHidden,
      matrix: multiply(matrix, local),
      drift: drift + ownDrift,
      tilt: tilt + ownTilt,
    };
    this.placed.set(index, placed);
    return placed;
  }
}

/** How many times a node draws its mesh, as the file declares. */
export function countInstances(file: Gltf, node: Node): number {
  const [first] = Object.values(node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
  return first === undefined ? 1 : entry(file, 'accessors', first).count;
}

/** The matrix of each instance within its node, or undefined if the node is not instanced. */
export async function readInstances(file: Gltf, accessors: Accessors, node: Node): Promise<Matrix[] | undefined> {
  const attributes = node.extensions?.EXT_mesh_gpu_instancing?.attributes;
  if (!attributes) return undefined;
  const count = countInstances(file, node);
  const read = async (name: string, width: 3 | 4): Promise<(instance: number) => ArrayLike<number> | undefined> => {
    const values = name in attributes ? await accessors.read(attributes[name], `VEC${width}`) : undefined;
    if (values && values.length !== count * width) {
      throw invalid('the attributes of its instances differ in length. Export the model again.');
    }
    return (instance) => values?.subarray(width * instance, width * (instance + 1));
  };
  const [position, rotation, scale] = [await read('TRANSLATION', 3), await read('ROTATION', 4), await read('SCALE', 3)];
  return Array.from({ length: count }, (_, i) => composeParts(`instance ${i}`, position(i), rotation(i), scale(i)));
}

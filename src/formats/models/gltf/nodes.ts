// The node trees of a glTF file: names, world matrices and instances.
import { compose, IDENTITY, type Matrix, multiply } from '../../../adapters/matrix.js';
import { checkLimit } from '../../limits.js';
import { Digits, exact } from '../../precision.js';
import { malformed } from '../../refusals.js';
import { type Frame, nested, WORLD } from '../frame.js';
import type { Accessors } from './accessors.js';
import { entry, type Gltf, type Node } from './schema.js';

export interface PlacedNode extends Frame {
  index: number;
  node: Node;
  parent?: PlacedNode;
  path: string[];
  /** By KHR_node_visibility, on it or on an ancestor. */
  isHidden: boolean;
}

const translationOf = (node: Node): number[] => node.matrix?.slice(12, 15) ?? node.translation ?? [];
const rotationOf = (node: Node): number[] => node.matrix?.slice(0, 11) ?? node.rotation ?? [];

/** Whether it takes axes to axes, which no rounding spoils. A quaternion then has only equal components and zeros. */
function isQuarterTurn(node: Node): boolean {
  const sizes = rotationOf(node).filter(Boolean).map(Math.abs);
  return node.matrix ? sizes.length <= 3 : new Set(sizes).size <= 1;
}

type Numbers = ArrayLike<number> | undefined;

function composeParts(place: string, position: Numbers, rotation: Numbers, scale: Numbers): Matrix {
  const matrix = compose(position ?? [0, 0, 0], rotation ?? [0, 0, 0, 1], scale ?? [1, 1, 1]);
  if (Array.from(matrix).every(Number.isFinite)) return matrix;
  throw malformed(`${place} has a rotation of zero, or a number that is not finite`);
}

export class NodeTrees {
  private readonly parents = new Map<number, number>();
  private readonly placed = new Map<number, PlacedNode>();
  private readonly digits = { translation: new Digits(), rotation: new Digits() };

  constructor(private readonly file: Gltf) {
    for (const node of file.nodes) {
      this.digits.translation.addNumbers(translationOf(node));
      if (!isQuarterTurn(node)) this.digits.rotation.addNumbers(rotationOf(node));
    }
    file.nodes.forEach(({ children }, parent) => {
      for (const child of children) {
        if (this.parents.has(child)) {
          throw malformed(`nodes.${child} is listed as a child twice, but nodes must form trees`);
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
      throw malformed(`nodes.${index} is its own ancestor, but nodes must form trees`);
    }
    const node = entry(this.file, 'nodes', index);
    const parentIndex = this.parents.get(index);
    checkLimit('nesting', descendants.length + 1);
    const parent = parentIndex === undefined ? undefined : this.place(parentIndex, [...descendants, index]);
    checkLimit('nesting', (parent?.path.length ?? 0) + 1);
    const meshName = node.mesh === undefined ? '' : entry(this.file, 'meshes', node.mesh).name;
    const path = [...(parent?.path ?? []), node.name.trim() || meshName.trim() || `node${index}`];

    const isHidden = parent?.isHidden || node.extensions?.KHR_node_visibility?.visible === false;
    const ofRotation = isQuarterTurn(node) ? exact : this.digits.rotation.rounding;
    const frame = nested(parent ?? WORLD, this.localMatrix(index), this.digits.translation.rounding, ofRotation);
    const placed = { ...frame, index, node, parent, path, isHidden };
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
  const read = async (name: string, width: 3 | 4): Promise<(instance: number) => Numbers> => {
    const values = name in attributes ? await accessors.read(attributes[name], `VEC${width}`) : undefined;
    if (values && values.length !== count * width) {
      throw malformed('the attributes of its instances differ in length');
    }
    return (instance) => values?.subarray(width * instance, width * (instance + 1));
  };
  const [position, rotation, scale] = [await read('TRANSLATION', 3), await read('ROTATION', 4), await read('SCALE', 3)];
  return Array.from({ length: count }, (_, i) => composeParts(`instance ${i}`, position(i), rotation(i), scale(i)));
}

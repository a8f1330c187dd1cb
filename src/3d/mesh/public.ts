import { IndexList } from '../../core/lists.js';
import { checkOptions } from '../../core/options.js';
import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { checkCollider, type Collider } from '../collider.js';
import { Shape } from '../shapes/shape.js';
import { decode, encode } from './buffer.js';
import { meshMass } from './mass-properties.js';
import { type Hole, holesOf, isClosed, isRock } from './holes.js';
import { type Indices, type Positions, readMoved, readSoup } from './input.js';
import { TrianglePairs } from './triangle-pairs.js';
import { Mesh } from './mesh.js';
import { findSelfIntersections } from './self-intersections.js';
import { Soup } from './soup.js';

export interface MeshOptions {
  /** Whether it has an inside, which needs it closed. `'auto'` makes it solid if it is closed and not wound inward. Default false. */
  solid?: boolean | 'auto';
}

function shapeOf(soup: Soup, isSolid: boolean): Shape {
  const geometry = new Mesh(soup, isSolid);
  const definition = {
    type: 'mesh',
    solid: geometry.isSolid,
    get positions() {
      return soup.positions.slice();
    },
    get indices() {
      return soup.indices.slice();
    },
  } as const;
  return new Shape(definition, geometry, () => meshMass(geometry));
}

function checkClosed(call: string, soup: Soup, remedy: string): void {
  const edges = soup.closure().openEdges.length / 3;
  if (edges === 0) return;
  const [{ point, triangle }] = holesOf(soup);
  const place = [point.x, point.y, point.z].map((value) => +value.toPrecision(6)).join(', ');
  const problem = `${call}: a solid must be closed, but ${edges} edges are open, with a hole at (${place}) beside triangle ${triangle}`;
  throw new OneshadowError('not-closed', `${problem}. ${remedy}`);
}

/**
 * Any soup of triangles, on a tree of oriented boxes. Without `indices`, every three vertices are a triangle.
 * The arrays are copied.
 */
export function mesh(positions: Positions, indices?: Indices | null, options: MeshOptions = {}): Shape {
  checkOptions('mesh', options, ['solid']);
  const solid = options.solid ?? false;
  if (typeof solid !== 'boolean' && solid !== 'auto')
    throw badArgument('mesh', 'solid', solid, `true, false or 'auto'`);
  const soup = new Soup(...readSoup(positions, indices));
  if (solid === true) checkClosed('mesh', soup, 'Fill the holes, or leave out `solid` to use it as a surface.');
  soup.bvh();
  return shapeOf(soup, solid === 'auto' ? isRock(soup) : solid);
}

/**
 * A new mesh with the same triangles at new positions, which are copied. It keeps the old one's tree and only fits the
 * boxes again, which costs a small part of building. A solid stays one.
 */
export function refit(shape: Shape, positions: Positions): Shape {
  const { soup, isSolid } = meshOf('refit', 'shape', shape);
  const moved = readMoved(positions, soup.indices, soup.vertexCount);
  // A seam that was closed only within a tolerance may have opened, so a mended solid is looked at afresh.
  const staysClosed = isSolid && !soup.closure().isMended && soup.staysJoined(moved);
  const refitted = soup.moved(moved, staysClosed ? { ...soup.known } : { isUsed: soup.known.isUsed });
  if (isSolid) checkClosed('refit', refitted, 'Move the vertices that are at one place together.');
  // Taking the tree now lets go of the old mesh.
  refitted.bvh();
  return shapeOf(refitted, isSolid);
}

/** @internal A mesh as a solid on the same tree, however it is wound. Null if it has a hole. */
export function asSolid(shape: Shape): Shape | null {
  const { soup, isSolid } = meshOf('asSolid', 'shape', shape);
  return isSolid ? shape : isClosed(soup) ? shapeOf(soup, true) : null;
}

/** @internal The holes of a mesh collider in world space, the widest first. Empty if it is closed. */
export function findHoles(collider: Collider): Hole[] {
  const { soup } = meshOf('findHoles', 'shape', collider.shape);
  const positions = collider.geometry.vertices().slice();
  collider.pose.place(positions, positions, 0);
  return holesOf(soup, positions);
}

function meshOf(call: string, name: string, shape: Shape): Mesh {
  if (shape instanceof Shape && shape.type === 'mesh') return shape.geometry as Mesh;
  if (!(shape instanceof Shape)) throw badArgument(call, name, shape, 'a shape made by mesh()');
  throw new OneshadowError('invalid-argument', `${call}: ${name} is a ${shape.type}. Pass a shape made by mesh().`);
}

/** A mesh with its tree, as one buffer that can be stored, or transferred to a worker. */
export function saveMesh(shape: Shape): ArrayBuffer {
  const { soup, isSolid } = meshOf('saveMesh', 'shape', shape);
  return encode(soup, isSolid);
}

/** The mesh that `saveMesh` saved. The data is checked and copied, and nothing is built. */
export function loadMesh(data: ArrayBufferLike | ArrayBufferView): Shape {
  return shapeOf(...decode(data));
}

/** Sorted, so that the result does not depend on the tree. */
function sortedPairs({ items, length }: IndexList): Uint32Array {
  const sorted = new Uint32Array(length);
  // Read as 64-bit numbers, little-endian, with the first triangle as the high half.
  for (let i = 0; i < length; i++) sorted[i] = items[i ^ 1];
  new BigUint64Array(sorted.buffer).sort();
  for (let i = 0; i < length; i += 2) {
    const second = sorted[i];
    sorted[i] = sorted[i + 1];
    sorted[i + 1] = second;
  }
  return sorted;
}

/** Every pair of triangles of two meshes that touch or cross: one of `a`, then one of `b`, in rising order. */
export function trianglePairs(a: Collider, b: Collider): Uint32Array {
  checkCollider('trianglePairs', 'a', a);
  checkCollider('trianglePairs', 'b', b);
  if (a.shape.type !== 'heightfield') meshOf('trianglePairs', 'the shape of a', a.shape);
  if (b.shape.type !== 'heightfield') meshOf('trianglePairs', 'the shape of b', b.shape);
  const [found, pairs] = [new IndexList(), new TrianglePairs()];
  for (pairs.start(a.geometry as Mesh, a.pose, b.geometry as Mesh, b.pose); pairs.next();) {
    found.push(pairs.triangleA);
    found.push(pairs.triangleB);
  }
  return sortedPairs(found);
}

/** Every pair of a mesh's triangles that meet anywhere but at a corner or an edge that they share, in rising order. */
export function selfIntersections(shape: Shape): Uint32Array {
  return sortedPairs(findSelfIntersections(meshOf('selfIntersections', 'shape', shape)));
}

// A built mesh as one buffer, little-endian. In 32-bit words:
//   0-1 "1SHDMESH"   2 version   3 checksum of all that follows   4 flags   5 vertices   6 triangles   7 nodes
//   8-15 the tree's origin and unit (doubles), then positions (doubles), nodes, indices, and the order of the leaves.
import { badArgument, isCoordinate } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_TRIANGLES } from '../../core/limits.js';
import { LEAF_SIZE, leafEnd, leafStart, LEAST_UNIT, MAX_DEPTH, Nodes, OBB_WORDS } from './bvh.js';
import { Soup } from './soup.js';
import { sortIndices, StoredBvh } from './stored-bvh.js';

const LINK = OBB_WORDS - 1;
const MAGIC = [0x44485331, 0x4853454d];
const VERSION = 1;
const CHECKSUM = 3;
const HEADER_WORDS = 16;
/** The flags. What was mended is not stored, and is worked out again at the first test for inside. */
const SOLID = 1;
const ORIENTED = 2;
const MENDED = 4;

/** Every step can be undone, so a change to any one word changes the sum. */
function checksum(words: Int32Array): number {
  let sum = 0;
  for (let i = CHECKSUM + 1; i < words.length; i++) {
    sum = Math.imul(sum ^ words[i], 0x9e3779b1);
    sum = ((sum << 13) | (sum >>> 19)) + 1;
  }
  return sum | 0;
}

/** Where the positions, nodes, indices and order start, and where they end, in bytes. */
function layout(vertices: number, triangles: number, nodes: number): number[] {
  let words = 0;
  return [HEADER_WORDS, 6 * vertices, OBB_WORDS * nodes, 3 * triangles, triangles].map((size) => 4 * (words += size));
}

export function encode(soup: Soup, isSolid: boolean): ArrayBuffer {
  const { positions, indices, count } = soup;
  const flags = isSolid
    ? SOLID | (soup.closure().isOriented ? ORIENTED : 0) | (soup.closure().isMended ? MENDED : 0)
    : 0;
  const { topology, origin, unit } = soup.bvh();
  const { boxes, links } = soup.bvh().obbNodes();
  const counts = [positions.length / 3, count, boxes.length / OBB_WORDS] as const;
  const starts = layout(...counts);
  const buffer = new ArrayBuffer(starts[4]);
  const words = new Int32Array(buffer);
  words.set([...MAGIC, VERSION, 0, flags, ...counts]);
  new Float64Array(buffer, 32, 4).set([...origin, unit]);
  new Float64Array(buffer, starts[0], positions.length).set(positions);
  [links, indices, topology.order].forEach((part, i) => words.set(part, starts[i + 1] / 4));
  words[CHECKSUM] = checksum(words);
  return buffer;
}

function damaged(problem: string): OneshadowError {
  return new OneshadowError('damaged-data', `loadMesh: ${problem}. Build the mesh again, and save it with saveMesh.`);
}

export function decode(data: ArrayBufferLike | ArrayBufferView): [soup: Soup, isSolid: boolean] {
  const isBuffer = /^\[object (Shared)?ArrayBuffer\]$/.test(Object.prototype.toString.call(data));
  if (!isBuffer && !ArrayBuffer.isView(data)) throw badArgument('loadMesh', 'data', data, 'the buffer from saveMesh');
  if (data.byteLength < 4 * HEADER_WORDS) throw damaged(`the data has only ${data.byteLength} bytes`);
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  const [first, second, version, , flags, vertices, triangles, nodes] = new Uint32Array(bytes.slice(0, 32).buffer);
  if (first !== MAGIC[0] || second !== MAGIC[1]) throw damaged('the data is not a saved mesh');
  if (version !== VERSION) {
    const problem = `loadMesh: the mesh was saved in version ${version} of the format, and this release reads ${VERSION}`;
    throw new OneshadowError('unsupported-version', `${problem}. Update oneshadow, or build the mesh again.`);
  }
  const starts = layout(vertices, triangles, nodes);
  if (starts[4] !== bytes.length) throw damaged(`the data has ${bytes.length} bytes, and should have ${starts[4]}`);
  // The copy is aligned, whatever the caller's offset was, and is safe from later writes.
  const { buffer } = bytes.slice();
  const words = new Int32Array(buffer);
  if (words[CHECKSUM] !== checksum(words)) throw damaged('the data does not match its checksum');

  const space = new Float64Array(buffer, 32, 4);
  const positions = new Float64Array(buffer, starts[0], 3 * vertices);
  const indices = new Uint32Array(buffer, starts[2], 3 * triangles);
  const obbs = new Nodes(new Float32Array(buffer, starts[1], OBB_WORDS * nodes), OBB_WORDS);
  const order = new Uint32Array(buffer, starts[3], triangles);
  const isKnown = flags <= (SOLID | ORIENTED | MENDED) && triangles > 0 && triangles <= MAX_TRIANGLES;
  if (!isKnown || !space.every(Number.isFinite) || space[3] < LEAST_UNIT) throw damaged('its header is impossible');
  if (!areSound(positions, indices)) throw damaged('its triangles are impossible');
  if (!isSound(obbs, order)) throw damaged('its tree is impossible');
  const closure = { isOriented: (flags & ORIENTED) !== 0, isMended: false, redundant: null, openEdges: [] };
  const links = new Int32Array(nodes)
    .map((_, i) => obbs.links[OBB_WORDS * i + LINK])
    .map((link) => (link < 0 ? link : link / OBB_WORDS));
  const fit = (): StoredBvh =>
    new StoredBvh(positions, sortIndices(indices, order), { order, links }, space.slice(0, 3), space[3], obbs);
  return [new Soup(positions, indices, (flags & ~ORIENTED) === SOLID ? { closure } : {}, fit), (flags & SOLID) !== 0];
}

function areSound(positions: Float64Array, indices: Uint32Array): boolean {
  for (let i = 0; i < positions.length; i++) if (!isCoordinate(positions[i])) return false;
  for (let i = 0; i < indices.length; i++) if (3 * indices[i] >= positions.length) return false;
  return true;
}

/** Whether every walk of a tree ends, and its leaves hold each triangle once. */
function isSound({ boxes, links }: Nodes, order: Uint32Array): boolean {
  const seen = new Uint8Array(order.length);
  let next = OBB_WORDS;
  let slot = 0;
  const visit = (node: number, depth: number): boolean => {
    if (node >= links.length || depth > MAX_DEPTH) return false;
    for (let i = 0; i < LINK; i++) if (!Number.isFinite(boxes[node + i])) return false;
    const link = links[node + LINK];
    if (link >= 0) {
      next += 2 * OBB_WORDS;
      return link === next - 2 * OBB_WORDS && visit(link, depth + 1) && visit(link + OBB_WORDS, depth + 1);
    }
    if (leafStart(link) !== slot || leafEnd(link) > slot + LEAF_SIZE) return false;
    for (; slot < leafEnd(link); slot++) if (seen[order[slot]]++ !== 0) return false;
    return true;
  };
  return visit(0, 0) && next === links.length && slot === order.length;
}

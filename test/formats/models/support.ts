import { expect } from 'vitest';
import { OneshadowError } from '../../../src/core/errors.js';
import { readScene } from '../../../src/formats/index.js';

/** A unit cube from the origin, wound anticlockwise from outside. */
export const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1, (i >> 1) & 1, i >> 2]);
export const QUADS = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];
export const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);

export function read(name, content, { files = {}, ...selectors } = {}) {
  const body = typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content);
  return readScene(name, { ...selectors, read: (path) => (path === name ? body : files[path]) });
}

/** The code and message with which a file is refused. */
export async function refusal(...args) {
  const error = await read(...args).then(
    () => 'no refusal',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(OneshadowError);
  return `${error.code}: ${error.message}`;
}

export const ids = (scene) => scene.colliders.map(({ id }) => id);
const rounded = ({ x, y, z }) => [x, y, z].map((value) => Math.round(value * 1e5) / 1e5 + 0);
export const extent = ({ bounds }) => [rounded(bounds.min), rounded(bounds.max)];
export const isSolid = (collider) => collider.shape.definition.solid;

export function trianglesOf(collider) {
  const [points, { indices }] = [collider.vertices(), collider.shape.definition];
  return Array.from({ length: indices.length / 3 }, (_, t) =>
    [0, 1, 2].map((k) => rounded(points[indices[3 * t + k]])),
  );
}

export function areaOf(collider) {
  return trianglesOf(collider).reduce((sum, [a, b, c]) => {
    const [u, v] = [b, c].map((point) => point.map((value, k) => value - a[k]));
    return sum + Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) / 2;
  }, 0);
}

/** Faces count back from the last vertex, so that cubes can follow one another in a file. */
export function objCube([x, y, z] = [0, 0, 0], size = 1) {
  const points = CORNERS.map((p) => `v ${x + size * p[0]} ${y + size * p[1]} ${z + size * p[2]}\n`);
  return [...points, ...QUADS.map((quad) => `f ${quad.map((i) => i - 8).join(' ')}\n`)].join('');
}

export function textStl(name = 'cube') {
  const facet = (corners) =>
    `facet normal 0 0 0\n outer loop\n${corners.map((i) => `  vertex ${CORNERS[i].join(' ')}\n`).join('')} endloop\nendfacet\n`;
  return `solid ${name}\n${TRIANGLES.map(facet).join('')}endsolid ${name}\n`;
}

export function binaryStl(header = 'cube') {
  const bytes = Buffer.alloc(84 + 50 * 12);
  bytes.write(header);
  bytes.writeUInt32LE(12, 80);
  TRIANGLES.forEach((corners, t) =>
    corners.flatMap((i) => CORNERS[i]).forEach((value, k) => bytes.writeFloatLE(value, 96 + 50 * t + 4 * k)),
  );
  return bytes;
}

/** A cube among properties and elements that a reader must step over. Its first byte of data is a line feed. */
export function plyCube(format, newline = '\n') {
  const header = [
    'ply', `format ${format} 1.0`, 'comment end_header is below', 'obj_info none',
    'element vertex 8', 'property uchar red', 'property double z', 'property list uint8 int16 links',
    'property float32 x', 'property short y',
    'element edge 1', 'property int from', 'property int to',
    'element face 6', 'property uchar flags', 'property list uchar uint vertex_index', 'property list ushort float uv',
    'end_header', '',
  ].join(newline); // prettier-ignore
  const records = [
    ...CORNERS.map(([x, y, z]) => [['Uint8', 10], ['Float64', z], ['Uint8', 1], ['Int16', -5], ['Float32', x], ['Int16', y]]),
    [['Int32', 0], ['Int32', 1]],
    ...QUADS.map((quad) => [['Uint8', 7], ['Uint8', 4], ...quad.map((i) => ['Uint32', i]), ['Uint16', 1], ['Float32', 0.5]]),
  ]; // prettier-ignore
  if (format === 'ascii')
    return header + records.map((fields) => fields.map(([, v]) => v).join(' ') + newline).join('');
  const values = records.flat().map(([type, value]) => {
    const bytes = new Uint8Array(type.match(/\d+/)[0] / 8);
    new DataView(bytes.buffer)[`set${type}`](0, value, format === 'binary_little_endian');
    return bytes;
  });
  return Buffer.concat([Buffer.from(header), ...values]);
}

const COMPONENT_TYPES = { Int8: 5120, Uint8: 5121, Int16: 5122, Uint16: 5123, Uint32: 5125, Float32: 5126 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** A glTF file in the making. It starts with the cube as mesh 0, from accessors 0 and 1. */
export class GltfFile {
  json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], meshes: [], nodes: [], scenes: [{ nodes: [0] }] };
  bytes = Buffer.alloc(0);

  constructor(nodes = [{ name: 'cube', mesh: 0 }], roots = [0]) {
    const POSITION = this.accessor(Float32Array.from(CORNERS.flat()), 'VEC3');
    const indices = this.accessor(Uint16Array.from(TRIANGLES.flat()), 'SCALAR');
    Object.assign(this.json, { nodes, scenes: [{ nodes: roots }] });
    this.json.meshes.push({ primitives: [{ attributes: { POSITION }, indices }] });
  }

  get primitive() {
    return this.json.meshes[0].primitives[0];
  }

  view(array, more = {}) {
    const byteOffset = this.bytes.length;
    this.bytes = Buffer.concat([this.bytes, new Uint8Array(array.buffer, array.byteOffset, array.byteLength)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength, ...more }) - 1;
  }

  accessor(array, type, more = {}) {
    const componentType = COMPONENT_TYPES[array.constructor.name.replace('Array', '')];
    const accessor = { bufferView: this.view(array), componentType, type, count: array.length / WIDTHS[type] };
    return this.json.accessors.push({ ...accessor, ...more }) - 1;
  }

  gltf(uri = `data:application/octet-stream;base64,${this.bytes.toString('base64')}`) {
    return { ...this.json, buffers: [{ uri, byteLength: this.bytes.length }] };
  }

  /** Its chunks are not padded, so nothing in it is aligned. */
  glb() {
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const text = Buffer.from(JSON.stringify({ buffers: [{ byteLength: this.bytes.length }], ...this.json }));
    const chunks = Buffer.concat([
      words(text.length, 0x4e4f534a),
      text,
      words(this.bytes.length, 0x004e4942),
      this.bytes,
    ]);
    return Buffer.concat([words(0x46546c67, 2, 12 + chunks.length), chunks]);
  }
}

/** The cube, compressed by the encoders' own packages. */
export async function compressedCube(extension) {
  const file = new GltfFile();
  const { json } = file;
  json.extensionsRequired = json.extensionsUsed = [extension];
  const [points, indices] = [Float32Array.from(CORNERS.flat()), Uint32Array.from(TRIANGLES.flat())];
  file.bytes = Buffer.alloc(0);
  json.bufferViews = [];
  if (extension.includes('draco')) {
    const draco = await (await import('draco3dgltf')).default.createEncoderModule();
    const [builder, mesh, packed] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
    builder.AddFacesToMesh(mesh, 12, indices);
    const POSITION = builder.AddFloatAttribute(mesh, draco.POSITION, 8, 3, points);
    const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed);
    const bufferView = file.view(Int8Array.from({ length }, (_, i) => packed.GetValue(i)));
    file.primitive.extensions = { [extension]: { bufferView, attributes: { POSITION } } };
    for (const accessor of json.accessors) delete accessor.bufferView;
    return file;
  }
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  await MeshoptEncoder.ready;
  json.accessors[1].componentType = COMPONENT_TYPES.Uint32;
  for (const [array, count, byteStride, mode] of [
    [points, 8, 12, 'ATTRIBUTES'],
    [indices, 36, 4, 'TRIANGLES'],
  ]) {
    const view = file.view(MeshoptEncoder.encodeGltfBuffer(new Uint8Array(array.buffer), count, byteStride, mode));
    const extensions = { [extension]: { ...json.bufferViews[view], count, byteStride, mode } };
    json.bufferViews[view] = { buffer: 1, byteLength: array.byteLength, extensions };
  }
  json.buffers = [
    { byteLength: file.bytes.length },
    { byteLength: 240, extensions: { [extension]: { fallback: true } } },
  ];
  return file;
}

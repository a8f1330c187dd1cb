// 3MF: the core specification, and the production extension's objects in other parts of the package.
import type { XmlElement } from '@rgrove/parse-xml';
import { hasVanished } from '../../../adapters/matrix.js';
import { show } from '../../../core/checks.js';
import { withRoom } from '../../../core/lists.js';
import { getOrInsert } from '../../../core/maps.js';
import { numeric } from '../../fields.js';
import { checkLimit, Totals } from '../../limits.js';
import { decodePath, resolvePath } from '../../paths.js';
import { Digits, exact, magnitudesOf } from '../../precision.js';
import { invalid, malformed, nothingSolid, unsupported, within } from '../../refusals.js';
import { decodeText } from '../../text.js';
import { type Unit, unitFactor } from '../../units.js';
import { elementsOf, parseXmlRoot } from '../../xml.js';
import { type Frame, nested, precisionIn, WORLD } from '../frame.js';
import { type Geometry, type Model, type Part, PointPool } from '../model.js';
import { unzip } from './zip.js';

const UNITS = new Map<string, Unit>(
  Object.entries({ micron: 'um', millimeter: 'mm', centimeter: 'cm', inch: 'in', foot: 'ft', meter: 'm' } as const),
);
/** The extensions that leave the meshes as they are. */
const HARMLESS = /\/(production|material|slice|trianglesets)\//;
/** A comment, or a list of vertices or triangles with its body. */
const BULK = /<!--[^]*?(?:-->|$)|<((?:\w+:)?(?:vertices|triangles))\s*>([^]*?)(?:<\/\1\s*>|$)/g;

/** Where an object stands, with the names of the objects above it. */
interface Placement extends Frame {
  path: string[];
}

const childrenOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent ? elementsOf(parent).filter((child) => child.name.split(':').at(-1) === name) : [];

/** Three attributes of each tag in a list. A tree of XML objects would take many times the file's size. */
function readTriples(body: string, tag: string, names: string[], digits?: Digits): Float64Array {
  const values = names.map((name) => `(?=[^>]*?\\s${name}\\s*=\\s*["']\\s*([^"'\\s]*))`).join('');
  const pattern = new RegExp(`\\s*(?:<(?:\\w+:)?${tag}${values}[^>]*>|</[^>]*>|<!--[^]*?-->)`, 'y');
  let [triples, count, end] = [new Float64Array(), 0, 0];
  for (let match; (match = pattern.exec(body)); end = pattern.lastIndex) {
    if (match[1] === undefined) continue;
    triples = withRoom(triples, count + 3);
    for (let k = 1; k <= 3; k++) {
      const value = (triples[count++] = match[k] === '' ? NaN : Number(match[k]));
      if (!Number.isFinite(value))
        throw invalid(
          `a ${tag} has ${names[k - 1]}=${show(match[k])}. It must be a number, with a point for decimals.`,
        );
      digits?.addText(match[k]);
    }
  }
  if (body.slice(end).trim() === '') return triples.subarray(0, count);
  throw malformed(`${tag} ${count / 3} lacks one of ${names.join(', ')}, or is malformed`);
}

/** One `.model` part of the package. */
class ModelPart {
  readonly root: XmlElement;
  readonly unit: Unit | undefined;
  readonly digits = { points: new Digits(), offsets: new Digits(), axes: new Digits() };
  private readonly bodies: string[] = [];
  private readonly objects = new Map<string, XmlElement>();
  private readonly geometries = new Map<XmlElement, Geometry>();

  constructor(
    readonly name: string,
    bytes: Uint8Array,
  ) {
    const outline = (_: string, tag?: string, body?: string): string =>
      tag ? `<${tag} body="${this.bodies.push(body as string) - 1}"/>` : '';
    this.root = parseXmlRoot(decodeText(bytes).replace(BULK, outline));
    const { unit, requiredextensions: required = '' } = this.root.attributes;
    this.unit = UNITS.get(unit);
    if (unit !== undefined && !this.unit) throw malformed(`its unit is ${show(unit)}, which 3MF does not have`);
    for (const prefix of required.match(/\S+/g) ?? []) {
      const extension = this.root.attributes[`xmlns:${prefix}`] ?? prefix;
      if (!HARMLESS.test(extension))
        throw unsupported(`it requires the extension ${extension.slice(0, 200)}. Export it as plain meshes.`);
    }
    for (const object of childrenOf(childrenOf(this.root, 'resources')[0], 'object'))
      this.objects.set(object.attributes.id, object);
  }

  object(id: string): XmlElement {
    const object = this.objects.get(id);
    if (object) return object;
    throw malformed(`it refers to object ${show(id)}, which ${this.name} lacks`);
  }

  geometry(mesh: XmlElement): Geometry {
    return getOrInsert(this.geometries, mesh, () => {
      const bodyOf = (name: string): string => this.bodies[Number(childrenOf(mesh, name)[0]?.attributes.body)] ?? '';
      const points = readTriples(bodyOf('vertices'), 'vertex', ['x', 'y', 'z'], this.digits.points);
      const corners = readTriples(bodyOf('triangles'), 'triangle', ['v1', 'v2', 'v3']);
      const wrong = corners.find((index) => !(Number.isInteger(index) && index >= 0 && 3 * index < points.length));
      if (wrong !== undefined) throw malformed(`a triangle uses vertex ${wrong}, but there are ${points.length / 3}`);
      return new PointPool(points).cut(Uint32Array.from(corners));
    });
  }

  /** Twelve numbers: the images of the three axes, then of the origin. */
  place({ attributes: { transform } }: XmlElement, parent: Frame): Frame {
    if (transform === undefined) return parent;
    const words = transform.trim().split(/\s+/, 13);
    const numbers = words.map(numeric) as number[];
    if (numbers.length !== 12 || !numbers.every(Number.isFinite))
      throw malformed(`the transform ${show(transform)} is not 12 numbers`);
    const { axes, offsets } = this.digits;
    words.forEach((word, i) => (i < 9 ? axes : offsets).addText(word));

    const isTurned = numbers.slice(0, 9).filter(Boolean).length > 3;
    const local = [0, 3, 6, 9].flatMap((at) => [...numbers.slice(at, at + 3), Number(at === 9)]);
    return nested(parent, local, offsets.rounding, isTurned ? axes.rounding : exact);
  }
}

class PackageReader {
  readonly parts: Part[] = [];
  private readonly opened = new Map<string, ModelPart>();
  private readonly reaches = new Map<Geometry, number[]>();
  private readonly totals = new Totals();

  constructor(private readonly files: Map<string, Uint8Array>) {}

  /** Names in a package are URIs from its root, in any letter case. */
  open(target: string): ModelPart {
    const path = resolvePath('', target.replace(/^[/\\]/, '')).toLowerCase();
    const bytes = this.files.get(path) ?? this.files.get(decodePath(path).toLowerCase());
    if (!bytes) throw invalid(`its archive lacks the model ${show(target)}. Export it as 3MF again.`);
    return getOrInsert(this.opened, path, () => within(path, () => new ModelPart(path, bytes)));
  }

  /** Adds the meshes that a build item or a component refers to. */
  add(reference: XmlElement, owner: ModelPart, parent: Placement, unit: Unit, depth: number): void {
    checkLimit('nesting', depth);
    this.totals.add('listEntries');
    const { attributes } = reference;
    const pathKey = Object.keys(attributes).find((key) => key.endsWith(':path'));
    const part = pathKey ? this.open(attributes[pathKey]) : owner;
    const object = part.object(attributes.objectid);
    const { name = '', type = 'model', partnumber = attributes.partnumber } = object.attributes;
    const [mesh] = childrenOf(object, 'mesh');
    const frame = owner.place(reference, parent);
    const factor = unitFactor(part.unit ?? unit, unit);
    const matrix = Array.from(frame.matrix, (value, i) => (i < 12 ? factor * value : value));
    const path = [...parent.path, name.trim() || `object${attributes.objectid}`];
    const placement = { ...frame, path, matrix };
    for (const component of childrenOf(childrenOf(object, 'components')[0], 'component'))
      this.add(component, part, placement, part.unit ?? unit, depth + 1);
    within(path.join('/'), () => {
      if (childrenOf(mesh, 'beamlattice').length > 0 || childrenOf(object, 'booleanshape').length > 0) {
        throw unsupported('it is a beam lattice or a Boolean shape. Export it as a plain mesh.');
      }
      const geometry = mesh && part.geometry(mesh);
      if (!geometry?.indices.length || hasVanished(matrix)) return;
      this.totals.add('triangles', geometry.indices.length / 3);
      const reach = getOrInsert(this.reaches, geometry, () => magnitudesOf(geometry.positions));
      const precision = precisionIn(placement, reach, part.digits.points.rounding);
      const properties = partnumber ? { partnumber } : {};
      this.totals.add('parts');
      this.parts.push({ path, class: type === 'model' ? '' : type, properties, geometry, matrix, precision });
    });
  }
}

export function parse3mf(bytes: Uint8Array): Model {
  const files = unzip(bytes, /\.model$|^_rels[/\\]\.rels$/i);
  const relationships = files.get('_rels/.rels');
  const links =
    relationships && within('_rels/.rels', () => childrenOf(parseXmlRoot(decodeText(relationships)), 'Relationship'));
  const reader = new PackageReader(files);
  const main = reader.open(
    links?.find(({ attributes }) => attributes.Type?.endsWith('/3dmodel'))?.attributes.Target ?? '3D/3dmodel.model',
  );
  const unit = main.unit ?? 'mm';
  const items = childrenOf(childrenOf(main.root, 'build')[0], 'item');
  if (items.length === 0)
    throw nothingSolid('its build has no items. Put an object on the plate, and export it again.');
  for (const item of items) reader.add(item, main, { ...WORLD, path: [] }, unit, 1);
  return { unit, isCad: true, parts: reader.parts, defects: [] };
}

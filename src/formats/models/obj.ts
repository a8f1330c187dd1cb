import type { OneshadowError } from '../../core/errors.js';
import { getOrInsert } from '../../core/maps.js';
import { checkLimit } from '../limits.js';
import { invalid, malformed, nothingSolid, unsupported } from '../refusals.js';
import { Faces, shortFaces } from './faces.js';
import { type Model, partOf, PointPool } from './model.js';
import { Tokenizer } from './tokenizer.js';

/** The faces under one `o` and one `g` name. */
interface Group {
  object: ObjObject;
  name: string;
  faces: Faces;
}

interface ObjObject {
  name: string;
  /** A group that is named again goes on. */
  groups: Map<string, Group>;
}

/** A name ends at a comment, but exporters also number things, as in `ValueReader #2`. */
const withoutComment = (line: string): string => line.replace(/(^|\s)#(?!\d).*/, '').trim();

class ObjReader {
  private readonly tokens: Tokenizer;
  private positions: Float64Array = new Float64Array();
  private pointCount = 0;
  private readonly groups: Group[] = [];
  private object: ObjObject = { name: '', groups: new Map() };
  private groupName = '';
  private group: Group | undefined;
  private readonly counts = { triangles: 0, shortFaces: 0, surfaces: 0 };
  /** A face may name a vertex that comes later, so the greatest one is checked at the end. */
  private readonly greatest = { vertex: 0, line: 0 };

  constructor(bytes: Uint8Array) {
    this.tokens = new Tokenizer(bytes, { hasComments: true });
  }

  read(fileName: string): Model {
    const { tokens } = this;
    while (tokens.nextAnywhere()) {
      if (tokens.is('v')) this.positions = tokens.nextPoint(this.positions, 3 * this.pointCount++);
      else if (tokens.is('f')) this.readFace();
      else if (tokens.is('g')) this.startGroup(withoutComment(tokens.rest()));
      else if (tokens.is('o')) this.startObject(withoutComment(tokens.rest()));
      else if (tokens.is('surf')) this.counts.surfaces++;
      tokens.nextLine();
    }
    return this.finish(fileName);
  }

  private startObject(name: string): void {
    this.object = { name, groups: new Map() };
    // Some exporters put a `g` just before its `o`. One that has had faces belongs to the object before.
    if (this.group) this.groupName = '';
    this.group = undefined;
  }

  private startGroup(name: string): void {
    this.groupName = name === 'default' ? '' : name;
    this.group = undefined;
  }

  private openGroup(): Group {
    const { object, groupName: name } = this;
    return getOrInsert(object.groups, name, () => {
      const group = { object, name, faces: new Faces() };
      checkLimit('parts', this.groups.push(group));
      return group;
    });
  }

  private readFace(): void {
    const { tokens, greatest, counts } = this;
    const { faces } = (this.group ??= this.openGroup());
    const soFar = this.pointCount;
    for (let count = 1; tokens.next(); count++) {
      checkLimit('faceCorners', count);
      const index = tokens.number(true);
      if (index === 0 || !Number.isInteger(index)) throw tokens.unexpected('the number of a vertex, counted from 1');
      if (index < -soFar) {
        throw tokens.error(`vertex ${index} counts back past the ${soFar} read so far. Export the model again.`);
      }
      if (index > greatest.vertex) [greatest.vertex, greatest.line] = [index, tokens.line];
      faces.addCorner(index > 0 ? index - 1 : soFar + index);
    }
    const triangles = faces.close();
    if (triangles === 0) counts.shortFaces++;
    checkLimit('triangles', (counts.triangles += triangles));
  }

  private finish(fileName: string): Model {
    const { greatest, counts } = this;
    const positions = this.positions.subarray(0, 3 * this.pointCount);
    if (greatest.vertex > positions.length / 3) {
      const problem = `a face uses vertex ${greatest.vertex}, but the file has ${positions.length / 3}`;
      throw malformed(`line ${greatest.line}: ${problem}`);
    }
    if (counts.triangles === 0) throw this.whyEmpty();

    const pool = new PointPool(positions);
    const parts = this.groups.flatMap(({ object, name, faces }) => {
      const geometry = pool.cut(faces.triangulate(positions));
      if (geometry.indices.length === 0) return [];
      const path = [object.name, name === object.name ? '' : name].filter((step) => step !== '');
      const part = partOf(path.length > 0 ? path : [fileName], geometry, this.tokens.digits.rounding);
      // `g a b` names two groups, but exporters also write one name with spaces in it.
      const groups = /\s/.test(name) ? name.split(/\s+/) : undefined;
      return [{ ...part, groups, object: object.name ? object : undefined }];
    });
    const defects = [...shortFaces(fileName, counts.shortFaces), ...this.tokens.nameDefects(fileName)];
    if (counts.surfaces > 0) {
      const message = `Free-form surfaces were left out: ${counts.surfaces}. Export them as polygons.`;
      defects.push({ code: 'free-form-surface', id: fileName, message });
    }
    return { parts, defects };
  }

  private whyEmpty(): OneshadowError {
    if (this.counts.surfaces > 0) {
      return unsupported('it has only free-form surfaces. Export them as polygons.');
    }
    if (this.pointCount === 0) return invalid('it has no "v" or "f" lines. Export it as OBJ, in UTF-8 text.');
    return nothingSolid('it has points or lines, but no faces. Export a mesh.');
  }
}

export function parseObj(bytes: Uint8Array, fileName: string): Model {
  // OBJ has no signature, and unknown lines are skipped, so other data could pass for part of a model.
  if (bytes.subarray(0, 16).includes(0)) throw invalid('it is not UTF-8 text. Save it with the UTF-8 encoding.');
  return new ObjReader(bytes).read(fileName);
}

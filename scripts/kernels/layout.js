// Where each field of a kernel's records lies.
import ts from 'typescript';

const SCALARS = { f64: 8, i32: 4, bool: 1, ref: 4 };
/** Each field of a wide record takes a vector of two doubles. */
export const LANE_BYTES = 8;

export class Layout {
  #records = new Map();

  constructor(checker) {
    this.checker = checker;
  }

  /** What a written type is in a variable: a double, an integer or a boolean. A record is its address. */
  scalarOf(node) {
    if (node.kind === ts.SyntaxKind.NumberKeyword) return 'f64';
    if (node.kind === ts.SyntaxKind.BooleanKeyword) return 'bool';
    if (node.kind === ts.SyntaxKind.VoidKeyword) return 'void';
    if (node.getText() === 'Lanes') return 'v128';
    return node.getText() === 'i32' ? 'i32' : 'ref';
  }

  /** The interface that declares the record that a type or an expression is. */
  declarationOf(node) {
    const type = this.checker.getTypeAtLocation(node).getNonNullableType();
    return type.getSymbol()?.declarations.find(ts.isInterfaceDeclaration);
  }

  /** The size and fields of the record that a type or an expression is. */
  recordOf(node) {
    return this.#record(this.declarationOf(node) ?? fail(node, 'this is no record'));
  }

  /** The offsets of a wide record's doubles, in its first lane. */
  doublesOf({ fields }) {
    const within = ({ kind, offset, size }) =>
      kind === 'ref' ? [] : Array.from({ length: size / (2 * LANE_BYTES) }, (_, i) => offset + 2 * LANE_BYTES * i);
    return [...fields.values()].flatMap(within);
  }

  /** How an element of a `Run` or of `Refs` is stored. */
  elementOf(node) {
    if (this.declarationOf(node).name.text === 'Refs') return { kind: 'ref', size: SCALARS.ref };
    if (this.declarationOf(node).name.text === 'Bytes') return { kind: 'u8', size: 1 };
    const [element] = this.checker.getTypeArguments(this.checker.getTypeAtLocation(node).getNonNullableType());
    if (element.flags & ts.TypeFlags.Number) return { kind: 'f64', size: SCALARS.f64 };
    return { kind: 'record', size: this.#record(element.getSymbol().declarations[0]).size };
  }

  #record(declaration) {
    if (this.#records.has(declaration)) return this.#records.get(declaration);
    const isWide = declaration.heritageClauses?.[0].types[0].getText() === 'WideStruct';
    const fields = new Map();
    let end = 0;
    let hasOnlyDoubles = !isWide;
    for (const { name, type } of declaration.members) {
      const { kind, size } = this.#storage(type, isWide);
      const offset = roundUp(end, Math.min(size, 8));
      fields.set(name.getText(), { kind, offset, size });
      end = offset + size;
      hasOnlyDoubles &&=
        kind === 'f64' ||
        (kind === 'record' && !['Run', 'Floats'].includes(type.typeName.text) && this.recordOf(type).hasOnlyDoubles);
    }
    const record = { name: declaration.name.text, isWide, hasOnlyDoubles, fields, size: roundUp(end, 8) };
    this.#records.set(declaration, record);
    return record;
  }

  #storage(type, isWide) {
    const kind = this.scalarOf(type);
    const name = type.typeName?.text;
    if (kind !== 'ref' || name === 'Ref' || ts.isUnionTypeNode(type)) {
      return { kind, size: isWide ? 2 * LANE_BYTES : SCALARS[kind] };
    }
    if (name === 'Floats')
      return { kind: 'record', size: 4 * this.checker.getTypeAtLocation(type.typeArguments[0]).value };
    if (name !== 'Run') return { kind: 'record', size: this.recordOf(type).size };
    const length = this.checker.getTypeAtLocation(type.typeArguments[1]).value;
    return { kind: 'record', size: length * this.elementOf(type).size };
  }
}

const roundUp = (value, step) => Math.ceil(value / step) * step;

export function fail(node, problem) {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  throw new Error(`${file.fileName}:${line + 1}: ${problem}: ${node.getText().slice(0, 60)}`);
}

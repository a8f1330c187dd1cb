// Rewrites a kernel's files as one flat source, in which records are addresses and fields are loads and stores.
import ts from 'typescript';
import { fail, LANE_BYTES } from './layout.js';
import { LaneWriter } from './lanes.js';
import { declarationOf, isAccess, isAssignment, splice, wordsOf } from './syntax.js';

/** Address 0 stands for null. */
const FIRST_LOCAL = 64;
/** Functions of up to this many characters are inlined, since V8 inlines no WebAssembly. */
const SHORT = 520;

export class Lowering {
  /** Functions that are made on demand, by name. */
  helpers = new Map();
  #locals = new Map();
  #end = FIRST_LOCAL;

  constructor(layout, target) {
    this.layout = layout;
    this.target = target;
  }

  get endOfLocals() {
    return Math.ceil(this.#end / 64) * 64;
  }

  /** The source of these top-level statements. */
  program(statements) {
    const texts = statements.map((statement) => this.topLevel(statement));
    return [...texts, ...this.helpers.values(), `const END_OF_LOCALS = ${this.endOfLocals};`].join('\n');
  }

  signature({ parameters, type }, typeOf = (node) => this.type(node)) {
    return `(${parameters.map((one) => `${one.name.text}: ${typeOf(one.type)}`).join(', ')}): ${typeOf(type)}`;
  }

  type(node) {
    return this.target.type(this.layout.scalarOf(node));
  }

  topLevel(node) {
    if (ts.isVariableStatement(node)) return `${this.emit(node.declarationList)};`;
    if (!node.body) return this.target.imported(node.name.text, this.signature(node));
    return this.define(`function ${node.name.text}${this.signature(node)}`, node);
  }

  /** A function with this head and the body of `node`. */
  define(head, node) {
    const isShort = node.body.getWidth() < SHORT && !/\b(for|while) \(/.test(node.body.getText());
    const isAsked = ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'inline');
    const inline =
      (isShort || isAsked) && !node.body.getText().includes(`${node.name.text}(`) ? this.target.inline : '';
    return `${inline}${head} {${this.target.prologue}${this.emit(node.body).slice(1)}`;
  }

  emit(node) {
    if (node.kind === ts.SyntaxKind.NullKeyword) return '0';
    if (ts.isNumericLiteral(node)) return node.getText().replaceAll('_', '');
    if (ts.isAsExpression(node)) return this.emit(node.expression);
    if (ts.isTypeNode(node)) return this.type(node);
    if (isAccess(node)) return this.read(this.place(node));
    if (ts.isCallExpression(node)) return this.#call(node);
    if (ts.isForOfStatement(node)) return this.#forOf(node);
    if (ts.isVariableDeclaration(node) && ts.isObjectBindingPattern(node.name)) return this.#destructure(node);
    if (ts.isPostfixUnaryExpression(node) && isAccess(node.operand)) {
      return this.write(this.place(node.operand), ts.tokenToString(node.operator)[0], '1');
    }
    if (ts.isBinaryExpression(node)) {
      const operator = node.operatorToken.getText();
      if (operator === '/') return this.target.divide(this.emit(node.left), this.emit(node.right));
      if (isAssignment(node) && isAccess(node.left)) {
        return this.write(this.place(node.left), operator.slice(0, -1), this.emit(node.right));
      }
    }
    return splice(node, (child) => this.emit(child));
  }

  /** Where a field or an element is, and how it is stored. `emit` writes the expression that it starts from. */
  place(node, emit = (root) => this.emit(root)) {
    const parent = node.expression;
    const outer = isAccess(parent) ? this.place(parent, emit) : null;
    const { base, offset } =
      outer?.kind === 'record' ? outer : { base: outer ? this.read(outer) : emit(parent), offset: 0 };
    if (ts.isPropertyAccessExpression(node)) {
      const field = this.layout.recordOf(parent).fields.get(node.name.text) ?? fail(node, 'no such field');
      return { kind: field.kind, base, offset: offset + field.offset };
    }
    const { kind, size } = this.layout.elementOf(parent);
    const index = node.argumentExpression;
    if (ts.isNumericLiteral(index)) return { kind, base, offset: offset + size * Number(index.text) };
    return { kind, base: `(${base} + ${size} * (${this.emit(index)}))`, offset };
  }

  read(place) {
    if (place.kind === 'record') return place.offset ? `(${place.base} + ${place.offset})` : place.base;
    const value = this.target.load(place.kind, place);
    return place.kind === 'bool' ? `(${value} !== 0)` : value;
  }

  write(place, operator, value) {
    if (place.kind === 'record') throw new Error(`A record is copied by assign(), not by = ${value}`);
    const result = operator ? `${this.read(place)} ${operator} (${value})` : value;
    return this.target.store(place.kind, place, place.kind === 'bool' ? `(${result}) ? 1 : 0` : result);
  }

  #destructure({ name, initializer }) {
    const { fields } = this.layout.recordOf(initializer);
    const base = `(${this.emit(initializer)})`;
    const bind = (element) => {
      const field = fields.get((element.propertyName ?? element.name).text) ?? fail(element, 'no such field');
      return `${element.name.text} = ${this.read({ ...field, base })}`;
    };
    return name.elements.map(bind).join(', ');
  }

  #forOf({ initializer, expression, statement }) {
    const item = initializer.declarations[0].name.text;
    const { fields } = this.layout.recordOf(expression);
    const [list, index] = [`${item}$list`, `${item}$index`];
    const [items, length] = ['items', 'length'].map((name) => this.read({ ...fields.get(name), base: list }));
    const element = this.read({ kind: 'ref', base: `(${items} + 4 * ${index})`, offset: 0 });
    const head = `for (let ${list} = ${this.emit(expression)}, ${index} = 0; ${index} < ${length}; ${index}++)`;
    return `${head} { const ${item} = ${element}; ${this.emit(statement)} }`;
  }

  #call(node) {
    const name = node.expression.getText();
    if (name === 'inLanes') return this.#inLanes(node);
    if (name === 'inPair') return this.#inPair(node);
    const values = node.arguments.map((argument) => this.emit(argument));
    if (name === 'at' || name === 'addressOf' || name === 'anyLane') return `(${values[0]})`;
    if (name === 'endOfLocals') return 'END_OF_LOCALS';
    if (name === 'sizeOf') return String(this.layout.recordOf(node.typeArguments[0]).size);
    if (name === 'local') return this.#local(node);
    if (name === 'assign' || name === 'reset') return `${this.#wholeRecord(name, node.arguments[0])}(${values})`;
    if (name === 'laneAt') {
      const [run, index] = values;
      return `(${run} + ${this.layout.recordOf(node).size} * ((${index}) >> 1) + ${LANE_BYTES} * ((${index}) & 1))`;
    }
    if (name in this.target.calls) return this.target.calls[name](...values);
    const isPlain = ts.isIdentifier(node.expression);
    return `${isPlain ? declarationOf(this.layout.checker, node.expression).name.text : name}(${values.join(', ')})`;
  }

  #local(node) {
    if (!this.#locals.has(node)) {
      this.#locals.set(node, this.#end);
      this.#end += this.layout.recordOf(node.typeArguments[0]).size;
    }
    return String(this.#locals.get(node));
  }

  #wholeRecord(action, record) {
    const type = this.layout.recordOf(record);
    const words = type.isWide ? this.layout.doublesOf(type) : wordsOf(type.size);
    const address = this.target.type('ref');
    const [parameters, body] =
      action === 'assign'
        ? [`to: ${address}, from: ${address}`, this.target.copyRecord(words)]
        : [`to: ${address}`, this.target.clearRecord(words)];
    const name = `${action}$${type.isWide ? type.name : type.size}`;
    this.helpers.set(name, `${this.target.inline}function ${name}(${parameters}): void { ${body} }`);
    return name;
  }

  #inPair(node) {
    const [work, ...others] = node.arguments;
    const [first, second, shared] = others.map((argument) => this.emit(argument));
    if (!this.target.hasLanes) return `(${[first, second].map((record) => `${work.text}(${record}, ${shared})`)})`;
    return `${new LaneWriter(this).pair(work)}(${first}, ${second}, ${shared})`;
  }

  #inLanes(node) {
    const [work, ...others] = node.arguments;
    const [first, ...rest] = others.map((argument) => this.emit(argument));
    if (!this.target.hasLanes) {
      return `(${[first, `${first} + ${LANE_BYTES}`].map((lane) => `${work.text}(${[lane, ...rest]})`)})`;
    }
    return `${new LaneWriter(this).widen(work)}(${[first, ...rest.map((value) => `f64x2.splat(${value})`)]})`;
  }
}

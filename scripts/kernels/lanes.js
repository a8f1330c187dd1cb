// Rewrites a function of one wide record as a function of two, in which every number is an f64x2.
//
// Every call is expanded in place, and every value gets a name of its own. A record is one of three things: variables,
// if it is local; one address, if it is wide; or an address for each lane.
import ts from 'typescript';
import { fail, LANE_BYTES } from './layout.js';
import { declarationOf, isAssignment, wordsOf } from './syntax.js';
import { LANE_OPERATIONS } from './targets.js';

const splat = (text) => `f64x2.splat(${text})`;
const gather = (first, second, offset) =>
  `v128.load64_lane(${second}, v128.load64_zero(${first}, ${offset}), 1, ${offset})`;
const shifted = (place, offset) => ({ ...place, offset: place.offset + offset });

export class LaneWriter {
  #lines = [];
  #count = 0;
  /** The names of what has been loaded or stored for each lane, since V8 keeps every load that it is given. */
  #known = new Map();
  /** For each value that is the negative of another, that other. */
  #negated = new Map([[splat('-1'), splat('1')]]);

  constructor(lowering) {
    this.lowering = lowering;
    this.layout = lowering.layout;
  }

  /** Adds the form of a function for a wide record and numbers, and returns its name. */
  widen(name) {
    const numbers = declarationOf(this.layout.checker, name)
      .parameters.slice(1)
      .map((parameter) => parameter.name.text);
    const head = ['record: i32', ...numbers.map((number) => `${number}: v128`)];
    return this.#define(name, head, [{ addresses: ['record'], offset: 0 }, ...numbers]);
  }

  /** The same for two records, and one that they share. */
  pair(name) {
    const places = [
      { addresses: ['first', 'second'], offset: 0 },
      { addresses: ['shared', 'shared'], offset: 0 },
    ];
    return this.#define(name, ['first: i32', 'second: i32', 'shared: i32'], places);
  }

  #define(name, head, values) {
    this.#expand(name, values);
    const wide = `${name.text}$wide`;
    this.lowering.helpers.set(wide, `@inline function ${wide}(${head}): void {\n${this.#lines.join('\n')}\n}`);
    return wide;
  }

  #expand(name, values) {
    const { parameters, body } = declarationOf(this.layout.checker, name);
    return this.#run(body, new Map(parameters.map((parameter, i) => [parameter, values[i]])));
  }

  #name(text, keyword = 'const') {
    const name = `$lanes${this.#count++}`;
    this.#lines.push(`${keyword} ${name} = ${text};`);
    return name;
  }

  #once(load) {
    if (!this.#known.has(load)) this.#known.set(load, this.#name(load));
    return this.#known.get(load);
  }

  /** Writes a statement. A function may return only at its end, and this then gives its value. */
  #run(node, scope) {
    if (ts.isBlock(node)) return node.statements.map((statement) => this.#run(statement, scope)).at(-1);
    if (ts.isReturnStatement(node) && ts.isFunctionDeclaration(node.parent.parent))
      return this.#value(node.expression, scope);
    if (ts.isVariableStatement(node)) this.#declare(node.declarationList.declarations[0], scope);
    else if (ts.isExpressionStatement(node)) this.#value(node.expression, scope);
    else if (ts.isIfStatement(node) && node.expression.getText().startsWith('anyLane(') && !node.elseStatement) {
      this.#lines.push(`if (v128.any_true(${this.#value(node.expression.arguments[0], scope)})) {`);
      const before = new Map(this.#known);
      this.#run(node.thenStatement, scope);
      this.#known = new Map([...before].filter(([load, name]) => this.#known.get(load) === name));
      this.#lines.push('}');
    } else fail(node, 'this has no form in lanes');
  }

  #declare(node, scope) {
    const { name, initializer } = node;
    const value = this.#value(initializer, scope);
    if (ts.isObjectBindingPattern(name)) {
      for (const element of name.elements) scope.set(element, this.#field(value, initializer, element.name));
    } else if (node.parent.flags & ts.NodeFlags.Const) scope.set(node, value);
    else scope.set(node, { variable: this.#name(value, 'let') });
  }

  /** The name of an expression's value, or the place of its record. */
  #value(node, scope) {
    if (ts.isParenthesizedExpression(node)) return this.#value(node.expression, scope);
    if (ts.isPropertyAccessExpression(node))
      return this.#field(this.#value(node.expression, scope), node.expression, node.name);
    if (ts.isCallExpression(node)) return this.#call(node, scope);
    if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
      return this.#negate(this.#value(node.operand, scope));
    if (ts.isBinaryExpression(node)) {
      if (isAssignment(node)) return this.#assign(node, scope);
      const operands = [node.left, node.right].map((operand) => this.#value(operand, scope));
      return this.#operate(node, node.operatorToken.getText(), operands);
    }
    if (ts.isNumericLiteral(node)) return splat(node.text);
    if (!ts.isIdentifier(node)) fail(node, 'this has no form in lanes');
    const bound = scope.get(declarationOf(this.layout.checker, node)) ?? splat(node.text);
    return bound.variable ? this.#name(bound.variable) : bound;
  }

  #negate(value) {
    const name = value === splat('1') ? splat('-1') : this.#name(`f64x2.neg(${value})`);
    this.#negated.set(name, value);
    return name;
  }

  /** The algebra's factors are mostly 1 or -1, which no later stage would fold in lanes. */
  #operate(node, operator, operands) {
    const [left, right] = operands;
    if (operator === '*' && left === splat('1')) return right;
    if (operator === '*' && left === splat('-1')) return this.#negate(right);
    if (operator === '+' && this.#negated.has(right)) return this.#operate(node, '-', [left, this.#negated.get(right)]);
    return this.#name(`f64x2.${LANE_OPERATIONS[operator] ?? fail(node, 'this has no form in lanes')}(${operands})`);
  }

  #call(node, scope) {
    const name = node.expression.getText();
    if (name === 'local') {
      const words = wordsOf(this.layout.recordOf(node.typeArguments[0]).size);
      return { variables: words.map(() => this.#name(splat('0'), 'let')), offset: 0 };
    }
    const values = node.arguments.map((argument) => this.#value(argument, scope));
    if (name in LANE_OPERATIONS) return this.#operate(node, name, values);
    if (name === 'assign' || name === 'reset') {
      const [to, from] = values;
      for (const at of wordsOf(this.layout.recordOf(node.arguments[0]).size))
        this.#store(shifted(to, at), from ? this.#load(shifted(from, at)) : splat('0'));
      return undefined;
    }
    return this.#expand(node.expression, values);
  }

  #field(record, recordNode, name) {
    const { kind, offset } = this.layout.recordOf(recordNode).fields.get(name.text);
    const place = shifted(record, offset);
    if (kind === 'record') return place;
    if (kind === 'f64') return this.#load(place);
    if (kind !== 'ref') fail(name, 'this has no form in lanes');
    const [first, second = `${first} + ${LANE_BYTES}`] = record.addresses;
    return { addresses: [first, second].map((at) => this.#once(`i32.load(${at}, ${place.offset})`)), offset: 0 };
  }

  #load({ variables, addresses: [first, second] = [], offset }) {
    if (variables) return this.#name(variables[offset / 8]);
    if (!second) return this.#name(`v128.load(${first}, ${offset})`);
    if (first === second) return this.#once(`v128.load64_splat(${first}, ${offset})`);
    return this.#once(gather(first, second, offset));
  }

  #store({ variables, addresses, offset }, value) {
    if (variables) this.#lines.push(`${variables[offset / 8]} = ${value};`);
    else if (addresses.length === 1) this.#lines.push(`v128.store(${addresses[0]}, ${value}, ${offset});`);
    else {
      this.#lines.push(...addresses.map((at, lane) => `v128.store64_lane(${at}, ${value}, ${lane}, ${offset});`));
      this.#known.set(gather(...addresses, offset), value);
    }
  }

  #assign({ left, right, operatorToken }, scope) {
    const operator = operatorToken.getText().slice(0, -1);
    const given = this.#value(right, scope);
    const value = operator ? this.#operate(left, operator, [this.#value(left, scope), given]) : given;
    if (ts.isIdentifier(left)) {
      this.#lines.push(`${scope.get(declarationOf(this.layout.checker, left)).variable} = ${value};`);
      return;
    }
    const { offset } = this.layout.recordOf(left.expression).fields.get(left.name.text);
    this.#store(shifted(this.#value(left.expression, scope), offset), value);
  }
}
